/* The `fast` solver for classic 9x9 grids, compiled once for each instruction set. */
#pragma once

#include "engine/sudoku/search.h"

void sudoku_nine_search_scalar(struct sudoku_search *search);
void sudoku_nine_search_avx2(struct sudoku_search *search);
void sudoku_nine_search_avx512(struct sudoku_search *search);
