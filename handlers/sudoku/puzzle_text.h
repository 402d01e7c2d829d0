/* Reading a puzzle from text. */
#pragma once

#include "engine/sudoku/grid.h"

/* Cells as they were written, before any layout is known. */
struct written_cells {
    size_t count; /* may pass SUDOKU_MAX_CELLS; the rest are not kept */
    uint8_t symbols[SUDOKU_MAX_CELLS];
};

/* Appends the text's cells, skipping white space and bars. */
bool written_cells_add(struct written_cells *cells, const char *text, size_t length,
                       struct complaint *complaint);

/* Checks the cells against the layout, which is NULL if none was named and none has their size. */
bool written_cells_fit(const struct written_cells *cells, const struct sudoku_layout *layout,
                       struct complaint *complaint);
