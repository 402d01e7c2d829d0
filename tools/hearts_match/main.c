/*
 * Plays one Hearts player against another, and prints points a deal with standard errors. Each deal
 * is replayed with the seats exchanged, and counts as one sample.
 */
#include <err.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "tools/common/forecasts.h"
#include "tools/common/timing.h"
#include "tools/hearts_match/blunders.h"
#include "tools/hearts_match/peer.h"

enum { SIDES = 2, REPORT_PERIOD = 50 };

static const char usage[] =
    "usage: hearts_match [-n DEALS] [-s SEED] [-1] [-q] [-v] FIRST SECOND [PEER_COMMAND...]\n"
    "  A player is a strategy, level:N or rollouts:N; SECOND may be `peer` (see peer.h).\n"
    "  -1  one seat against three, not two each\n"
    "  -q  QS breaks hearts\n"
    "  -v  print the figures as they grow, and each blunder\n";

struct match {
    struct hearts_rules rules;
    struct hearts_options players[SIDES];
    struct child peer; /* plays the second side if it has been started */
    bool one_seat;
    struct budget budget;
    struct tally points[SIDES], lead;
    unsigned games, moons[SIDES];

    /* Of the first side, forced cards aside. */
    struct timing cards, passes;
    struct blunders blunders;
    struct forecasts forecasts;
    struct open_forecasts open[HEARTS_SEATS];
};

static unsigned long read_number(const char *text, unsigned long most)
{
    char *end;
    unsigned long number = strtoul(text, &end, 10);
    if (*end || number < 1 || number > most)
        errx(2, "\"%s\" is not a number from 1 to %lu", text, most);
    return number;
}

static struct hearts_options read_player(const char *text)
{
    if (strncmp(text, "level:", 6) == 0)
        return (struct hearts_options){.level = read_number(text + 6, HEARTS_MAX_LEVEL)};
    if (strncmp(text, "rollouts:", 9) == 0)
        return (struct hearts_options){.rollouts = read_number(text + 9, HEARTS_MAX_ROLLOUTS)};
    for (unsigned strategy = 0; hearts_strategy_names[strategy]; strategy++) {
        if (strcmp(text, hearts_strategy_names[strategy]) == 0)
            return (struct hearts_options){.strategy = strategy};
    }
    errx(2, "\"%s\" is not a player\n%s", text, usage);
}

static void note_advice(struct match *match, const struct hearts_view *view,
                        const struct hearts_advice *advice)
{
    const struct hearts_match *shown = &view->match;
    bool passing = shown->phase == HEARTS_PASSING;
    if (!passing && cards_count(hearts_legal(&shown->table, &shown->rules, view->hand)) == 1)
        return;
    timing_add(passing ? &match->passes : &match->cards, budget_usage(&match->budget).cpu_us);
    if (!passing)
        blunders_check(&match->blunders, view, advice);
    if (advice->candidates.count)
        forecasts_add(&match->forecasts, &match->open[view->seat],
                      advice->candidates.moves[0].expected[HEARTS_POINTS]);
}

static void choose_move(struct match *match, const struct hearts_game *game, unsigned seat,
                        unsigned side, uint64_t seed, struct game_move *move)
{
    if (side == 1 && match->peer.process) {
        peer_ask(&match->peer, move);
        return;
    }
    struct hearts_view view = {0};
    hearts_game_rules.view(game, (int)seat, &view);
    struct game_turn turn = {&view, &match->players[side], seed, .budget = &match->budget};
    budget_start(&match->budget, (struct budget_limits){0});
    struct hearts_advice advice;
    hearts_advise_turn(&turn, &advice);
    cards_format(advice.cards, move->text, sizeof move->text);
    if (side == 0)
        note_advice(match, &view, &advice);
    if (match->peer.process)
        peer_tell(&match->peer, move);
}

