/* The two textbook solvers. */
#pragma once

#include "engine/sudoku/search.h"

/*
 * Plain backtracking. SUDOKU_DETERMINISTIC takes cells in index order and symbols ascending, so it
 * finds solutions in lexicographic order. SUDOKU_NONDETERMINISTIC shuffles the empty cells once,
 * and the symbols at each visit.
 */
void sudoku_backtrack(struct sudoku_search *search);
