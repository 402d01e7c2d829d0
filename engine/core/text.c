#include "engine/core/text.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

char *text_reserve(struct text *text, size_t extra)
{
    if (!text->bytes || text->length + extra >= text->capacity)
        text->bytes = alloc_grow(text->bytes, &text->capacity, text->length + extra + 1, 1);
    return text->bytes + text->length;
}

void text_commit(struct text *text, size_t written)
{
    text->length += written;
    text->bytes[text->length] = '\0';
}

void text_add_bytes(struct text *text, const void *bytes, size_t length)
{
    char *end = text_reserve(text, length);
    if (length)
        memcpy(end, bytes, length);
    text_commit(text, length);
}

void text_add(struct text *text, const char *string)
{
    text_add_bytes(text, string, strlen(string));
}

void text_add_char(struct text *text, char character)
{
    *text_reserve(text, 1) = character;
    text_commit(text, 1);
}

void text_add_integer(struct text *text, int64_t number)
{
    char digits[20];
    size_t start = sizeof digits;
    uint64_t rest = number < 0 ? 0 - (uint64_t)number : (uint64_t)number;
    do {
        digits[--start] = (char)('0' + rest % 10);
        rest /= 10;
    } while (rest);
    if (number < 0)
        digits[--start] = '-';
    text_add_bytes(text, digits + start, sizeof digits - start);
}

void text_add_format(struct text *text, const char *format, ...)
{
    size_t room = 64;
    for (;;) {
        char *end = text_reserve(text, room);
        va_list arguments;
        va_start(arguments, format);
        int length = vsnprintf(end, room + 1, format, arguments);
        va_end(arguments);
        size_t needed = length < 0 ? 0 : (size_t)length;
        if (needed <= room) {
            text_commit(text, needed);
            return;
        }
        room = needed;
    }
}

char *text_of(const char *format, ...)
{
    char *string = NULL;
    va_list arguments;
    va_start(arguments, format);
    int length = vasprintf(&string, format, arguments);
    va_end(arguments);
    if (length < 0)
        alloc_failed();
    return string;
}

char *text_take(struct text *text)
{
    char *string = text->bytes ? text->bytes : alloc_string("");
    *text = (struct text){0};
    return string;
}

void text_free(struct text *text)
{
    free(text->bytes);
    *text = (struct text){0};
}

size_t utf8_sequence_length(const char *bytes, size_t available)
{
    static const uint32_t smallest_of_length[] = {0, 0, 0x80, 0x800, 0x10000};
    const unsigned char *at = (const unsigned char *)bytes;
    if (!available)
        return 0;
    if (at[0] < 0x80)
        return 1;

    size_t length = at[0] >= 0xf0 ? 4 : at[0] >= 0xe0 ? 3 : 2;
    if (at[0] < 0xc0 || at[0] > 0xf4 || length > available)
        return 0;
    uint32_t point = at[0] & (0x7fU >> length);
    for (size_t i = 1; i < length; i++) {
        if ((at[i] & 0xc0) != 0x80)
            return 0;
        point = point << 6 | (at[i] & 0x3f);
    }
    bool surrogate = point >= 0xd800 && point <= 0xdfff;
    return point < smallest_of_length[length] || point > 0x10ffff || surrogate ? 0 : length;
}
