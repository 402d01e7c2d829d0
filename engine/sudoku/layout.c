#include "engine/sudoku/layout.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>

/* A counting sort of all places in all groups, by cell. */
static void index_memberships(struct sudoku_layout *layout)
{
    uint32_t *first = layout->first_membership;
    for (size_t i = 0; i < (size_t)layout->groups * layout->symbols; i++)
        first[layout->group_cells[i]]++;
    for (unsigned cell = 0; cell < layout->cells; cell++)
        first[cell + 1] += first[cell];
    for (unsigned group = layout->groups; group-- > 0;) {
        const uint16_t *cells = sudoku_group_cells(layout, group);
        for (unsigned place = 0; place < layout->symbols; place++)
            layout->memberships[--first[cells[place]]] =
                (struct sudoku_membership){(uint16_t)group, (uint16_t)place};
    }
}

struct sudoku_layout *sudoku_layout_create(const char *name, unsigned symbols, unsigned cells,
                                           unsigned groups, const uint16_t *group_cells)
{
    assert(symbols >= 1 && symbols <= SUDOKU_MAX_SYMBOLS);
    assert(cells <= SUDOKU_MAX_CELLS && groups <= SUDOKU_MAX_GROUPS);
    size_t places = (size_t)groups * symbols;
    struct sudoku_layout *layout = alloc_array(1, sizeof *layout);
    *layout = (struct sudoku_layout){
        .name = name,
        .symbols = symbols,
        .cells = cells,
        .groups = groups,
        .group_cells = alloc_array(places, sizeof *layout->group_cells),
        .first_membership = alloc_zeroed(cells + 1, sizeof *layout->first_membership),
        .memberships = alloc_array(places, sizeof *layout->memberships),
    };
    memcpy(layout->group_cells, group_cells, places * sizeof *group_cells);
    index_memberships(layout);
    return layout;
}

void sudoku_layout_free(struct sudoku_layout *layout)
{
    if (!layout)
        return;
    free(layout->group_cells);
    free(layout->first_membership);
    free(layout->memberships);
    free(layout);
}
