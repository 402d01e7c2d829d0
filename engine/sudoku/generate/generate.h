/* Making puzzles that have exactly one solution. */
#pragma once

#include "engine/sudoku/generate/symmetry.h"
#include "engine/sudoku/logic/logic.h"

struct sudoku_order {
    /* Without one, and without `clues`, a puzzle is easy, medium or hard as it comes. */
    bool has_difficulty;
    enum sudoku_difficulty difficulty;
    unsigned clues; /* exactly so many; 0 to leave it open */
    enum sudoku_symmetry symmetry;
    bool unrated; /* saves the time of rating; not with a difficulty */
};

enum sudoku_generation {
    SUDOKU_GENERATED,
    SUDOKU_NOT_FOUND, /* every attempt missed the order, or no attempt could meet it */
    SUDOKU_NO_GRID,   /* the layout's groups cannot all be filled */
    SUDOKU_GENERATION_TIMEOUT,
};

struct sudoku_generated {
    enum sudoku_generation status;
    unsigned rating; /* in tenths; 0 if unrated */
    /* What the attempts came to, for saying why none would do. The last two are 0 if unknown. */
    unsigned attempts, hardest_rating, fewest_clues;
};

/* A generator belongs to one thread, and the layout must outlive it. */
struct sudoku_generator *sudoku_generator_create(const struct sudoku_layout *layout,
                                                 struct sudoku_order order);
void sudoku_generator_free(struct sudoku_generator *generator);

/* Writes two grids. The result depends on the seed alone, unless time runs out. */
struct sudoku_generated sudoku_generate(struct sudoku_generator *generator, uint64_t seed,
                                        uint8_t *puzzle, uint8_t *solution, struct budget *budget);

/* Puzzle number n comes from rng_derive_seed(seed, n), on whichever thread. */
struct sudoku_print_run {
    const struct sudoku_layout *layout;
    struct sudoku_order order;
    uint64_t seed;
    size_t count;
    /* Each has room for `count`, one after another. */
    uint8_t *puzzles, *solutions;
    struct sudoku_generated *results;
};

/* Returns how many were made before the first that was not, whose result says why. */
size_t sudoku_generate_run(const struct sudoku_print_run *run, struct budget *budget);
