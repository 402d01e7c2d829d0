#include "engine/big2/search.h"

#include "engine/big2/arrange.h"
#include "engine/big2/reference.h"

enum { DEFAULT_ROLLOUTS = 600 };

struct search {
    const struct big2_rules *rules;
    const struct big2_position *position; /* NULL for the exchange */
    big2_cards hand;
    unsigned count;
    big2_cards choices[BIG2_MAX_CHOICES];
};

struct sampler {
    const struct search *search;
    struct rng rng;
};

static void add_choice(struct search *search, big2_cards cards)
{
    for (unsigned i = 0; i < search->count; i++) {
        if (search->choices[i] == cards)
            return;
    }
    if (search->count < BIG2_MAX_CHOICES)
        search->choices[search->count++] = cards;
}

static void *begin_sampling(const void *context, uint64_t seed, struct worker *worker)
{
    static const struct scratch_key key = {"big2 sampler"};
    struct sampler *sampler = scratch_reserve(&worker->scratch, &key, sizeof *sampler);
    *sampler = (struct sampler){context, rng_seeded(seed)};
    return sampler;
}

static struct big2_outcome play_out(const struct big2_rules *rules, struct big2_world *world)
{
    while (!world->table.over)
        big2_world_play(rules, world,
                        big2_greedy(rules, &world->table, world->hands[world->table.turn]));
    return big2_final_outcome(&world->table, 0);
}

static void sample_plays(void *context, unsigned choices, struct big2_outcome *outcomes)
{
    struct sampler *sampler = context;
    const struct search *search = sampler->search;
    struct big2_world dealt = big2_position_deal(search->position, &sampler->rng);
    for (; choices; choices &= choices - 1) {
        int choice = __builtin_ctz(choices);
        struct big2_world world = dealt;
        big2_world_play(search->rules, &world,
                        big2_classify(search->rules, search->choices[choice]));
        outcomes[choice] = play_out(search->rules, &world);
    }
}

static void sample_exchanges(void *context, unsigned choices, struct big2_outcome *outcomes)
{
    struct sampler *sampler = context;
    const struct search *search = sampler->search;
    const struct big2_rules *rules = search->rules;
    struct big2_world dealt = {.hands = {search->hand}};
    big2_cards given[BIG2_MAX_PLAYERS] = {0}, pool = BIG2_DECK ^ search->hand;
    for (unsigned seat = 1; seat < rules->players; seat++) {
        pool ^= dealt.hands[seat] = big2_draw(pool, rules->hand_size, &sampler->rng);
        given[seat] = big2_greedy_exchange(rules, dealt.hands[seat]);
    }
    for (; choices; choices &= choices - 1) {
        int choice = __builtin_ctz(choices);
        struct big2_world world = dealt;
        given[0] = search->choices[choice];
        big2_world_exchange(rules, &world, given);
        big2_world_start(rules, &world);
        outcomes[choice] = play_out(rules, &world);
    }
}

static struct big2_advice run_search(const struct search *search,
                                     const struct big2_question *question)
{
    struct big2_options options = question->options;
    if (search->count == 1 && question->choice_only)
        return (struct big2_advice){search->choices[0]};
    uint64_t usual = options.level ? 1U << options.level >> 1 : DEFAULT_ROLLOUTS;
    if (options.use_all_time)
        usual = BIG2_MAX_ROLLOUTS;
    struct big2_race race = {
        .rules = search->rules,
        .choice_count = search->count,
        .rollouts = options.rollouts ? options.rollouts : usual,
        .stop_when_clear = !options.rollouts,
        .seed = question->seed,
        .context = search,
        .begin = begin_sampling,
        .sample = search->position ? sample_plays : sample_exchanges,
    };
    struct big2_estimate estimates[BIG2_MAX_CHOICES];
    struct big2_advice advice = {.candidate_count = search->count};
    advice.rollouts = big2_run_race(&race, question->budget, estimates);
    for (unsigned i = 0; i < search->count; i++)
        advice.candidates[i] = (struct big2_candidate){search->choices[estimates[i].choice],
                                                       estimates[i].outcome, estimates[i].rollouts};
    advice.cards = advice.candidates[0].cards;
    return advice;
}

struct big2_advice big2_search_play(const struct big2_position *position,
                                    const struct big2_question *question)
{
    struct search search = {&position->rules, position, position->hand};
    struct big2_plays legal;
    big2_legal_plays(search.rules, &position->table, search.hand, &legal);
    if (question->has_reviewed)
        add_choice(&search, question->reviewed);

    struct big2_arrangement groups = big2_arrange_greedy(search.rules, search.hand);
    for (unsigned group = 0; group < groups.count; group++) {
        for (unsigned i = 0; i < legal.count; i++) {
            if (legal.items[i].cards == groups.plays[group].cards)
                add_choice(&search, legal.items[i].cards);
        }
    }
    for (unsigned i = 0; i < legal.count; i++)
        add_choice(&search, legal.items[i].cards);
    return run_search(&search, question);
}

struct big2_advice big2_search_exchange(const struct big2_rules *rules, big2_cards hand,
                                        const struct big2_question *question)
{
    struct search search = {rules, NULL, hand};
    struct rng rng = rng_seeded(question->seed);
    if (question->has_reviewed)
        add_choice(&search, question->reviewed);
    add_choice(&search, big2_greedy_exchange(rules, hand));
    for (unsigned i = 0; i < BIG2_MAX_CHOICES; i++)
        add_choice(&search, big2_draw(hand, rules->exchange, &rng));
    return run_search(&search, question);
}
