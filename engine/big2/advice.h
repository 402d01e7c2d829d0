/* Choosing a play or the cards to hand on, by any strategy. */
#pragma once

#include "engine/big2/position.h"
#include "engine/big2/race.h"

enum big2_strategy { BIG2_SEARCH, BIG2_GREEDY, BIG2_GREEDY_SPLIT, BIG2_RANDOM };

/* Ends with NULL. */
extern const char *const big2_strategy_names[];

enum { BIG2_MAX_LEVEL = 10, BIG2_MAX_ROLLOUTS = 100000000 };

/* All zeros is the search at its default budget. */
struct big2_options {
    enum big2_strategy strategy;
    unsigned level;    /* 0 for the best play */
    uint32_t rollouts; /* 0 for the level's, or the default */
    bool use_all_time; /* search until the budget runs out, or the choice is clear */
};

struct big2_question {
    struct big2_options options;
    uint64_t seed;
    struct budget *budget;
    bool choice_only;  /* nobody reads the estimates, so a forced move needs no search */
    bool has_reviewed; /* whether to give `reviewed` an estimate whatever it looks like */
    big2_cards reviewed;
};

struct big2_candidate {
    big2_cards cards;
    struct big2_outcome outcome;
    uint64_t rollouts;
};

struct big2_advice {
    big2_cards cards;
    bool proved;  /* to be the next out, whatever the others hold and do */
    bool slipped; /* a level's deliberate mistake */
    uint64_t rollouts;
    unsigned candidate_count;                           /* 0 for a reference strategy */
    struct big2_candidate candidates[BIG2_MAX_CHOICES]; /* best first */
};

/* The position's deal is not over. The answer is legal even if the budget has run out. */
struct big2_advice big2_advise_play(const struct big2_position *position,
                                    const struct big2_question *question);
/* `hand` is as dealt, and the rules have an exchange. */
struct big2_advice big2_advise_exchange(const struct big2_rules *rules, big2_cards hand,
                                        const struct big2_question *question);
