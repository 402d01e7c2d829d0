/* A growing string. Start it as {0}; `bytes` is NUL-terminated once anything has been added. */
#pragma once

#include "engine/core/base.h"

struct text {
    char *bytes;
    size_t length;
    size_t capacity;
};

/* Returns where up to `extra` bytes may be written; text_commit() then says how many were. */
char *text_reserve(struct text *text, size_t extra);
void text_commit(struct text *text, size_t written);

void text_add_bytes(struct text *text, const void *bytes, size_t length);
void text_add(struct text *text, const char *string);
void text_add_char(struct text *text, char character);
void text_add_integer(struct text *text, int64_t number);
PRINTF_LIKE(2, 3) void text_add_format(struct text *text, const char *format, ...);

/* A formatted string, which the caller frees. */
PRINTF_LIKE(1, 2) char *text_of(const char *format, ...);

/* Hands the string (never NULL) to the caller, who frees it, and leaves `text` empty. */
char *text_take(struct text *text);
void text_free(struct text *text);

#define UTF8_REPLACEMENT "\xef\xbf\xbd"

/* The length of the well-formed UTF-8 sequence at `bytes`, or 0 if there is none. */
size_t utf8_sequence_length(const char *bytes, size_t available);
