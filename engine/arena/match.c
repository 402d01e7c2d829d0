#include "engine/arena/match.h"

#include <math.h>
#include <pthread.h>
#include <stdlib.h>
#include <string.h>

#include "engine/arena/statistics.h"
#include "engine/core/clock.h"

/* Only Morris with its draw rules off can last this long; such a game is half a point each. */
enum { MAX_PLIES = 2000 };

/* Sums over one deal, for the players of one name. */
struct deal_sums {
    double score, wins, draws, games;
    double cpu_ns, moves;
};

struct standing {
    struct tally score, win_rate, draw_rate;
    double cpu_ns, moves;
};

struct contest {
    const struct match *match;
    struct suite_run *run;
    unsigned team_of[GAME_MAX_SEATS]; /* the first player with the same name */
    _Atomic uint64_t next_deal;
    atomic_bool failed;

    pthread_mutex_t lock;
    struct standing standings[GAME_MAX_SEATS];
    struct complaint complaint;
};

static void start_game(const struct match *match, void *state, uint64_t deal_seed, uint64_t number)
{
    const struct game_rules *rules = match->rules;
    struct rng rng = rng_seeded(deal_seed);
    memset(state, 0, rules->state_size);
    rules->start_round(state, match->setup, match->seats, number, &rng);
    unsigned hand_size = rules->wanted_hand_size ? rules->wanted_hand_size(state) : 0;
    if (hand_size) {
        struct deal deal = deal_shuffled(&rng, match->seats, hand_size);
        rules->take_deal(state, &deal);
    }
}

/* False if the match was cancelled, or if a bot broke the rules. */
static bool play_game(struct contest *contest, void *state, unsigned shift, uint64_t deal_seed,
                      struct budget *budget, struct deal_sums *sums)
{
    const struct match *match = contest->match;
    const struct game_rules *rules = match->rules;
    for (unsigned ply = 0; ply < MAX_PLIES && rules->to_move(state); ply++) {
        unsigned seat = (unsigned)__builtin_ctz(rules->to_move(state));
        unsigned player = (seat + shift) % match->seats;
        struct game_move move =
            bot_choose_move(rules, state, seat, &match->players[player].bot,
                            rng_derive_seed(deal_seed, ply), contest->run->aids, budget);
        sums[contest->team_of[player]].cpu_ns += (double)(budget_usage(budget).cpu_us * NS_PER_US);
        sums[contest->team_of[player]].moves++;
        if (budget_abandoned(budget))
            return false;
        struct complaint complaint;
        if (!rules->apply(state, seat, move.text, &complaint)) {
            if (!atomic_exchange(&contest->failed, true))
                complain(&contest->complaint, "%s played %s: %.180s", match->players[player].name,
                         move.text, complaint.text);
            return false;
        }
    }

    struct game_result result = {.scores = {0.5, 0.5}};
    if (!rules->to_move(state))
        rules->result(state, 0, &result);
    for (unsigned seat = 0; seat < match->seats; seat++) {
        struct deal_sums *team = &sums[contest->team_of[(seat + shift) % match->seats]];
        team->score += result.scores[seat];
        team->wins += result.winners >> seat & 1;
        team->draws += !result.winners;
        team->games++;
    }
    return true;
}

static void count_deal(struct contest *contest, const struct deal_sums *sums)
{
    pthread_mutex_lock(&contest->lock);
    for (unsigned team = 0; team < contest->match->seats; team++) {
        struct standing *standing = &contest->standings[team];
        if (contest->team_of[team] != team)
            continue;
        tally_add(&standing->score, sums[team].score / sums[team].games);
        tally_add(&standing->win_rate, sums[team].wins / sums[team].games);
        tally_add(&standing->draw_rate, sums[team].draws / sums[team].games);
        standing->cpu_ns += sums[team].cpu_ns;
        standing->moves += sums[team].moves;
    }
    double done = (double)contest->standings[0].score.count / (double)contest->match->deals;
    contest->run->set_progress(contest->run, done);
    pthread_mutex_unlock(&contest->lock);
}

