#include "engine/sudoku/solve.h"

#include <assert.h>
#include <stdlib.h>

#include "engine/sudoku/backtrack.h"
#include "engine/sudoku/general.h"
#include "engine/sudoku/nine/nine.h"

const char *const sudoku_algorithm_names[] = {"fast", "deterministic", "nondeterministic", NULL};
const char *const sudoku_status_names[] = {"unique",     "multiple", "solved",
                                           "unsolvable", "timeout",  NULL};

struct sudoku_solver {
    const struct sudoku_layout *layout;
    enum cpu_level level;
    struct sudoku_general *general; /* made when first needed */
};

struct sudoku_solver *sudoku_solver_create(const struct sudoku_layout *layout, enum cpu_level level)
{
    struct sudoku_solver *solver = alloc_array(1, sizeof *solver);
    *solver = (struct sudoku_solver){.layout = layout, .level = level};
    return solver;
}

void sudoku_solver_free(struct sudoku_solver *solver)
{
    if (solver)
        sudoku_general_free(solver->general);
    free(solver);
}

static void search_nine(enum cpu_level level, struct sudoku_search *search)
{
    switch (level) {
#if CPU_HAS_VECTOR_PATHS
    case CPU_AVX512:
        sudoku_nine_search_avx512(search);
        break;
    case CPU_AVX2:
        sudoku_nine_search_avx2(search);
        break;
#endif
    default:
        sudoku_nine_search_scalar(search);
    }
}

static void search_fast(struct sudoku_solver *solver, struct sudoku_search *search)
{
    if (solver->layout->is_classic_9) {
        search_nine(solver->level, search);
        return;
    }
    if (!solver->general)
        solver->general = sudoku_general_create(solver->layout);
    sudoku_general_search(solver->general, search);
}

struct sudoku_outcome sudoku_solve(struct sudoku_solver *solver, const uint8_t *grid,
                                   const struct sudoku_query *query, struct budget *budget)
{
    assert(query->count_to >= 1);
    struct sudoku_search search = {solver->layout, grid, query, budget};
    if (query->algorithm == SUDOKU_FAST)
        search_fast(solver, &search);
    else
        sudoku_backtrack(&search);
    enum sudoku_status status =
        search.timed_out ? SUDOKU_TIMEOUT : sudoku_status_of_count(search.count, query->count_to);
    return (struct sudoku_outcome){status, search.count, search.effort};
}
