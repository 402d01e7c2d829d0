/* The `sudoku_solvers` experiment: algorithm by layout by number of clues. */
#pragma once

#include "engine/arena/suite.h"
#include "engine/sudoku/solve.h"

enum { SUDOKU_SUITE_MAX_CHOICES = 16 };

/* It owns its layouts and puzzles. */
struct sudoku_suite_params {
    size_t algorithm_count, layout_count, clue_level_count;
    enum sudoku_algorithm algorithms[SUDOKU_SUITE_MAX_CHOICES];
    struct sudoku_layout *layouts[SUDOKU_SUITE_MAX_CHOICES];
    unsigned clue_levels[SUDOKU_SUITE_MAX_CHOICES];
    bool clues_in_percent;

    /* Supplied puzzles, all of the first layout; or NULL, to generate so many for each row. */
    uint8_t *puzzles;
    size_t puzzle_count;

    unsigned seeds; /* runs of each puzzle by the nondeterministic solver */
    uint64_t count_to, node_limit;
    uint32_t time_ms; /* for one run, and for generating one puzzle */
};

extern const struct suite sudoku_solvers_suite;
