/* Self-play, and the gradients that it gives the three networks. */
#pragma once

#include "engine/big2/model.h"
#include "engine/big2/plan.h"

struct selfplay_losses {
    double critic, belief, entropy;
    uint64_t positions, swaps, decisions;
};

struct selfplay {
    union big2_weights weights;
    union big2_weights gradient; /* of the loss; each deal adds to it */
    struct big2_planner planner; /* holds the rules */
    struct rng rng;
    float temperature;
    struct selfplay_losses losses;
};

/* Both learn from one deal, and give the same bits. */
void selfplay_deal_scalar(struct selfplay *selfplay);
void selfplay_deal_avx2(struct selfplay *selfplay);
