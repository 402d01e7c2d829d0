/* Reading `layout`. The request owns the layouts that these return. */
#pragma once

#include "engine/sudoku/layout.h"
#include "handlers/core/fields.h"

/* NULL if the field is absent or has been refused. */
const struct sudoku_layout *read_sudoku_layout(struct fields *fields);

/* The classic layout of this many cells, for a request that names none; NULL if there is none. */
const struct sudoku_layout *infer_sudoku_layout(const struct request *request, size_t cells);
