/* A shortcut for the solid 9x9x9 cube, whose full grids are too rare for a blind search to meet. */
#pragma once

#include "engine/sudoku/search.h"

/* Whether the layout has that cube's cells, and no group but its lines and boxes. */
bool sudoku_is_solid_cube(const struct sudoku_layout *layout);

/*
 * Finds the solutions that belong to one large family of full grids; there may be others. One that
 * it finds is also written to `sample`.
 */
void sudoku_search_solid_family(struct sudoku_search *search, uint8_t *sample);
