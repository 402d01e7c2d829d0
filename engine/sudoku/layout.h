/*
 * A sudoku's shape: cells, and groups that each hold every symbol once. A grid is one byte a cell:
 * 0 for a blank, else a symbol from 1. A layout never changes once made, so threads may share it.
 */
#pragma once

#include "engine/core/base.h"

enum {
    SUDOKU_MAX_SYMBOLS = 32, /* a set of symbols fits 32 bits */
    SUDOKU_MAX_CELLS = 2048,
    SUDOKU_MAX_GROUPS = 2048,
};

struct sudoku_layout {
    const char *name; /* a static string */
    unsigned symbols, cells, groups;
    bool is_classic_9; /* lets `fast` use its 9x9 solver */

    /* Where faces share their edges: the cell at each place of each face, row by row. Else 0. */
    unsigned face_cells;
    uint16_t *cell_of_face_cell;

    /* Read these through the two functions below. */
    uint16_t *group_cells;
    uint32_t *first_membership;
    struct sudoku_membership *memberships;
};

/* A cell is number `place` of `group`. */
struct sudoku_membership {
    uint16_t group, place;
};

/*
 * `group_cells` is copied. It lists `groups` times `symbols` cells, each below `cells` and none
 * twice in a group. Release the layout with sudoku_layout_free().
 */
struct sudoku_layout *sudoku_layout_create(const char *name, unsigned symbols, unsigned cells,
                                           unsigned groups, const uint16_t *group_cells);
void sudoku_layout_free(struct sudoku_layout *layout);

/* The group's `symbols` cells. */
static inline const uint16_t *sudoku_group_cells(const struct sudoku_layout *layout, unsigned group)
{
    return layout->group_cells + (size_t)group * layout->symbols;
}

struct sudoku_memberships {
    const struct sudoku_membership *begin, *end;
};

/* The groups that hold `cell`, in ascending order. */
static inline struct sudoku_memberships sudoku_cell_groups(const struct sudoku_layout *layout,
                                                           unsigned cell)
{
    return (struct sudoku_memberships){layout->memberships + layout->first_membership[cell],
                                       layout->memberships + layout->first_membership[cell + 1]};
}

/* As a set, in which symbol 1 is bit 0. */
static inline uint32_t sudoku_all_symbols(const struct sudoku_layout *layout)
{
    return UINT32_MAX >> (SUDOKU_MAX_SYMBOLS - layout->symbols);
}
