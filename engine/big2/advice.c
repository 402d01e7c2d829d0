#include "engine/big2/advice.h"

#include "engine/big2/reference.h"
#include "engine/big2/search.h"

const char *const big2_strategy_names[] = {"search", "greedy", "greedy_split", "random", NULL};

struct big2_advice big2_advise_play(const struct big2_position *position,
                                    const struct big2_question *question)
{
    const struct big2_rules *rules = &position->rules;
    const struct big2_table *table = &position->table;
    struct rng rng = rng_seeded(question->seed);
    switch (question->options.strategy) {
    case BIG2_GREEDY:
        return (struct big2_advice){big2_greedy(rules, table, position->hand).cards};
    case BIG2_GREEDY_SPLIT:
        return (struct big2_advice){big2_greedy_split(rules, table, position->hand).cards};
    case BIG2_RANDOM:
        return (struct big2_advice){big2_random(rules, table, position->hand, &rng).cards};
    default:
        return big2_search_play(position, question);
    }
}

struct big2_advice big2_advise_exchange(const struct big2_rules *rules, big2_cards hand,
                                        const struct big2_question *question)
{
    struct rng rng = rng_seeded(question->seed);
    switch (question->options.strategy) {
    case BIG2_GREEDY:
    case BIG2_GREEDY_SPLIT:
        return (struct big2_advice){big2_greedy_exchange(rules, hand)};
    case BIG2_RANDOM:
        return (struct big2_advice){big2_draw(hand, rules->exchange, &rng)};
    default:
        return big2_search_exchange(rules, hand, question);
    }
}
