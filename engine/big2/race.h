/*
 * Picks the best of a few choices by Monte Carlo. Every choice is tried on the same sampled deals,
 * so that luck cancels out of their differences, and one that is clearly behind drops out.
 */
#pragma once

#include "engine/big2/table.h"
#include "engine/core/budget.h"

enum { BIG2_MAX_CHOICES = 16 };

/* How a deal ends for one seat, or is expected to. */
struct big2_outcome {
    float win, place, penalty;
};

struct big2_outcome big2_final_outcome(const struct big2_table *table, unsigned seat);
/* What a player maximises: going out first, and a little the penalty; or under last_out the place.
 */
float big2_utility(const struct big2_rules *rules, struct big2_outcome outcome);

struct big2_race {
    const struct big2_rules *rules;
    unsigned choice_count;
    float head_start[BIG2_MAX_CHOICES]; /* added to a choice's mean utility */
    uint64_t rollouts;                  /* in all; every choice gets one, whatever this says */
    bool stop_when_clear;
    uint64_t seed;

    const void *context;
    /* Prepares one thread's sampler, in that thread's scratch memory. */
    void *(*begin)(const void *context, uint64_t seed, struct worker *worker);
    /* Draws a deal and plays out each choice whose bit is set in `choices`. */
    void (*sample)(void *sampler, unsigned choices, struct big2_outcome *outcomes);
};

struct big2_estimate {
    unsigned choice;
    struct big2_outcome outcome;
    uint64_t rollouts;
};

/* Fills an estimate for each choice, best first, and returns the number of rollouts made. */
uint64_t big2_run_race(const struct big2_race *race, struct budget *budget,
                       struct big2_estimate *estimates);
