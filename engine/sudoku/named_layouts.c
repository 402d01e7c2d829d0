#include "engine/sudoku/named_layouts.h"

#include <strings.h>

const char *const sudoku_layout_names[] = {"classic-4",  "classic-6",    "classic-9", "classic-16",
                                           "classic-25", "three-face-4", NULL};

/* The rows and columns of a block, for each of the names that come first. */
static const unsigned classic_blocks[][2] = {{2, 2}, {2, 3}, {3, 3}, {4, 4}, {5, 5}};

enum { MAX_PLACES = 3 * 625 };

struct group_list {
    uint16_t cells[MAX_PLACES];
    unsigned count;
};

/* A square of cells, numbered row by row from `first`. */
struct face {
    unsigned first, side;
};

static void add_rectangle(struct group_list *list, struct face face, unsigned top, unsigned left,
                          unsigned rows, unsigned columns)
{
    for (unsigned row = top; row < top + rows; row++)
        for (unsigned column = left; column < left + columns; column++)
            list->cells[list->count++] = (uint16_t)(face.first + row * face.side + column);
}

static void add_row(struct group_list *list, struct face face, unsigned row)
{
    add_rectangle(list, face, row, 0, 1, face.side);
}

static void add_column(struct group_list *list, struct face face, unsigned column)
{
    add_rectangle(list, face, 0, column, face.side, 1);
}

static void add_blocks(struct group_list *list, struct face face, unsigned rows, unsigned columns)
{
    for (unsigned top = 0; top < face.side; top += rows)
        for (unsigned left = 0; left < face.side; left += columns)
            add_rectangle(list, face, top, left, rows, columns);
}

static struct sudoku_layout *classic(const char *name, unsigned block_rows, unsigned block_columns)
{
    struct group_list list;
    list.count = 0;
    unsigned side = block_rows * block_columns;
    struct face face = {0, side};
    add_blocks(&list, face, 1, side);
    add_blocks(&list, face, side, 1);
    add_blocks(&list, face, block_rows, block_columns);
    struct sudoku_layout *layout =
        sudoku_layout_create(name, side, side * side, 3 * side, list.cells);
    layout->is_classic_9 = side == 9;
    return layout;
}

/* The top, front and right faces of a cube. Each line bends over one of their three edges. */
static struct sudoku_layout *three_face(const char *name, unsigned side)
{
    struct group_list list;
    list.count = 0;
    struct face up = {0, side}, front = {side * side, side}, right = {2 * side * side, side};
    for (unsigned line = 0; line < side; line++) {
        add_row(&list, front, line);
        add_row(&list, right, line);
        add_column(&list, up, line);
        add_column(&list, front, line);
        add_row(&list, up, line);
        add_column(&list, right, side - 1 - line);
    }
    add_blocks(&list, up, 2, side);
    add_blocks(&list, front, side, 2);
    add_blocks(&list, right, 2, side);
    unsigned symbols = 2 * side;
    return sudoku_layout_create(name, symbols, 3 * side * side, list.count / symbols, list.cells);
}

struct sudoku_layout *sudoku_layout_named(const char *name)
{
    for (size_t i = 0; sudoku_layout_names[i]; i++) {
        if (strcasecmp(name, sudoku_layout_names[i]) != 0)
            continue;
        if (i < COUNT_OF(classic_blocks))
            return classic(sudoku_layout_names[i], classic_blocks[i][0], classic_blocks[i][1]);
        return three_face(sudoku_layout_names[i], 4);
    }
    return NULL;
}

const char *sudoku_classic_layout_name(size_t cells)
{
    for (size_t i = 0; i < COUNT_OF(classic_blocks); i++) {
        size_t side = classic_blocks[i][0] * classic_blocks[i][1];
        if (side * side == cells)
            return sudoku_layout_names[i];
    }
    return NULL;
}
