/* The `fast` solver for any layout. */
#pragma once

#include "engine/sudoku/search.h"

struct sudoku_general *sudoku_general_create(const struct sudoku_layout *layout);
void sudoku_general_free(struct sudoku_general *solver);
void sudoku_general_search(struct sudoku_general *solver, struct sudoku_search *search);
