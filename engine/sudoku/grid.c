#include "engine/sudoku/grid.h"

#include <string.h>

typedef int8_t sixteen_cells __attribute__((vector_size(16)));

void sudoku_grid_write(const uint8_t *grid, size_t cells, char *text)
{
    size_t cell = 0;
    for (sixteen_cells run; cell + sizeof run <= cells; cell += sizeof run) {
        memcpy(&run, grid + cell, sizeof run);
        run += '0' + ((run > 9) & ('A' - 10 - '0')) + ((run == 0) & ('.' - '0'));
        memcpy(text + cell, &run, sizeof run);
    }
    for (; cell < cells; cell++)
        text[cell] = sudoku_symbol_char(grid[cell]);
}

unsigned sudoku_clue_count(const struct sudoku_layout *layout, const uint8_t *grid)
{
    unsigned clues = 0;
    for (unsigned cell = 0; cell < layout->cells; cell++)
        clues += grid[cell] != 0;
    return clues;
}

static void mark_clashes(const uint16_t *cells, unsigned size, const uint8_t *grid, bool *clashing)
{
    uint8_t seen[SUDOKU_MAX_SYMBOLS + 1] = {0};
    for (unsigned place = 0; place < size; place++)
        seen[grid[cells[place]]]++;
    for (unsigned place = 0; place < size; place++)
        if (grid[cells[place]] && seen[grid[cells[place]]] > 1)
            clashing[cells[place]] = true;
}

size_t sudoku_find_clashes(const struct sudoku_layout *layout, const uint8_t *grid,
                           struct sudoku_candidate *clashes)
{
    bool clashing[SUDOKU_MAX_CELLS];
    memset(clashing, 0, layout->cells);
    for (unsigned group = 0; group < layout->groups; group++)
        mark_clashes(sudoku_group_cells(layout, group), layout->symbols, grid, clashing);

    size_t count = 0;
    for (unsigned cell = 0; cell < layout->cells; cell++)
        if (clashing[cell])
            clashes[count++] = (struct sudoku_candidate){(uint16_t)cell, grid[cell]};
    return count;
}
