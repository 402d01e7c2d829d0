/* Grids and checks for the solvers' tests. */
#pragma once

#include "engine/core/rng.h"
#include "engine/sudoku/solve.h"

/* The example of Wikipedia's article on sudoku. */
#define FIXTURE_PUZZLE                                                                             \
    "53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79"
#define FIXTURE_SOLUTION                                                                           \
    "534678912672195348198342567859761423426853791713924856961537284287419635345286179"
#define FIXTURE_CUBE_PUZZLE "..2......2.8..1....1.8....7......673....3..6..4."
#define FIXTURE_CUBE_SOLUTION "872431564238561725417863147263858673412535862741"

void fixture_grid(const char *text, uint8_t *grid);

/* Keeps `clues` cells of a full grid. With `spoil`, one of them gets a random symbol. */
void fixture_thin(const struct sudoku_layout *layout, const uint8_t *full, unsigned clues,
                  bool spoil, struct rng *rng, uint8_t *grid);

/* Asserts that `solution` keeps the givens and has every symbol in every group. */
void assert_solves(const struct sudoku_layout *layout, const uint8_t *grid,
                   const uint8_t *solution);

/* One call to a new solver, with no time limit. */
struct sudoku_outcome fixture_solve(const struct sudoku_layout *layout, enum cpu_level level,
                                    const uint8_t *grid, struct sudoku_query query);
