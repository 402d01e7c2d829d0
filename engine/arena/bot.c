#include "engine/arena/bot.h"

#include <stdlib.h>

void *game_view_of(const struct game_rules *rules, const void *state, int seat)
{
    void *view = alloc_zeroed(1, rules->view_size);
    rules->view(state, seat, view);
    return view;
}

struct game_move bot_choose_move(const struct game_rules *rules, const void *state, unsigned seat,
                                 const struct bot *bot, uint64_t seed, struct game_aids aids,
                                 struct budget *budget)
{
    void *view = game_view_of(rules, state, (int)seat);
    struct game_move move = {0};
    budget_start(budget, bot->limits);
    rules->bot_move(&(struct game_turn){view, bot->options, seed, aids, budget}, &move);
    free(view);
    return move;
}
