#include "engine/hearts/advice.h"

#include <math.h>

#include "engine/hearts/moves.h"
#include "engine/hearts/stakes.h"

/* A first-trick rollout with its share of the inference, in tricks' worth of work. */
enum { ROLLOUT_WORK = 21 };
enum { PASS_EFFORT = 5, FORCED_ROLLOUTS = 128, FEW_PASSES = 16, ROLLOUTS_FOR_MANY_PASSES = 30000 };

/* A level's rollouts for the first card, and the points by which it typically misjudges a move. */
static const struct level {
    uint32_t rollouts;
    double whim;
} levels[HEARTS_MAX_LEVEL + 1] = {
    [1] = {16, 8.0}, [2] = {16, 4.0},  [3] = {16, 2.4}, [4] = {24, 1.6},   [5] = {32, 1.1},
    [6] = {32, 0.8}, [7] = {48, 0.55}, [8] = {96, 0.3}, [9] = {128, 0.15}, [10] = {560, 0},
};

/* What a move must gain through a moon or the match score to outrank one with fewer points. */
static const double least_gain = 0.15;
static const double least_gain_for_blunder = 1.5;
static const double never_gained = 1000;

static const struct level *level_of(const struct hearts_options *options)
{
    return &levels[options->level ? options->level : HEARTS_MAX_LEVEL];
}

/* 0 means until time is up. */
static uint64_t planned_rollouts(const struct hearts_position *position,
                                 const struct hearts_options *options)
{
    if (options->rollouts || (options->fills_time && !options->level))
        return options->rollouts;
    uint64_t rollouts = level_of(options)->rollouts;
    if (position->passing)
        return rollouts * PASS_EFFORT;
    /* Rollouts shorten as the deal goes on, so the same time buys more of them. */
    return rollouts * ROLLOUT_WORK / (ROLLOUT_WORK - position->table.tricks_done);
}

static void run_search(const struct hearts_worlds *worlds, const struct hearts_options *options,
                       uint64_t seed, struct budget *budget, struct hearts_race *race)
{
    const struct hearts_position *position = worlds->position;
    uint64_t rollouts = planned_rollouts(position, options);
    hearts_list_moves(worlds, rollouts >= ROLLOUTS_FOR_MANY_PASSES ? HEARTS_MAX_MOVES : FEW_PASSES,
                      race);
    bool nothing_to_decide =
        race->count == 1 || !hearts_at_stake(&position->table, &position->account.rules);
    if (nothing_to_decide && !options->rollouts)
        rollouts = rollouts ? MIN_OF(rollouts, FORCED_ROLLOUTS) : FORCED_ROLLOUTS;
    hearts_race_run(race, worlds, rollouts, seed, budget);
}

/* What a move must gain to be chosen: nothing, unless players would call it a blunder. */
static double bar_for(const struct hearts_position *position, const struct hearts_race *race,
                      const struct hearts_move *move)
{
    const struct hearts_account *account = &position->account;
    card_set stoppers = hearts_moon_stoppers(position);
    /* Even where no rollout ends in a moon: the others may not play as the policy does. */
    bool lets_moon_run = stoppers != 0;
    if ((move->cards & stoppers) || !(lets_moon_run || (move->cards & hearts_blunders(position))))
        return 0;
    card_set at_stake = hearts_at_stake(&position->table, &account->rules);
    bool may_pay = hearts_shoots(move) || (at_stake & hearts_bonus(&account->rules)) ||
                   (!lets_moon_run && hearts_laxer_move(position, race, move)) ||
                   hearts_match_may_end(&account->rules, account->scores);
    return at_stake && may_pay ? least_gain_for_blunder : never_gained;
}

/* Sorts by expected points, and then puts the best first, which is nearly always there already. */
static void order_moves(const struct hearts_position *position, struct hearts_race *race)
{
    struct hearts_move *moves = race->moves;
    for (unsigned i = 1; i < race->count; i++) {
        struct hearts_move move = moves[i];
        unsigned at = i;
        for (; at && moves[at - 1].expected[HEARTS_POINTS] > move.expected[HEARTS_POINTS]; at--)
            moves[at] = moves[at - 1];
        moves[at] = move;
    }

    unsigned best = 0;
    double lowest = INFINITY;
    for (unsigned i = 0; i < race->count; i++) {
        double cost = moves[i].expected[HEARTS_COST] + (i ? least_gain : 0) +
                      bar_for(position, race, &moves[i]);
        if (cost < lowest) {
            lowest = cost;
            best = i;
        }
    }
    struct hearts_move chosen = moves[best];
    for (; best; best--)
        moves[best] = moves[best - 1];
    moves[0] = chosen;
}

/*
 * A level picks with odds that fall by e for each `whim` points lost: small slips, seldom big, and
 * never what players would call a blunder.
 */