/* Adds each side's mean score a seat to `points`. */
static void play_game(struct match *match, struct hearts_game game, seat_set first_side,
                      struct rng rng, double points[SIDES])
{
    if (match->peer.process)
        peer_deal(&match->peer, &game);
    for (seat_set seats; (seats = hearts_game_rules.to_move(&game));) {
        unsigned seat = __builtin_ctz(seats);
        struct game_move move;
        struct complaint complaint;
        choose_move(match, &game, seat, !(first_side >> seat & 1), rng_next(&rng), &move);
        if (!hearts_game_rules.apply(&game, seat, move.text, &complaint))
            errx(1, "seat %u: %s", seat, complaint.text);
    }
    match->games++;
    for (unsigned seat = 0; seat < HEARTS_SEATS; seat++) {
        unsigned side = !(first_side >> seat & 1);
        double seats = match->one_seat ? 1 + 2 * side : 2;
        points[side] += game.match.scores[seat] / seats;
        match->moons[side] += game.match.last_deal.shooter == seat;
        forecasts_settle(&match->forecasts, &match->open[seat], game.match.scores[seat]);
    }
}

static void play_deal(struct match *match, uint64_t seed, unsigned number)
{
    /* Three ways to split the table and four passes: every pairing comes up in 12 deals. */
    static const seat_set halves[] = {0x5, 0x3, 0x9};
    struct rng rng = rng_seeded(rng_derive_seed(seed, number));
    struct hearts_game game;
    hearts_game_rules.start_round(&game, &match->rules, HEARTS_SEATS, number, &rng);

    unsigned replays = match->one_seat ? HEARTS_SEATS : SIDES;
    double points[SIDES] = {0};
    for (unsigned replay = 0; replay < replays; replay++) {
        seat_set half = halves[number % COUNT_OF(halves)] ^ (replay ? 0xf : 0);
        play_game(match, game, match->one_seat ? 1U << replay : half, rng, points);
    }
    for (unsigned side = 0; side < SIDES; side++)
        tally_add(&match->points[side], points[side] / replays);
    tally_add(&match->lead, (points[1] - points[0]) / replays);
}

static void report(const struct match *match, char **names)
{
    printf("%u games: %s leads by %.2f +- %.2f points a deal\n", match->games, names[0],
           match->lead.mean, tally_standard_error(&match->lead));
    for (unsigned side = 0; side < SIDES; side++)
        printf("  %s: %.2f +- %.2f, moons in %.1f%% of games\n", names[side],
               match->points[side].mean, tally_standard_error(&match->points[side]),
               100.0 * match->moons[side] / match->games);
    timing_print(&match->cards, "a card");
    timing_print(&match->passes, "a pass");
    forecasts_print(&match->forecasts, "expected_points");
    blunders_print(&match->blunders);
    fflush(stdout);
}

int main(int argc, char **argv)
{
    struct match match = {.rules = HEARTS_DEFAULT_RULES, .forecasts = {20}};
    unsigned deals = 120;
    uint64_t seed = 1;
    bool verbose = false;
    for (int flag; (flag = getopt(argc, argv, "+n:s:1qv")) != -1;) {
        deals = flag == 'n' ? read_number(optarg, 100000000) : deals;
        seed = flag == 's' ? read_number(optarg, RNG_MAX_SEED) : seed;
        match.one_seat |= flag == '1';
        match.rules.queen_breaks_hearts |= flag == 'q';
        verbose |= flag == 'v';
        if (flag == '?')
            errx(2, "%s", usage);
    }
    match.blunders.verbose = verbose;
    char **names = argv + optind;
    bool has_peer = argc - optind > SIDES && strcmp(names[1], "peer") == 0;
    if (argc - optind != SIDES && !has_peer)
        errx(2, "%s", usage);
    match.players[0] = read_player(names[0]);
    if (has_peer)
        match.peer = child_start(names + SIDES);
    else
        match.players[1] = read_player(names[1]);

    struct worker worker = {0};
    budget_init(&match.budget, &worker, NULL);
    for (unsigned number = 1; number <= deals; number++) {
        play_deal(&match, seed, number);
        if (number == deals || (verbose && number % REPORT_PERIOD == 0))
            report(&match, names);
    }
    if (has_peer)
        child_stop(&match.peer);
    worker_release(&worker);
    return 0;
}
