/*
 * Monte Carlo comparison of moves by successive halving. Every move still in the race is tried in
 * the same worlds, and the worse half drops out after each stage.
 */
#pragma once

#include "engine/core/budget.h"
#include "engine/hearts/worlds.h"

enum { HEARTS_MAX_MOVES = 32 };

/* The means that are estimated for each move. */
enum hearts_measure {
    HEARTS_COST,       /* what moves are ranked by, in points: see stakes.h */
    HEARTS_POINTS,     /* seat 0's score for the whole deal */
    HEARTS_OWN_MOON,   /* the chance that seat 0 shoots the moon */
    HEARTS_OTHER_MOON, /* that another seat does */
    HEARTS_WIN,        /* that seat 0 wins the match; 0 unless this deal may end it */
    HEARTS_MEASURES,
};

struct hearts_move {
    card_set cards;
    double prior; /* the policy's guess at its cost, against the other moves */
    uint64_t rollouts;
    double expected[HEARTS_MEASURES];
};

struct hearts_race {
    struct hearts_move moves[HEARTS_MAX_MOVES];
    unsigned count;
    uint64_t rollouts; /* made, in all */
};

/*
 * Fills in the estimates of `race->moves` and sorts them, cheapest first. It makes at most
 * `rollouts` in all, or goes on until time is up if that is 0, but tries each move at least once.
 */
void hearts_race_run(struct hearts_race *race, const struct hearts_worlds *worlds,
                     uint64_t rollouts, uint64_t seed, struct budget *budget);
