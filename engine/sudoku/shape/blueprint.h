/* Building a layout from a description of its faces. */
#pragma once

#include "engine/sudoku/layout.h"

struct sudoku_blueprint {
    enum sudoku_form form;
    unsigned symbols, cells;
    unsigned faces, side;
    /* On an F tile the two change places, so that the blocks of a cube's faces differ. */
    unsigned block_rows, block_columns;
    const struct sudoku_tile *tiles;
    unsigned line_step; /* along a strip of tiles, a line starts every so many cells */
    const char *description;
};

struct sudoku_layout *sudoku_layout_build(const char *name,
                                          const struct sudoku_blueprint *blueprint);

struct space_point {
    int x, y, z;
};

/* A tile's top left corner, seen from outside, and the unit steps to its next row and column. */
struct tile_frame {
    struct space_point corner, down, across;
};

struct tile_frame tile_frame_of(struct sudoku_tile tile);