static void play_deals(void *context, unsigned member, struct worker *worker)
{
    (void)member;
    struct contest *contest = context;
    const struct match *match = contest->match;
    void *state = alloc_zeroed(1, match->rules->state_size);
    struct budget budget;
    budget_init(&budget, worker, contest->run->budget->cancelled);

    bool playing = true;
    while (playing && !atomic_load(&contest->failed)) {
        uint64_t number = atomic_fetch_add(&contest->next_deal, 1);
        uint64_t deal_seed = rng_derive_seed(contest->run->seed, number);
        struct deal_sums sums[GAME_MAX_SEATS] = {0};
        playing = number < match->deals;
        for (unsigned shift = 0; playing && shift < match->seats; shift++) {
            start_game(match, state, deal_seed, number);
            playing = play_game(contest, state, shift, deal_seed, &budget, sums);
        }
        if (playing)
            count_deal(contest, sums);
    }
    free(state);
}

static void report_team(const struct contest *contest, unsigned team)
{
    const struct match *match = contest->match;
    const struct standing *standing = &contest->standings[team];
    unsigned seats = 0;
    for (unsigned player = 0; player < match->seats; player++)
        seats += contest->team_of[player] == team;

    double score = standing->score.mean, score_margin = tally_margin95(&standing->score);
    double rate = standing->win_rate.mean, rate_margin = tally_margin95(&standing->win_rate);
    const struct suite_cell cells[] = {
        SUITE_TEXT("bot", match->players[team].name),
        SUITE_NUMBER("seats", seats),
        SUITE_NUMBER("games", standing->score.count * match->seats),
        SUITE_NUMBER("score", score),
        SUITE_NUMBER("score_se", tally_standard_error(&standing->score)),
        SUITE_NUMBER("score_low", score - score_margin),
        SUITE_NUMBER("score_high", score + score_margin),
        SUITE_TEXT("unit", match->rules->score_unit),
        SUITE_NUMBER("win_rate", rate),
        SUITE_NUMBER("win_rate_low", isnan(rate_margin) ? NAN : fmax(rate - rate_margin, 0)),
        SUITE_NUMBER("win_rate_high", isnan(rate_margin) ? NAN : fmin(rate + rate_margin, 1)),
        SUITE_NUMBER("draw_rate", standing->draw_rate.mean),
        SUITE_NUMBER("cpu_ms_per_move", standing->cpu_ns / NS_PER_MS / standing->moves),
    };
    contest->run->add_row(contest->run, cells, COUNT_OF(cells));
}

static bool run_match(const void *params, struct suite_run *run, struct complaint *complaint)
{
    const struct match *match = params;
    struct contest contest = {.match = match, .run = run, .lock = PTHREAD_MUTEX_INITIALIZER};
    for (unsigned player = 0; player < match->seats; player++) {
        unsigned *team = &contest.team_of[player];
        while (strcmp(match->players[*team].name, match->players[player].name) != 0)
            ++*team;
    }
    budget_start(run->budget, (struct budget_limits){.threads = match->threads});
    budget_run_team(run->budget, play_deals, &contest);
    if (atomic_load(&contest.failed))
        return complain(complaint, "%s", contest.complaint.text);

    for (unsigned team = 0; team < match->seats; team++) {
        if (contest.team_of[team] == team)
            report_team(&contest, team);
    }
    return true;
}

static void free_match(void *params)
{
    struct match *match = params;
    if (match->setup)
        match->free_setup(match->setup);
    for (unsigned player = 0; player < GAME_MAX_SEATS; player++)
        free(match->players[player].bot.options);
    free(match);
}

static bool match_uses_tablebase(const void *params)
{
    return ((const struct match *)params)->rules->uses_tablebase;
}

const struct suite match_suite = {
    .name = "match",
    .measures = "Bots against each other at Morris, Hearts or Big Two, with deals replayed across "
                "seats: each bot's score and win rate, with 95% confidence intervals.",
    .run = run_match,
    .free_params = free_match,
    .uses_tablebase = match_uses_tablebase,
};
