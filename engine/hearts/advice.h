/* The Hearts engine's front door: which card to play or which three to pass, and why. */
#pragma once

#include "engine/hearts/reasons.h"
#include "engine/hearts/reference.h"

enum { HEARTS_MAX_LEVEL = 10, HEARTS_MAX_ROLLOUTS = 100000000 };

/* All zeros asks for the search at its best, within the default budget. */
struct hearts_options {
    enum hearts_strategy strategy;
    unsigned level;    /* 1 to HEARTS_MAX_LEVEL */
    uint32_t rollouts; /* in all; it overrides the level's count */
    bool fills_time;   /* with neither of those, search until the budget's time is up */
};

struct hearts_advice {
    card_set cards;
    /*
     * Empty for a reference strategy. The best is first and the rest follow by expected points. A
     * level's choice need not be the first.
     */
    struct hearts_race candidates;
    char reason[HEARTS_REASON_SIZE];
};

/* The position has a card to play. The advice is legal even if the budget has run out. */
void hearts_advise(const struct hearts_position *position, const struct hearts_options *options,
                   uint64_t seed, struct budget *budget, struct hearts_advice *advice);

/* How many points a legal move costs against the search's choice, which goes in `best`. */
double hearts_review(const struct hearts_position *position, card_set move, uint64_t seed,
                     struct budget *budget, card_set *best);
