/* Patterns for the clues of a puzzle. */
#pragma once

#include "engine/sudoku/layout.h"

enum sudoku_symmetry { SYMMETRY_NONE, SYMMETRY_ROTATIONAL, SYMMETRY_MIRROR };

/* Ends with NULL. */
extern const char *const sudoku_symmetry_names[];

/*
 * Writes where each cell goes, which is a permutation. A rotation is a half turn of a flat grid,
 * the inversion of a solid, and a third of a turn around a cube's nearest corner; a shape that has
 * no such corner gets a half turn of each face. The mirror swaps left and right.
 */
void sudoku_symmetry_images(const struct sudoku_layout *layout, enum sudoku_symmetry symmetry,
                            uint16_t *images);
