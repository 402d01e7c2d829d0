#include "engine/sudoku/grid.h"

#include <string.h>

int sudoku_symbol_of(char character)
{
    if (character >= '0' && character <= '9')
        return character - '0';
    if (character >= 'A' && character <= 'Z')
        return character - 'A' + 10;
    if (character >= 'a' && character <= 'z')
        return character - 'a' + 10;
    return character == '.' || character == '_' || character == '*' || character == '-' ? 0 : -1;
}

void sudoku_grid_write(const uint8_t *grid, size_t cells, char *text)
{
    for (size_t cell = 0; cell < cells; cell++)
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
