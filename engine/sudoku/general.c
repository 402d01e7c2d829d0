/* Naked and hidden singles, then a guess in the cell that has the fewest candidates. */
#include "engine/sudoku/general.h"

#include <stdlib.h>
#include <string.h>

enum { POLL_EVERY = 16 };

struct sudoku_general {
    const struct sudoku_layout *layout;
    struct sudoku_search *search;
    uint32_t *stack; /* every cell's candidates, once for each depth */
};

struct sudoku_general *sudoku_general_create(const struct sudoku_layout *layout)
{
    struct sudoku_general *solver = alloc_zeroed(1, sizeof *solver);
    solver->layout = layout;
    solver->stack = alloc_array((size_t)(layout->cells + 1) * layout->cells, sizeof(uint32_t));
    return solver;
}

void sudoku_general_free(struct sudoku_general *solver)
{
    if (solver)
        free(solver->stack);
    free(solver);
}

static bool is_single(uint32_t set)
{
    return (set & (set - 1)) == 0;
}

/* False on a contradiction. */
static bool narrow_group(const struct sudoku_layout *layout, unsigned group, uint32_t *candidates,
                         bool *changed)
{
    const uint16_t *cells = sudoku_group_cells(layout, group);
    uint32_t placed = 0, once = 0, twice = 0;
    for (unsigned place = 0; place < layout->symbols; place++) {
        uint32_t set = candidates[cells[place]];
        if (!set || (is_single(set) && (placed & set)))
            return false;
        placed |= is_single(set) ? set : 0;
        twice |= once & set;
        once |= set;
    }
    for (unsigned place = 0; place < layout->symbols; place++) {
        uint32_t *set = &candidates[cells[place]];
        uint32_t hidden = *set & ~twice, narrowed = hidden ? hidden : *set & ~placed;
        if (!is_single(hidden))
            return false;
        if (!is_single(*set) && narrowed != *set) {
            *set = narrowed;
            *changed = true;
        }
    }
    return once == sudoku_all_symbols(layout);
}

static bool narrow(const struct sudoku_layout *layout, uint32_t *candidates)
{
    for (bool changed = true; changed;) {
        changed = false;
        for (unsigned group = 0; group < layout->groups; group++)
            if (!narrow_group(layout, group, candidates, &changed))
                return false;
    }
    return true;
}

/* -1 if every cell is settled. */
static int tightest_cell(const struct sudoku_layout *layout, const uint32_t *candidates)
{
    int best = -1, fewest = SUDOKU_MAX_SYMBOLS + 1;
    for (unsigned cell = 0; cell < layout->cells && fewest > 2; cell++) {
        if (!is_single(candidates[cell]) && __builtin_popcount(candidates[cell]) < fewest) {
            fewest = __builtin_popcount(candidates[cell]);
            best = (int)cell;
        }
    }
    return best;
}

static void explore(struct sudoku_general *solver, uint32_t *candidates)
{
    struct sudoku_search *search = solver->search;
    unsigned cells = solver->layout->cells;
    if (!narrow(solver->layout, candidates))
        return;
    int cell = tightest_cell(solver->layout, candidates);
    if (cell < 0) {
        uint8_t *solution = sudoku_search_add_solution(search);
        for (unsigned i = 0; solution && i < cells; i++)
            solution[i] = (uint8_t)(__builtin_ctz(candidates[i]) + 1);
        return;
    }
    uint32_t *next = candidates + cells;
    for (uint32_t left = candidates[cell]; left && sudoku_search_try(search, POLL_EVERY);
         left &= left - 1) {
        search->effort.guesses += !is_single(left);
        memcpy(next, candidates, cells * sizeof *next);
        next[cell] = left & -left;
        explore(solver, next);
        if (sudoku_search_is_over(search))
            return;
        search->effort.backtracks++;
    }
}

void sudoku_general_search(struct sudoku_general *solver, struct sudoku_search *search)
{
    solver->search = search;
    for (unsigned cell = 0; cell < solver->layout->cells; cell++)
        solver->stack[cell] = search->grid[cell] ? UINT32_C(1) << (search->grid[cell] - 1)
                                                 : sudoku_all_symbols(solver->layout);
    struct sudoku_candidate struck = search->query->struck;
    if (struck.symbol)
        solver->stack[struck.cell] &= ~(UINT32_C(1) << (struck.symbol - 1));
    explore(solver, solver->stack);
}
