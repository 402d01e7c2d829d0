/* Counts the blunders that players report of bots. It shares no code with the search's guard. */
#pragma once

#include "engine/hearts/game.h"

enum blunder { TAKES_QUEEN, KING_UNDER_ACE, DEAD_LEAD, LETS_MOON_RUN, BLUNDER_KINDS };

/* Start it as {0}. */
struct blunders {
    bool verbose; /* print each one, with the reason given */
    unsigned chances[BLUNDER_KINDS], made[BLUNDER_KINDS];
    unsigned excused[BLUNDER_KINDS]; /* for the sake of a moon, or one that then failed */
    unsigned let_run;                /* the seats that were let run in this deal, as bits */
};

void blunders_check(struct blunders *blunders, const struct hearts_view *view,
                    const struct hearts_advice *advice);
/* Letting a moon run counts once it has been shot. */
void blunders_settle(struct blunders *blunders, const struct hearts_score *score);
void blunders_print(const struct blunders *blunders);
