/* A bot in a seat: what the referee and matches need to ask it for a move. */
#pragma once

#include "engine/arena/game.h"

struct bot {
    void *options; /* owned; NULL in a person's seat */
    struct budget_limits limits;
};

/* The view of `seat` (or of GAME_SPECTATOR), which the caller frees. */
void *game_view_of(const struct game_rules *rules, const void *state, int seat);

/* Shows the bot its seat's view, and nothing more, and restarts `budget` with the bot's limits. */
struct game_move bot_choose_move(const struct game_rules *rules, const void *state, unsigned seat,
                                 const struct bot *bot, uint64_t seed, struct game_aids aids,
                                 struct budget *budget);