static unsigned pick_by_whim(const struct hearts_position *position, const struct hearts_race *race,
                             double whim, struct rng *rng)
{
    const struct hearts_account *account = &position->account;
    /* Late in a match that is won or lost, costs are so flat that a whim would swamp them. */
    bool late = hearts_match_may_end(&account->rules, account->scores);
    enum hearts_measure measure = late ? HEARTS_POINTS : HEARTS_COST;
    unsigned picked = 0;
    double lowest = INFINITY;
    for (unsigned i = 0; whim > 0 && i < race->count; i++) {
        double cost = race->moves[i].expected[measure] + whim * log(-log(rng_unit(rng)));
        if (cost < lowest && (i == 0 || bar_for(position, race, &race->moves[i]) == 0)) {
            lowest = cost;
            picked = i;
        }
    }
    return picked;
}

/* Of equal cards, people lead the lowest and otherwise play the highest. */
static card_set natural_card(const struct hearts_position *position, card_set equal)
{
    return CARD_BIT(position->table.trick_size ? cards_last(equal) : cards_first(equal));
}

/* Gives each card of a run the estimate of the one that was tried for it. */
static void list_equal_cards(const struct hearts_worlds *worlds, struct hearts_race *race)
{
    struct hearts_race tried = *race;
    race->count = 0;
    for (unsigned i = 0; i < tried.count; i++) {
        card_set equal = hearts_equal_cards(worlds, cards_first(tried.moves[i].cards));
        while (equal) {
            struct hearts_move *move = &race->moves[race->count++];
            *move = tried.moves[i];
            move->cards = natural_card(worlds->position, equal);
            equal &= ~move->cards;
        }
    }
}

static void advise_by_search(const struct hearts_worlds *worlds,
                             const struct hearts_options *options, uint64_t seed,
                             struct budget *budget, struct hearts_advice *advice)
{
    const struct hearts_position *position = worlds->position;
    struct hearts_race *race = &advice->candidates;
    run_search(worlds, options, seed, budget, race);
    order_moves(position, race);

    struct rng rng = rng_seeded(seed);
    unsigned picked = pick_by_whim(position, race, level_of(options)->whim, &rng);
    struct hearts_move move = race->moves[picked];
    if (!position->passing) {
        move.cards = natural_card(position, hearts_equal_cards(worlds, cards_first(move.cards)));
        list_equal_cards(worlds, race);
    }
    advice->cards = move.cards;
    hearts_explain_search(position, race, &move, advice->reason);
}

void hearts_advise(const struct hearts_position *position, const struct hearts_options *options,
                   uint64_t seed, struct budget *budget, struct hearts_advice *advice)
{
    if (options->strategy == HEARTS_SEARCH) {
        struct hearts_worlds worlds;
        hearts_worlds_init(&worlds, position, hearts_policy_for(cpu_best_level()));
        advise_by_search(&worlds, options, seed, budget, advice);
        hearts_worlds_free(&worlds);
        return;
    }
    const struct hearts_account *account = &position->account;
    struct rng rng = rng_seeded(seed);
    struct hearts_choice choice =
        position->passing ? hearts_reference_pass(options->strategy, account->hand, &rng)
                          : hearts_reference_play(options->strategy, &position->table,
                                                  &account->rules, account->hand, &rng);
    advice->cards = choice.cards;
    advice->candidates.count = 0;
    advice->candidates.rollouts = 0;
    hearts_explain_rule(choice, advice->reason);
}

/* A race of their own, in fresh worlds, so that the luck of the search's winner does not count. */
static double extra_cost(const struct hearts_worlds *worlds, card_set move, card_set best,
                         uint64_t seed, struct budget *budget)
{
    const struct hearts_position *position = worlds->position;
    if (move == best ||
        (!position->passing && (hearts_equal_cards(worlds, cards_first(best)) & move)))
        return 0;
    struct hearts_race duel = {{hearts_move_of(worlds, move), hearts_move_of(worlds, best)}, 2};
    uint64_t rollouts = planned_rollouts(position, &(struct hearts_options){0});
    hearts_race_run(&duel, worlds, rollouts, rng_mix(seed), budget);
    if (duel.moves[0].cards == move)
        return 0;
    return duel.moves[1].expected[HEARTS_COST] - duel.moves[0].expected[HEARTS_COST];
}

double hearts_review(const struct hearts_position *position, card_set move, uint64_t seed,
                     struct budget *budget, card_set *best)
{
    struct hearts_worlds worlds;
    struct hearts_advice advice;
    hearts_worlds_init(&worlds, position, hearts_policy_for(cpu_best_level()));
    advise_by_search(&worlds, &(struct hearts_options){0}, seed, budget, &advice);
    double cost = extra_cost(&worlds, move, advice.cards, seed, budget);
    hearts_worlds_free(&worlds);
    *best = cost > 0 ? advice.cards : move;
    return cost;
}
