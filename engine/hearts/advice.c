#include "engine/hearts/advice.h"

#include <stdio.h>

enum { DEFAULT_ROLLOUTS = 2000, PASS_FACTOR = 4, FORCED_ROLLOUTS = 128, PASS_POOL = 6 };

static void add_move(struct hearts_race *race, card_set cards)
{
    race->moves[race->count++] = (struct hearts_move){.cards = cards};
}

/* Every legal card, or every pass from the six highest cards. */
static void list_moves(const struct hearts_position *position, struct hearts_race *race)
{
    if (!position->passing) {
        for (card_set rest = hearts_position_legal(position); rest; rest &= rest - 1)
            add_move(race, CARD_BIT(cards_first(rest)));
        return;
    }
    card_set pool = 0;
    while (cards_count(pool) < PASS_POOL)
        pool |=
            hearts_reference_pass(HEARTS_LOWEST_DUCK, position->account.hand & ~pool, NULL).cards;
    for (card_set subset = pool; subset; subset = (subset - 1) & pool) {
        if (cards_count(subset) == HEARTS_PASS_SIZE)
            add_move(race, subset);
    }
}

static void run_race(const struct hearts_position *position, const struct hearts_options *options,
                     uint64_t seed, struct budget *budget, struct hearts_race *race)
{
    uint64_t rollouts = options->rollouts;
    if (!rollouts && (options->level || !options->fills_time)) {
        rollouts = DEFAULT_ROLLOUTS * (position->passing ? PASS_FACTOR : 1);
        rollouts >>= options->level ? HEARTS_MAX_LEVEL - options->level : 0;
    }
    if (race->count == 1 && !options->rollouts)
        rollouts = FORCED_ROLLOUTS;
    struct hearts_worlds worlds;
    hearts_worlds_init(&worlds, position);
    hearts_race_run(race, &worlds, rollouts, seed, budget);
    hearts_worlds_free(&worlds);
}

void hearts_advise(const struct hearts_position *position, const struct hearts_options *options,
                   uint64_t seed, struct budget *budget, struct hearts_advice *advice)
{
    const struct hearts_account *account = &position->account;
    struct hearts_choice choice = {.rule = "what did best in the simulated deals"};
    struct rng rng = rng_seeded(seed);
    *advice = (struct hearts_advice){0};
    if (options->strategy == HEARTS_SEARCH) {
        list_moves(position, &advice->candidates);
        run_race(position, options, seed, budget, &advice->candidates);
        choice.cards = advice->candidates.moves[0].cards;
    } else if (position->passing) {
        choice = hearts_reference_pass(options->strategy, account->hand, &rng);
    } else {
        choice = hearts_reference_play(options->strategy, &position->table, &account->rules,
                                       account->hand, &rng);
    }
    char names[3 * HEARTS_PASS_SIZE];
    cards_format(choice.cards, names, sizeof names);
    advice->cards = choice.cards;
    snprintf(advice->reason, sizeof advice->reason, "%s %s %s.", names,
             position->passing ? "are" : "is", choice.rule);
}

double hearts_review(const struct hearts_position *position, card_set move, uint64_t seed,
                     struct budget *budget, card_set *best)
{
    const struct hearts_options options = {0};
    struct hearts_advice advice;
    hearts_advise(position, &options, seed, budget, &advice);
    *best = move;
    if (advice.cards == move)
        return 0;

    /* A race of their own, in fresh worlds, so that the winner's luck is not held against it. */
    struct hearts_race duel = {.moves = {{.cards = move}, {.cards = advice.cards}}, .count = 2};
    run_race(position, &options, rng_derive_seed(seed, 1), budget, &duel);
    *best = duel.moves[0].cards;
    if (*best == move)
        return 0;
    return duel.moves[1].expected[HEARTS_COST] - duel.moves[0].expected[HEARTS_COST];
}
