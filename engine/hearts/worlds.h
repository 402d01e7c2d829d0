/* A world is one guess at the hidden cards, in which a move can be tried to the end of the deal. */
#pragma once

#include "engine/core/budget.h"
#include "engine/hearts/sampler.h"

struct hearts_world {
    /* Before a pass the others have made theirs, so seat 0 holds 16 cards and its target 10. */
    card_set hands[HEARTS_SEATS];
    card_set unlisted; /* gone in tricks that a snapshot leaves out */
    uint64_t seed;     /* of the play-out, shared by every move tried so that luck cancels */
};

/* Read-only once made, so threads share it. It borrows the position. */
struct hearts_worlds {
    const struct hearts_position *position;
    struct hearts_sampler sampler;
};

void hearts_worlds_init(struct hearts_worlds *worlds, const struct hearts_position *position);
void hearts_worlds_free(struct hearts_worlds *worlds);

void hearts_worlds_draw(const struct hearts_worlds *worlds, struct rng *rng,
                        struct hearts_world *drawn, unsigned count);

/* Makes seat 0's move, which is one card or a pass of three, and plays the deal out. */
struct hearts_score hearts_worlds_try(const struct hearts_worlds *worlds,
                                      const struct hearts_world *world, card_set move);
