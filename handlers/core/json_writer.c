/*
 * Writes jansson's values as text. json_dump_callback() goes through printf for each integer and a
 * hash table for each container, which was a tenth of all that a small request costs.
 */
#include <string.h>

#include "handlers/core/json.h"

static bool is_plain(char byte)
{
    return byte >= ' ' && byte <= '~' && byte != '"' && byte != '\\';
}

/* Returns how many bytes of the input it has written. */
static size_t add_special(struct text *text, const char *bytes)
{
    static const char escaped[] = "\"\\\n\r\t", letters[] = "\"\\nrt";
    const char *found = strchr(escaped, *bytes);
    size_t length = utf8_sequence_length(bytes, strnlen(bytes, 4));
    if (found)
        text_add_bytes(text, (char[]){'\\', letters[found - escaped]}, 2);
    else if (length == 1)
        text_add_format(text, "\\u%04x", (unsigned)*bytes);
    else if (length)
        text_add_bytes(text, bytes, length);
    else
        text_add(text, UTF8_REPLACEMENT);
    return MAX_OF(length, 1);
}

void text_add_json_string(struct text *text, const char *bytes)
{
    text_add_char(text, '"');
    while (*bytes) {
        size_t plain = 0;
        while (is_plain(bytes[plain]))
            plain++;
        text_add_bytes(text, bytes, plain);
        bytes += plain;
        if (*bytes)
            bytes += add_special(text, bytes);
    }
    text_add_char(text, '"');
}

static void add_object(struct text *text, json_t *object)
{
    char separator = '{';
    for (void *at = json_object_iter(object); at; at = json_object_iter_next(object, at)) {
        text_add_char(text, separator);
        text_add_json_string(text, json_object_iter_key(at));
        text_add_char(text, ':');
        text_add_json(text, json_object_iter_value(at));
        separator = ',';
    }
    text_add(text, separator == '{' ? "{}" : "}");
}

static void add_array(struct text *text, const json_t *array)
{
    size_t count = json_array_size(array);
    for (size_t i = 0; i < count; i++) {
        text_add_char(text, i ? ',' : '[');
        text_add_json(text, json_array_get(array, i));
    }
    text_add(text, count ? "]" : "[]");
}

void text_add_json(struct text *text, const json_t *value)
{
    if (json_is_object(value))
        add_object(text, (json_t *)value);
    else if (json_is_array(value))
        add_array(text, value);
    else if (json_is_string(value))
        text_add_json_string(text, json_string_value(value));
    else if (json_is_integer(value))
        text_add_integer(text, json_integer_value(value));
    else if (json_is_real(value))
        text_add_format(text, "%.15g", json_real_value(value));
    else
        text_add(text, json_is_true(value) ? "true" : json_is_false(value) ? "false" : "null");
}
