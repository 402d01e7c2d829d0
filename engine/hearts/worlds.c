#include "engine/hearts/worlds.h"

#include "engine/hearts/reference.h"

/* One play in this many is random, so that the search does not count on one way of playing. */
enum { NOISE_PERIOD = 10 };

void hearts_worlds_init(struct hearts_worlds *worlds, const struct hearts_position *position)
{
    worlds->position = position;
    hearts_sampler_init(&worlds->sampler, &position->hidden);
}

void hearts_worlds_free(struct hearts_worlds *worlds)
{
    hearts_sampler_free(&worlds->sampler);
}

void hearts_worlds_draw(const struct hearts_worlds *worlds, struct rng *rng,
                        struct hearts_world *drawn, unsigned count)
{
    const struct hearts_position *position = worlds->position;
    for (struct hearts_world *world = drawn; world < drawn + count; world++) {
        hearts_sampler_draw(&worlds->sampler, rng, world->hands);
        world->unlisted = world->hands[HEARTS_UNLISTED];
        world->hands[0] = position->account.hand;
        world->seed = rng_next(rng);
        card_set passed[HEARTS_SEATS] = {0};
        for (unsigned seat = 1; position->passing && seat < HEARTS_SEATS; seat++)
            passed[seat] = hearts_reference_pass(HEARTS_LOWEST_DUCK, world->hands[seat], rng).cards;
        hearts_exchange(world->hands, passed, position->account.direction);
    }
}

struct hearts_score hearts_worlds_try(const struct hearts_worlds *worlds,
                                      const struct hearts_world *world, card_set move)
{
    const struct hearts_account *account = &worlds->position->account;
    struct hearts_world trial = *world;
    struct hearts_table table = worlds->position->table;
    if (worlds->position->passing) {
        hearts_exchange(trial.hands, (card_set[HEARTS_SEATS]){move}, account->direction);
        table = hearts_opening_table(trial.hands);
    } else {
        table.hearts_broken |= (world->unlisted & hearts_breakers(&account->rules)) != 0;
        hearts_play(&table, &account->rules, cards_first(move));
    }
    struct rng rng = {world->seed};
    while (table.tricks_done < HEARTS_HAND_SIZE) {
        enum hearts_strategy strategy =
            rng_below(&rng, NOISE_PERIOD) ? HEARTS_LOWEST_DUCK : HEARTS_RANDOM;
        card_set hand = trial.hands[table.turn] & ~table.played;
        card_set card = hearts_reference_play(strategy, &table, &account->rules, hand, &rng).cards;
        hearts_play(&table, &account->rules, cards_first(card));
    }
    return hearts_score_deal(&table, &account->rules);
}
