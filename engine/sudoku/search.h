/* The bookkeeping that all the solvers share. Private to them. */
#pragma once

#include "engine/sudoku/solve.h"

struct sudoku_search {
    const struct sudoku_layout *layout;
    const uint8_t *grid;
    const struct sudoku_query *query;
    struct budget *budget;
    uint64_t count;
    struct sudoku_effort effort;
    bool timed_out;
};

/*
 * Counts a placement that is about to be tried; false if the search must stop instead. The clock
 * is read once in `poll_every` placements, a power of two.
 */
static inline bool sudoku_search_try(struct sudoku_search *search, uint64_t poll_every)
{
    uint64_t next = search->effort.nodes + 1, limit = search->query->node_limit;
    if ((limit && next > limit) || (next % poll_every == 0 && budget_expired(search->budget))) {
        search->timed_out = true;
        return false;
    }
    search->effort.nodes = next;
    return true;
}

/* Counts a solution, and returns where to write it, or NULL if it is not wanted. */
static inline uint8_t *sudoku_search_add_solution(struct sudoku_search *search)
{
    uint64_t index = search->count++;
    return index < search->query->list ? search->query->solutions + index * search->layout->cells
                                       : NULL;
}

static inline bool sudoku_search_is_over(const struct sudoku_search *search)
{
    return search->timed_out || search->count >= search->query->count_to;
}

static inline struct sudoku_outcome sudoku_search_outcome(const struct sudoku_search *search)
{
    struct sudoku_outcome outcome = {SUDOKU_MULTIPLE, search->count, search->effort};
    if (search->timed_out)
        outcome.status = SUDOKU_TIMEOUT;
    else if (search->count == 0)
        outcome.status = SUDOKU_UNSOLVABLE;
    else if (search->count == 1)
        outcome.status = search->query->count_to == 1 ? SUDOKU_SOLVED : SUDOKU_UNIQUE;
    return outcome;
}

/* Runs the general solver. After a stalled 9x9 search it counts afresh, and adds to the effort. */
void sudoku_search_by_learning(struct sudoku_solver *solver, struct sudoku_search *search);
