#include "engine/hearts/race.h"

#include <math.h>
#include <pthread.h>

#include "engine/core/clock.h"

enum { BATCH_ROLLOUTS = 512, MAX_STAGES = 5, ROLLOUTS_PER_POLL = 64 };
_Static_assert(HEARTS_MAX_MOVES <= 1 << MAX_STAGES, "halving must end with one move");

/* Sums over the worlds in which a move has been tried. */
struct sums {
    uint64_t count;
    double of[HEARTS_MEASURES];
};

struct runner {
    struct hearts_move *move;
    struct sums sums;
    double means[MAX_STAGES][HEARTS_MEASURES]; /* as they stood after each stage */
    unsigned last_stage;
};

struct stage {
    const struct hearts_worlds *worlds;
    struct budget *budget;
    struct runner *runners;
    unsigned count;
    uint64_t seed;
    uint64_t world_count;
    uint64_t batch_count;
    int64_t deadline_ns;
    _Atomic uint64_t next_batch;
    pthread_mutex_t lock; /* of the runners' sums */
};

/* A moon moves its shooter 26 points against each of the others, whichever way it is scored. */
static void add_outcome(struct sums *sums, const struct hearts_score *score)
{
    int others = score->points[1] + score->points[2] + score->points[3];
    sums->count++;
    sums->of[HEARTS_COST] += (3 * score->points[0] - others) / 4.0;
    sums->of[HEARTS_POINTS] += score->points[0];
    sums->of[HEARTS_OWN_MOON] += score->shooter == 0;
    sums->of[HEARTS_OTHER_MOON] += score->shooter != 0 && score->shooter != HEARTS_NOBODY;
}

static bool stage_is_over(const struct stage *stage)
{
    return budget_expired(stage->budget) || clock_now_ns() >= stage->deadline_ns;
}

static void run_batch(const struct stage *stage, uint64_t batch, struct sums *sums)
{
    struct hearts_world worlds[BATCH_ROLLOUTS];
    unsigned count = (stage->world_count + batch) / stage->batch_count;
    struct rng rng = rng_seeded(rng_derive_seed(stage->seed, batch));
    hearts_worlds_draw(stage->worlds, &rng, worlds, count);

    unsigned worlds_per_poll = ROLLOUTS_PER_POLL / stage->count;
    for (unsigned done = 0; done < count;) {
        for (unsigned i = 0; i < stage->count; i++) {
            struct hearts_score score =
                hearts_worlds_try(stage->worlds, &worlds[done], stage->runners[i].move->cards);
            add_outcome(&sums[i], &score);
        }
        if (++done % worlds_per_poll == 0 && stage_is_over(stage))
            return;
    }
}

static void run_batches(void *context, unsigned member, struct worker *worker)
{
    (void)member;
    (void)worker;
    struct stage *stage = context;
    struct sums sums[HEARTS_MAX_MOVES] = {0};
    for (;;) {
        uint64_t batch = atomic_fetch_add(&stage->next_batch, 1);
        /* The first batch is always begun, so that every move has an estimate. */
        if (batch >= stage->batch_count || (batch && stage_is_over(stage)))
            break;
        run_batch(stage, batch, sums);
    }
    pthread_mutex_lock(&stage->lock);
    for (unsigned i = 0; i < stage->count; i++) {
        stage->runners[i].sums.count += sums[i].count;
        for (unsigned measure = 0; measure < HEARTS_MEASURES; measure++)
            stage->runners[i].sums.of[measure] += sums[i].of[measure];
    }
    pthread_mutex_unlock(&stage->lock);
}

/* Notes the means so far, and sorts by cost. Equals keep their order. */
static void rank_runners(struct runner *runners, unsigned count, unsigned stage)
{
    for (unsigned i = 0; i < count; i++) {
        struct runner runner = runners[i];
        runner.last_stage = stage;
        for (unsigned measure = 0; measure < HEARTS_MEASURES; measure++)
            runner.means[stage][measure] = runner.sums.of[measure] / (double)runner.sums.count;
        unsigned at = i;
        for (; at && runners[at - 1].means[stage][HEARTS_COST] > runner.means[stage][HEARTS_COST];
             at--)
            runners[at] = runners[at - 1];
        runners[at] = runner;
    }
}

static void report(struct hearts_race *race, const struct runner *runners)
{
    struct hearts_race sorted = {.count = race->count};
    for (unsigned i = 0; i < race->count; i++) {
        const struct runner *runner = &runners[i];
        sorted.moves[i] = *runner->move;
        sorted.moves[i].rollouts = runner->sums.count;
        sorted.rollouts += runner->sums.count;
        for (unsigned measure = 0; measure < HEARTS_MEASURES; measure++)
            sorted.moves[i].expected[measure] = runner->means[runner->last_stage][measure];
    }
    *race = sorted;
}

void hearts_race_run(struct hearts_race *race, const struct hearts_worlds *worlds,
                     uint64_t rollouts, uint64_t seed, struct budget *budget)
{
    struct runner runners[HEARTS_MAX_MOVES] = {0};
    for (unsigned i = 0; i < race->count; i++)
        runners[i].move = &race->moves[i];
    unsigned stages = 1;
    while (1U << stages < race->count)
        stages++;

    uint64_t left = rollouts ? rollouts : UINT64_C(1) << 48;
    unsigned count = race->count;
    for (unsigned index = 0; index < stages; index++, count = (count + 1) / 2) {
        int64_t now_ns = clock_now_ns();
        struct stage stage = {
            .worlds = worlds,
            .budget = budget,
            .runners = runners,
            .count = count,
            .seed = rng_derive_seed(seed, index),
            .world_count = MAX_OF(left / (stages - index) / count, index == 0),
            .deadline_ns = now_ns + (budget->deadline_ns - now_ns) / (stages - index),
            .lock = PTHREAD_MUTEX_INITIALIZER,
        };
        unsigned batch_worlds = BATCH_ROLLOUTS / count;
        stage.batch_count = (stage.world_count + batch_worlds - 1) / batch_worlds;
        budget_run_team(budget, run_batches, &stage);
        left -= MIN_OF(left, stage.world_count * count);
        rank_runners(runners, count, index);
        if (budget_expired(budget))
            break;
    }
    report(race, runners);
}
