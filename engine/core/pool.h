/* The worker pool: lanes, each with its own threads and its own bounded queue. */
#pragma once

#include <stdatomic.h>

#include "engine/core/base.h"
#include "engine/core/scratch.h"

enum lane {
    LANE_QUICK,      /* work of a few milliseconds at most */
    LANE_LONG,       /* searches */
    LANE_REPLAY,     /* games' readers, whom one move wakes by the hundred, and very long logs */
    LANE_UPKEEP,     /* low priority: preparing maps, building endgame tables */
    LANE_BACKGROUND, /* low priority: benchmark runs */
    LANE_COUNT,
};

extern const char *const lane_names[LANE_COUNT];

/*
 * A thread that runs engine code. A thread outside the pool makes its own: `{0}` works alone, and
 * `{.pool = pool, .lane = lane}` may call in that lane's idle workers. End it with
 * worker_release().
 */
struct worker {
    struct pool *pool;
    enum lane lane;
    struct scratch scratch;
};

void worker_release(struct worker *worker);

/* Embed it in the job's own struct. The pool does not touch it once `run` has been called. */
struct job {
    void (*run)(struct job *job, struct worker *worker);
    const atomic_bool *cancelled; /* may be NULL; once true, the job takes no place in the queue */
    struct job *next;
};

struct pool_options {
    unsigned threads[LANE_COUNT];
    unsigned queue_limit[LANE_COUNT];
};

struct pool *pool_create(const struct pool_options *options);
/* Returns once no job is queued or running, including those that jobs submit. True if it waited. */
bool pool_wait_idle(struct pool *pool);
/* Runs what is still queued, then ends the threads. */
void pool_destroy(struct pool *pool);

/* Queues a job; false if the lane's queue is full. Any thread. */
bool pool_submit(struct pool *pool, enum lane lane, struct job *job);
/* Queues work that has been accepted already and so must not be refused. */
void pool_submit_always(struct pool *pool, enum lane lane, struct job *job);

/* `member` is 0 for the caller and counts up for those who join. */
typedef void team_task(void *context, unsigned member, struct worker *worker);

/*
 * Runs `task` on the calling thread and on up to `helpers` workers of its lane that are or become
 * idle before the caller's own run ends. Returns, once all have ended, how many joined.
 */
unsigned pool_run_team(struct worker *caller, unsigned helpers, team_task *task, void *context);

struct lane_load {
    unsigned threads;
    unsigned busy;
    unsigned queued;
};

struct lane_load pool_load(struct pool *pool, enum lane lane);
