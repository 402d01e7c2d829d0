#include "tests/unit/support/test.h"

static struct worker worker = {.lane = LANE_LONG};

static void stop_pool(void)
{
    pool_destroy(worker.pool);
    worker_release(&worker);
}

struct budget *test_budget(struct budget_limits limits)
{
    static struct budget budget;
    if (!worker.pool) {
        worker.pool = pool_create(&(struct pool_options){.threads = {[LANE_LONG] = 3}});
        atexit(stop_pool);
    }
    budget_init(&budget, &worker, NULL);
    budget_start(&budget, limits);
    return &budget;
}
