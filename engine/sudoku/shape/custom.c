#include "engine/sudoku/shape/custom.h"

#include "engine/sudoku/named_layouts.h"

/* The first group of `layout` that holds all of `cells`, or `layout->groups`. */
static unsigned find_group(const struct sudoku_layout *layout, const uint16_t *cells)
{
    struct sudoku_memberships groups = sudoku_cell_groups(layout, cells[0]);
    for (const struct sudoku_membership *in = groups.begin; in < groups.end; in++) {
        unsigned held = 1;
        while (held < layout->symbols && sudoku_group_holds(layout, in->group, cells[held]))
            held++;
        if (held == layout->symbols)
            return in->group;
    }
    return layout->groups;
}

static bool has_every_group_of(const struct sudoku_layout *layout,
                               const struct sudoku_layout *other)
{
    for (unsigned group = 0; group < other->groups; group++)
        if (find_group(layout, sudoku_group_cells(other, group)) == layout->groups)
            return false;
    return true;
}

/* A layout with all the groups of a named one lies as that one does, whatever it adds. */
static bool adopt_geometry(struct sudoku_layout *layout, const struct sudoku_layout *named)
{
    if (!has_every_group_of(layout, named))
        return false;
    bool adds_nothing = true;
    for (unsigned group = 0; group < layout->groups; group++) {
        unsigned match = find_group(named, sudoku_group_cells(layout, group));
        adds_nothing &= match < named->groups;
        layout->group_kinds[group] =
            match < named->groups ? named->group_kinds[match] : SUDOKU_EXTRA;
    }
    layout->is_classic = adds_nothing && named->is_classic;
    layout->is_classic_9 = adds_nothing && named->is_classic_9;
    sudoku_layout_place(layout, named->geometry);
    return true;
}

static bool is_straight(const struct sudoku_layout *layout, const uint16_t *cells)
{
    unsigned columns = layout->geometry.columns;
    bool one_row = true, one_column = true;
    for (unsigned place = 1; place < layout->symbols; place++) {
        one_row &= cells[place] / columns == cells[0] / columns;
        one_column &= cells[place] % columns == cells[0] % columns;
    }
    return one_row || one_column;
}

static bool are_neighbours(unsigned columns, unsigned a, unsigned b)
{
    unsigned low = MIN_OF(a, b), high = MAX_OF(a, b);
    return high - low == columns || (high - low == 1 && high % columns != 0);
}

static bool is_connected(const struct sudoku_layout *layout, const uint16_t *cells)
{
    uint32_t reached = 1, explored = 0;
    while (reached != explored) {
        unsigned from = (unsigned)__builtin_ctz(reached & ~explored);
        explored |= UINT32_C(1) << from;
        for (unsigned place = 0; place < layout->symbols; place++)
            if (are_neighbours(layout->geometry.columns, cells[from], cells[place]))
                reached |= UINT32_C(1) << place;
    }
    return reached == sudoku_all_symbols(layout);
}

/* Blocks are the groups in one piece that overlap no earlier block, as in a jigsaw. */
static void classify_groups(struct sudoku_layout *layout)
{
    bool in_block[SUDOKU_MAX_CELLS] = {0};
    for (unsigned group = 0; group < layout->groups; group++) {
        const uint16_t *cells = sudoku_group_cells(layout, group);
        if (is_straight(layout, cells))
            continue;
        bool is_block = is_connected(layout, cells);
        for (unsigned place = 0; place < layout->symbols; place++)
            is_block &= !in_block[cells[place]];
        for (unsigned place = 0; is_block && place < layout->symbols; place++)
            in_block[cells[place]] = true;
        layout->group_kinds[group] = is_block ? SUDOKU_BLOCK : SUDOKU_EXTRA;
    }
}

struct sudoku_layout *sudoku_layout_custom(unsigned symbols, unsigned cells, unsigned groups,
                                           const uint16_t *group_cells)
{
    struct sudoku_layout *layout =
        sudoku_layout_create(SUDOKU_CUSTOM_NAME, symbols, cells, groups, group_cells);
    size_t index = 0;
    for (const char *name; (name = sudoku_next_layout_of_size(symbols, cells, &index));) {
        struct sudoku_layout *named = sudoku_layout_named(name);
        bool adopted = adopt_geometry(layout, named);
        sudoku_layout_free(named);
        if (adopted)
            return layout;
    }
    classify_groups(layout);
    return layout;
}
