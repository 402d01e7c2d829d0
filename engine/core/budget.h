/*
 * What a piece of engine work may spend: time, nodes and threads, until it is cancelled. Every loop
 * that can run long polls its budget, about every 50 to 200 microseconds.
 */
#pragma once

#include <stdatomic.h>

#include "engine/core/pool.h"

enum { BUDGET_MAX_THREADS = 64 };

/* 0 means no limit on time or nodes, and one thread. */
struct budget_limits {
    uint32_t time_ms;
    uint64_t nodes;
    unsigned threads;
};

struct budget_usage {
    unsigned threads;
    int64_t time_us;
    int64_t cpu_us; /* of all threads */
};

struct budget {
    struct worker *worker; /* the thread that owns the work, and its scratch memory */
    const atomic_bool *cancelled;
    struct budget_limits limits;
    int64_t started_ns, started_cpu_ns, deadline_ns;
    _Atomic uint64_t nodes;
    _Atomic int64_t helper_cpu_ns;
    unsigned threads_used;
    struct budget_usage earlier; /* before the latest budget_start() */

    /* On the quick lane: the CPU time after which the work is dropped, to run again as long. */
    int64_t slice_ns, slice_check_ns;
    bool slice_spent;
};

/* A budget with no limits, for the thread of `worker`. `cancelled` may be NULL. */
void budget_init(struct budget *budget, struct worker *worker, const atomic_bool *cancelled);

/* Sets the limits and starts the clocks. Call it just before the engine; it may be called again. */
void budget_start(struct budget *budget, struct budget_limits limits);

/* True when time is up or the work is no longer wanted. Reads the clock. Any thread of the team. */
bool budget_expired(struct budget *budget);

/* Adds to the team's node count. False when nodes or time have run out. */
bool budget_spend(struct budget *budget, uint64_t nodes);

/* True if the result will be thrown away, so that there is no point in finishing it. */
bool budget_abandoned(const struct budget *budget);

/*
 * For work known to be long. On the quick lane it gives up the slice and returns true: the handler
 * then returns without answering and is run again on the long lane.
 */
bool budget_defer_to_long_lane(struct budget *budget);

/*
 * Runs `task` on this thread and on idle workers, up to `limits.threads` in all. Helpers may join
 * late or never, so members take work from a shared counter and member 0 can finish alone.
 */
void budget_run_team(struct budget *budget, team_task *task, void *context);

/* What has been used since budget_start(). Owner's thread only. */
struct budget_usage budget_usage(const struct budget *budget);
/* The same since the first budget_start(). */
struct budget_usage budget_total_usage(const struct budget *budget);
