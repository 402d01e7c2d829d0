/* What a player calls the faces, cells and groups of a layout. Rows and columns count from 1. */
#pragma once

#include "engine/sudoku/layout.h"

struct sudoku_label {
    char text[112];
};

/* "top", "left-cube front" or "layer 3"; empty for a flat layout. */
struct sudoku_label sudoku_face_label(const struct sudoku_layout *layout, unsigned face);

/* "r3c5" or "front r1c2". */
struct sudoku_label sudoku_cell_label(const struct sudoku_layout *layout, unsigned cell);

/* "row 3", "front block 2" or "the line from top r1c1 to front r4c1". */
struct sudoku_label sudoku_group_label(const struct sudoku_layout *layout, unsigned group);
