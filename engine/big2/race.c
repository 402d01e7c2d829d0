#include "engine/big2/race.h"

#include <math.h>
#include <pthread.h>

enum { DEALS_PER_BATCH = 8, DEALS_BEFORE_DROPPING = 16 };

/* A choice drops out when it trails by this many standard errors. */
static const double drop_margin = 2.0;
/* One penalty point is worth this much of a win. */
static const float penalty_weight = 0.004F;
/* A few deals can agree by chance, so each difference is credited with this much spread. */
static const double assumed_squares = 0.02;

struct sums {
    double win, place, penalty, utility;
};

struct standings {
    const struct big2_race *race;
    struct budget *budget;
    pthread_mutex_t lock;
    unsigned live;
    uint64_t rollouts_claimed, deals;
    struct sums sums[BIG2_MAX_CHOICES];
    uint64_t samples[BIG2_MAX_CHOICES];
    double squared_gaps[BIG2_MAX_CHOICES][BIG2_MAX_CHOICES];
    /* For a choice that has dropped out: who led then, and with what sums over the same deals. */
    unsigned beaten_by[BIG2_MAX_CHOICES];
    struct sums beaten_sums[BIG2_MAX_CHOICES];
};

struct big2_outcome big2_final_outcome(const struct big2_table *table, unsigned seat)
{
    return (struct big2_outcome){table->places[seat] == 1, table->places[seat],
                                 table->penalties[seat]};
}

float big2_utility(const struct big2_rules *rules, struct big2_outcome outcome)
{
    if (rules->play_until == BIG2_LAST_OUT)
        return (rules->players - outcome.place) / (float)(rules->players - 1);
    return outcome.win - penalty_weight * outcome.penalty;
}

static void record_deal(struct standings *standings, const struct big2_outcome *outcomes)
{
    double utilities[BIG2_MAX_CHOICES];
    for (unsigned rest = standings->live; rest; rest &= rest - 1) {
        unsigned choice = (unsigned)__builtin_ctz(rest);
        struct sums *sums = &standings->sums[choice];
        utilities[choice] = big2_utility(standings->race->rules, outcomes[choice]);
        sums->win += outcomes[choice].win;
        sums->place += outcomes[choice].place;
        sums->penalty += outcomes[choice].penalty;
        sums->utility += utilities[choice];
        standings->samples[choice]++;
        for (unsigned earlier = standings->live ^ rest; earlier; earlier &= earlier - 1) {
            unsigned other = (unsigned)__builtin_ctz(earlier);
            double gap = utilities[choice] - utilities[other];
            standings->squared_gaps[choice][other] += gap * gap;
        }
    }
    standings->deals++;
}

static double live_score(const struct standings *standings, unsigned choice)
{
    return standings->sums[choice].utility / (double)standings->deals +
           standings->race->head_start[choice];
}

static unsigned find_leader(const struct standings *standings)
{
    unsigned leader = (unsigned)__builtin_ctz(standings->live);
    for (unsigned rest = standings->live; rest; rest &= rest - 1) {
        unsigned choice = (unsigned)__builtin_ctz(rest);
        if (live_score(standings, choice) > live_score(standings, leader))
            leader = choice;
    }
    return leader;
}

static bool clearly_behind(const struct standings *standings, unsigned choice, unsigned leader)
{
    double deals = (double)standings->deals;
    double gap = (standings->sums[leader].utility - standings->sums[choice].utility) / deals;
    double squares = standings->squared_gaps[MAX_OF(choice, leader)][MIN_OF(choice, leader)];
    double standard_error = sqrt(squares - gap * gap * deals + assumed_squares) / deals;
    /* A long search can afford more doubt, and needs it, as it looks many more times. */
    double margin = drop_margin + (standings->race->stop_when_clear ? 0 : 1);
    return live_score(standings, leader) - live_score(standings, choice) > margin * standard_error;
}

