/*
 * Deals the hidden cards at random, each arrangement that fits being equally likely. It counts the
 * ways to finish from every partial deal beforehand, so it never meets a dead end or retries.
 */
#pragma once

#include "engine/hearts/position.h"

struct hearts_sampler {
    card_id cards[DECK_SIZE];
    uint8_t places[DECK_SIZE]; /* a bit for each place that the card may be in */
    unsigned count;
    unsigned room[HEARTS_PLACES];
    /* A state is the room left in each place, as one number in mixed radix. */
    unsigned strides[HEARTS_PLACES];
    unsigned full_state;
    float *ways; /* by state; owned */
};

/* `hidden` is that of a position, so at least one arrangement fits. */
void hearts_sampler_init(struct hearts_sampler *sampler, const struct hearts_hidden *hidden);
void hearts_sampler_free(struct hearts_sampler *sampler);

/* Any thread. */
void hearts_sampler_draw(const struct hearts_sampler *sampler, struct rng *rng,
                         card_set places[HEARTS_PLACES]);
