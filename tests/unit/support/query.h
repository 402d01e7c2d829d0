#pragma once

#include <string.h>

#include "handlers/core/request.h"

/* Splits "a=1&b=2", which may be NULL, in place and with no decoding. Returns the count. */
static inline size_t query_split(char *query, struct query_parameter *parameters, size_t capacity)
{
    size_t count = 0;
    for (char *pair; count < capacity && (pair = strsep(&query, "&"));) {
        const char *name = strsep(&pair, "=");
        if (*name)
            parameters[count++] = (struct query_parameter){name, pair ? pair : ""};
    }
    return count;
}