static void drop_stragglers(struct standings *standings)
{
    unsigned leader = find_leader(standings);
    int fewest = standings->race->stop_when_clear ? 1 : 2;
    for (unsigned choice = standings->race->choice_count; choice-- > 0;) {
        if (standings->live >> choice & 1 && __builtin_popcount(standings->live) > fewest &&
            clearly_behind(standings, choice, leader)) {
            standings->live ^= 1U << choice;
            standings->beaten_by[choice] = leader;
            standings->beaten_sums[choice] = standings->sums[leader];
        }
    }
}

/* Under the lock: how many more deals this thread may sample now. */
static unsigned claim_deals(struct standings *standings)
{
    enum { DEALS_FOR_AN_ESTIMATE = 64 };
    const struct big2_race *race = standings->race;
    uint64_t live = (uint64_t)__builtin_popcount(standings->live);
    if (race->stop_when_clear && live == 1 && standings->deals >= DEALS_FOR_AN_ESTIMATE)
        return 0;
    uint64_t left = race->rollouts - MIN_OF(standings->rollouts_claimed, race->rollouts);
    uint64_t deals = MAX_OF(MIN_OF(left / live, DEALS_PER_BATCH), !standings->rollouts_claimed);
    standings->rollouts_claimed += deals * live;
    return (unsigned)deals;
}

static void run_member(void *context, unsigned member, struct worker *worker)
{
    struct standings *standings = context;
    const struct big2_race *race = standings->race;
    void *sampler = race->begin(race->context, rng_derive_seed(race->seed, member), worker);

    bool expired = false;
    pthread_mutex_lock(&standings->lock);
    for (unsigned claimed; !expired && (claimed = claim_deals(standings));) {
        struct big2_outcome outcomes[DEALS_PER_BATCH][BIG2_MAX_CHOICES];
        unsigned live = standings->live, sampled = 0;
        pthread_mutex_unlock(&standings->lock);
        for (; sampled < claimed && !expired; sampled++) {
            race->sample(sampler, live, outcomes[sampled]);
            expired = budget_expired(standings->budget);
        }
        pthread_mutex_lock(&standings->lock);
        for (unsigned deal = 0; deal < sampled; deal++)
            record_deal(standings, outcomes[deal]);
        if (standings->deals >= DEALS_BEFORE_DROPPING)
            drop_stragglers(standings);
    }
    pthread_mutex_unlock(&standings->lock);
}

/* A choice that dropped out saw fewer deals, so it is measured from the one that beat it there. */
static struct big2_outcome mean_outcome(const struct standings *standings, unsigned choice)
{
    struct big2_outcome mean = {0};
    for (;; choice = standings->beaten_by[choice]) {
        const struct sums *own = &standings->sums[choice], *base = &standings->beaten_sums[choice];
        double samples = (double)standings->samples[choice];
        mean.win += (float)((own->win - base->win) / samples);
        mean.place += (float)((own->place - base->place) / samples);
        mean.penalty += (float)((own->penalty - base->penalty) / samples);
        if (standings->live >> choice & 1)
            break;
    }
    mean.win = fminf(fmaxf(mean.win, 0), 1);
    mean.place = fminf(fmaxf(mean.place, 1), standings->race->rules->players);
    mean.penalty = fmaxf(mean.penalty, 0);
    return mean;
}

static float final_score(const struct big2_race *race, struct big2_estimate estimate)
{
    return big2_utility(race->rules, estimate.outcome) + race->head_start[estimate.choice];
}

uint64_t big2_run_race(const struct big2_race *race, struct budget *budget,
                       struct big2_estimate *estimates)
{
    struct standings standings = {race, budget, PTHREAD_MUTEX_INITIALIZER,
                                  .live = (1U << race->choice_count) - 1};
    budget_run_team(budget, run_member, &standings);
    pthread_mutex_destroy(&standings.lock);

    uint64_t rollouts = 0;
    for (unsigned choice = 0; choice < race->choice_count; choice++) {
        struct big2_estimate estimate = {choice, mean_outcome(&standings, choice),
                                         standings.samples[choice]};
        unsigned at = choice;
        for (; at > 0 && final_score(race, estimates[at - 1]) < final_score(race, estimate); at--)
            estimates[at] = estimates[at - 1];
        estimates[at] = estimate;
        rollouts += estimate.rollouts;
    }
    return rollouts;
}
