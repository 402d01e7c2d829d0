/* What can be deduced before any guess. */
#pragma once

#include "engine/sudoku/search.h"

enum narrowing { NARROWED, NARROWED_TO_NOTHING, NARROWING_TIMED_OUT };

/*
 * Writes each cell's candidates, as a set of symbols. When it is done, no two cells of a group are
 * left with the same single candidate, and no settled symbol is a candidate elsewhere in a group.
 */
enum narrowing sudoku_narrow(const struct sudoku_search *search, uint32_t *candidates);

static inline bool at_most_one(uint32_t set)
{
    return (set & (set - 1)) == 0;
}
