/* Counts the blunders that players report of bots. It shares no code with the search's guard. */
#pragma once

#include "engine/hearts/game.h"

enum blunder { TAKES_QUEEN, KING_UNDER_ACE, DEAD_LEAD, LETS_MOON_RUN, BLUNDER_KINDS };

/* Start it as {0}. */
struct blunders {
    bool verbose; /* print each one, with the reason given */
    unsigned chances[BLUNDER_KINDS], made[BLUNDER_KINDS];
    unsigned excused[BLUNDER_KINDS]; /* not counted as made: it was shooting or stopping a moon */
};

void blunders_check(struct blunders *blunders, const struct hearts_view *view,
                    const struct hearts_advice *advice);
void blunders_print(const struct blunders *blunders);
