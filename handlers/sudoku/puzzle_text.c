#include "handlers/sudoku/puzzle_text.h"

#include <ctype.h>

bool written_cells_add(struct written_cells *cells, const char *text, size_t length,
                       struct complaint *complaint)
{
    for (size_t i = 0; i < length; i++) {
        if (isspace((unsigned char)text[i]) || text[i] == '|')
            continue;
        int symbol = sudoku_symbol_of(text[i]);
        if (symbol < 0)
            return complain(complaint,
                            "Cell %zu is '%c'. Write a symbol (1-9, then A onward) or a blank "
                            "(. 0 _ * -).",
                            cells->count, text[i]);
        if (cells->count < SUDOKU_MAX_CELLS)
            cells->symbols[cells->count] = (uint8_t)symbol;
        cells->count++;
    }
    return true;
}

bool written_cells_fit(const struct written_cells *cells, const struct sudoku_layout *layout,
                       struct complaint *complaint)
{
    if (!layout)
        return complain(complaint, "Found %zu cells; expected 81, or name a `layout`.",
                        cells->count);
    if (cells->count != layout->cells)
        return complain(complaint, "Found %zu cells; expected %u for %s.", cells->count,
                        layout->cells, layout->name);
    for (size_t cell = 0; cell < cells->count; cell++)
        if (cells->symbols[cell] > layout->symbols)
            return complain(complaint, "Cell %zu is '%c', but the symbols of %s are 1 to %c.", cell,
                            sudoku_symbol_char(cells->symbols[cell]), layout->name,
                            sudoku_symbol_char(layout->symbols));
    return true;
}
