#include "handlers/sudoku/puzzle_fields.h"

#include <string.h>

#include "handlers/sudoku/layout_fields.h"
#include "handlers/sudoku/puzzle_text.h"

static bool add_value(struct written_cells *cells, const json_t *value, struct complaint *complaint)
{
    int64_t number = 0;
    if (json_is_string(value))
        return written_cells_add(cells, json_string_value(value), json_string_length(value),
                                 complaint);
    if (!json_is_null(value) &&
        (!json_whole_number(value, &number) || number < 0 || number > SUDOKU_MAX_SYMBOLS))
        return complain(complaint, "Cell %zu must be a symbol, its number, or 0 for a blank.",
                        cells->count);
    char character = sudoku_symbol_char((unsigned)number);
    return written_cells_add(cells, &character, 1, complaint);
}

static bool add_row(struct written_cells *cells, const json_t *row, struct complaint *complaint)
{
    for (size_t column = 0; column < json_array_size(row); column++)
        if (!add_value(cells, json_array_get(row, column), complaint))
            return false;
    return json_is_array(row) || add_value(cells, row, complaint);
}

static bool read_cells(struct fields *fields, const char *name, struct written_cells *cells)
{
    json_t *value = field_value(fields, name);
    struct complaint complaint;
    cells->count = 0;
    if (!value || !fields_ok(fields))
        return false;
    if (!json_is_string(value) && !json_is_array(value))
        return field_fail(fields, name, "wrong_type", "`%s` must be a string or an array of rows.",
                          name);
    if (json_is_string(value) && !add_value(cells, value, &complaint))
        return field_fail(fields, name, "invalid_puzzle", "%s", complaint.text);
    for (size_t row = 0; row < json_array_size(value); row++)
        if (!add_row(cells, json_array_get(value, row), &complaint))
            return field_fail_at(fields, name, row, "invalid_puzzle", "%s", complaint.text);
    return true;
}

static const uint8_t *grid_of(struct fields *fields, const char *name,
                              const struct written_cells *cells, const struct sudoku_layout *layout)
{
    struct complaint complaint;
    if (written_cells_fit(cells, layout, &complaint))
        return memcpy(request_alloc(fields->request, cells->count, 1), cells->symbols,
                      cells->count);
    field_fail(fields, name, "invalid_puzzle", "%s", complaint.text);
    return NULL;
}

struct sudoku_puzzle read_sudoku_puzzle(struct fields *fields)
{
    const struct sudoku_layout *layout = read_sudoku_layout(fields);
    struct written_cells cells;
    field_require(fields, "puzzle", "\"53..7....6..195...\", one character a cell");
    if (!read_cells(fields, "puzzle", &cells))
        return (struct sudoku_puzzle){0};
    if (!layout)
        layout = infer_sudoku_layout(fields->request, cells.count);
    return (struct sudoku_puzzle){layout, grid_of(fields, "puzzle", &cells, layout)};
}

const uint8_t *read_sudoku_grid(struct fields *fields, const char *name,
                                const struct sudoku_layout *layout)
{
    struct written_cells cells;
    return read_cells(fields, name, &cells) ? grid_of(fields, name, &cells, layout) : NULL;
}

json_t *sudoku_grid_json(const struct sudoku_layout *layout, const uint8_t *grid)
{
    char text[SUDOKU_MAX_CELLS];
    sudoku_grid_write(grid, layout->cells, text);
    return json_stringn_nocheck(text, layout->cells);
}

json_t *sudoku_candidate_json(struct sudoku_candidate candidate)
{
    char symbol[] = {sudoku_symbol_char(candidate.symbol), '\0'};
    return json_pack("{s:i, s:s}", "cell", candidate.cell, "symbol", symbol);
}

json_t *sudoku_conflicts_json(const struct sudoku_layout *layout, const uint8_t *grid)
{
    struct sudoku_candidate clashes[SUDOKU_MAX_CELLS];
    size_t count = sudoku_find_clashes(layout, grid, clashes);
    json_t *conflicts = json_array();
    for (size_t i = 0; i < count; i++)
        json_array_append_new(conflicts, sudoku_candidate_json(clashes[i]));
    return conflicts;
}

json_t *sudoku_stats_json(struct budget_usage usage, struct sudoku_effort effort)
{
    json_t *stats = stats_json(usage);
    json_object_set_new(stats, "nodes", json_integer((json_int_t)effort.nodes));
    json_object_set_new(stats, "guesses", json_integer((json_int_t)effort.guesses));
    json_object_set_new(stats, "backtracks", json_integer((json_int_t)effort.backtracks));
    return stats;
}
