/* Times as the API writes them: RFC 3339. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

struct timestamp {
    char text[32];
};

/* In UTC, with milliseconds. */
struct timestamp timestamp_of(int64_t unix_ms);

/* Reads a time with any offset, or a date alone (midnight UTC), from 1970 to 9999. */
bool timestamp_parse(const char *text, int64_t *unix_ms);
