/* The options that /solve and /batch share. */
#pragma once

#include "engine/sudoku/solve.h"
#include "handlers/core/fields.h"

/* `algorithm`, `count_to`, `nodes` and `seed`. The default `count_to` is at least `wanted`. */
struct sudoku_query read_sudoku_query(struct fields *fields, size_t wanted);
