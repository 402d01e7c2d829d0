#include "engine/sudoku/batch.h"

struct team {
    const struct sudoku_batch *batch;
    struct budget *budget;
    atomic_size_t next_puzzle;
    struct sudoku_effort efforts[BUDGET_MAX_THREADS];
};

static void add_effort(struct sudoku_effort *total, struct sudoku_effort part)
{
    total->nodes += part.nodes;
    total->guesses += part.guesses;
    total->backtracks += part.backtracks;
}

static struct sudoku_effort solve_one(struct team *team, struct sudoku_solver *solver, size_t index)
{
    const struct sudoku_batch *batch = team->batch;
    size_t offset = index * batch->layout->cells;
    struct sudoku_query query = batch->query;
    query.solutions = batch->solutions + offset;
    query.list = 1;
    struct sudoku_outcome outcome =
        sudoku_solve(solver, batch->grids + offset, &query, team->budget);
    batch->verdicts[index] = (struct sudoku_verdict){outcome.status, (uint32_t)outcome.count};
    return outcome.effort;
}

static void solve_share(void *context, unsigned member, struct worker *worker)
{
    (void)worker;
    struct team *team = context;
    struct sudoku_solver *solver = sudoku_solver_create(team->batch->layout, team->batch->level);
    struct sudoku_effort effort = {0};
    while (!budget_expired(team->budget)) {
        size_t index = atomic_fetch_add_explicit(&team->next_puzzle, 1, memory_order_relaxed);
        if (index >= team->batch->count)
            break;
        add_effort(&effort, solve_one(team, solver, index));
    }
    team->efforts[member] = effort;
    sudoku_solver_free(solver);
}

struct sudoku_effort sudoku_solve_batch(const struct sudoku_batch *batch, struct budget *budget)
{
    for (size_t index = 0; index < batch->count; index++)
        batch->verdicts[index] = (struct sudoku_verdict){SUDOKU_TIMEOUT, 0};
    struct team team = {.batch = batch, .budget = budget};
    budget_run_team(budget, solve_share, &team);

    struct sudoku_effort total = {0};
    for (size_t member = 0; member < COUNT_OF(team.efforts); member++)
        add_effort(&total, team.efforts[member]);
    return total;
}
