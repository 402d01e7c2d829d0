/* The body of POST /v1/benchmarks, from a command line's words. */
#pragma once

#include "engine/core/text.h"

struct order_words {
    const char *suite;
    const char *label;  /* or NULL */
    int64_t seed;       /* negative for none */
    const char *params; /* a JSON object, or NULL */
    /* NAME=VALUE. A value is JSON if it can be read so; else a list if it has commas; else text. */
    char *const *assignments;
    size_t assignment_count;
};

bool benchmark_order_text(const struct order_words *words, struct text *body,
                          struct complaint *complaint);
