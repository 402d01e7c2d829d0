/*
 * The static evaluation: a weighted sum of features, with one set of weights for each stage of the
 * game. The side to move and the side that waits are weighed apart, since a threat is worth far
 * more to the one who can carry it out. Both sides' features are found at once, in the two halves
 * of 64 bits.
 */
#pragma once

#include "engine/morris/position.h"

enum { MORRIS_STONE_VALUE = 100 };

enum morris_stage {
    MORRIS_STAGE_OPENING, /* 11 or more stones in the two hands */
    MORRIS_STAGE_PLACING, /* 7 to 10 */
    MORRIS_STAGE_FILLING, /* 3 to 6 */
    MORRIS_STAGE_LAST_STONES,
    MORRIS_STAGE_CROWDED, /* sliding, with 14 or more stones on the board */
    MORRIS_STAGE_OPEN,    /* 11 to 13 */
    MORRIS_STAGE_SPARSE,
    MORRIS_STAGE_MOVER_FLIES,
    MORRIS_STAGE_WAITER_FLIES,
    MORRIS_STAGES,
};

enum morris_feature {
    MORRIS_SLIDES,       /* steps to a free neighbour */
    MORRIS_MOBILE,       /* stones that have such a step */
    MORRIS_TERRITORY,    /* free points next to this side's stones alone */
    MORRIS_ON_CROSSINGS, /* stones with four neighbours */
    MORRIS_ON_CORNERS,   /* stones with two */
    MORRIS_IN_MILLS,
    MORRIS_SAFE_OPENERS, /* mobile stones in mills, whose point no enemy stone could then take */
    MORRIS_GAPS,         /* free points that would complete a mill */
    MORRIS_SAFE_GAPS,    /* those with no enemy stone next to them */
    MORRIS_CLOSERS,      /* those that a slide can fill */
    MORRIS_RUNNING,      /* those that a slide out of another mill can fill */
    MORRIS_PINNED,       /* stones that stand in the way of an enemy slide into a mill */
    MORRIS_THREAT,       /* 1 if a mill can be closed in one move */
    MORRIS_TWO_THREATS,  /* 1 if on two points */
    MORRIS_CRAMPED,      /* how far the slides fall short of four */
    MORRIS_STONES,       /* on the board and in hand */
    MORRIS_FEATURES,
};

enum { MORRIS_MOVER, MORRIS_WAITER };

struct morris_weights {
    int16_t features[MORRIS_STAGES][2][MORRIS_FEATURES];
    int16_t tempo[MORRIS_STAGES];
    /* By the mover's and the waiter's stones, once all are placed. */
    int16_t material[MORRIS_MAX_STONES + 1][MORRIS_MAX_STONES + 1];
};

extern const struct morris_weights morris_tuned_weights;

struct morris_features {
    int counts[2][MORRIS_FEATURES];
};

static ALWAYS_INLINE enum morris_stage morris_stage_of(struct morris_position position,
                                                       const struct morris_rules *rules)
{
    int in_hands = position.own_hand + position.other_hand;
    if (in_hands)
        return MORRIS_STAGE_LAST_STONES - (in_hands >= 3) - (in_hands >= 7) - (in_hands >= 11);
    int own = morris_count(position.own), other = morris_count(position.other);
    if (rules->flying && MIN_OF(own, other) == MORRIS_MIN_STONES)
        return own == MORRIS_MIN_STONES ? MORRIS_STAGE_MOVER_FLIES : MORRIS_STAGE_WAITER_FLIES;
    return MORRIS_STAGE_SPARSE - (own + other >= 11) - (own + other >= 14);
}

static ALWAYS_INLINE void morris_count_feature(struct morris_features *features,
                                               enum morris_feature feature, uint64_t both)
{
    features->counts[MORRIS_MOVER][feature] += morris_count((uint32_t)both);
    features->counts[MORRIS_WAITER][feature] += morris_count((uint32_t)(both >> 32));
}

static ALWAYS_INLINE uint64_t morris_swap_sides(uint64_t both)
{
    return both << 32 | both >> 32;
}

/* The features that follow from a side's other counts. */
static ALWAYS_INLINE void morris_derive_features(int *counts, uint32_t stones, int in_hand,
                                                 const struct morris_rules *rules)
{
    bool goes_anywhere = in_hand || (rules->flying && morris_count(stones) == MORRIS_MIN_STONES);
    int threats = goes_anywhere ? counts[MORRIS_GAPS] : counts[MORRIS_CLOSERS];
    counts[MORRIS_THREAT] = threats >= 1;
    counts[MORRIS_TWO_THREATS] = threats >= 2;
    counts[MORRIS_CRAMPED] = MAX_OF(4 - counts[MORRIS_SLIDES], 0);
    counts[MORRIS_STONES] = morris_count(stones) + in_hand;
}

static ALWAYS_INLINE struct morris_features morris_features_of(struct morris_position position,
                                                               const struct morris_rules *rules)
{
    uint64_t stones = position.own | (uint64_t)position.other << 32;
    uint64_t free_points = MORRIS_TWICE(morris_free_points(position));
    uint64_t near_enemy = morris_swap_sides(morris_neighbours(stones));
    uint64_t mobile = stones & morris_neighbours(free_points);
    uint64_t mill_points = morris_mill_points(stones);
    uint64_t in_mills = stones & mill_points, gaps = free_points & mill_points;
    uint64_t slide_points = morris_slide_mill_points(stones, stones);

    struct morris_features features = {0};
    /* A slide is named by the point that it reaches along a ring, or by a spoke's outer end. */
    morris_count_feature(&features, MORRIS_SLIDES, morris_clockwise(stones) & free_points);
    morris_count_feature(&features, MORRIS_SLIDES, morris_anticlockwise(stones) & free_points);
    morris_count_feature(&features, MORRIS_SLIDES,
                         (morris_outward(stones) & free_points) |
                             (morris_outward(free_points) & stones));
    morris_count_feature(&features, MORRIS_MOBILE, mobile);
    morris_count_feature(&features, MORRIS_TERRITORY,
                         morris_neighbours(stones) & free_points & ~near_enemy);
    morris_count_feature(&features, MORRIS_ON_CROSSINGS, stones & MORRIS_CROSSINGS);
    morris_count_feature(&features, MORRIS_ON_CORNERS, stones & MORRIS_CORNERS);
    morris_count_feature(&features, MORRIS_IN_MILLS, in_mills);
    morris_count_feature(&features, MORRIS_SAFE_OPENERS, in_mills & mobile & ~near_enemy);
    morris_count_feature(&features, MORRIS_GAPS, gaps);
    morris_count_feature(&features, MORRIS_SAFE_GAPS, gaps & ~near_enemy);
    morris_count_feature(&features, MORRIS_CLOSERS, slide_points & free_points);
    morris_count_feature(&features, MORRIS_RUNNING,
                         morris_slide_mill_points(stones, in_mills) & free_points);
    morris_count_feature(&features, MORRIS_PINNED, stones & morris_swap_sides(slide_points));
    morris_derive_features(features.counts[MORRIS_MOVER], position.own, position.own_hand, rules);
    morris_derive_features(features.counts[MORRIS_WAITER], position.other, position.other_hand,
                           rules);
    return features;
}

/* For the side to move, in a game that is not over. */
static ALWAYS_INLINE int morris_evaluate(struct morris_position position,
                                         const struct morris_rules *rules,
                                         const struct morris_weights *weights)
{
    enum morris_stage stage = morris_stage_of(position, rules);
    struct morris_features features = morris_features_of(position, rules);
    const int *mover = features.counts[MORRIS_MOVER], *waiter = features.counts[MORRIS_WAITER];
    int score = weights->tempo[stage];
    if (stage >= MORRIS_STAGE_CROWDED)
        score += weights->material[mover[MORRIS_STONES]][waiter[MORRIS_STONES]];
#pragma GCC unroll 16
    for (unsigned feature = 0; feature < MORRIS_FEATURES; feature++)
        score += weights->features[stage][MORRIS_MOVER][feature] * mover[feature] -
                 weights->features[stage][MORRIS_WAITER][feature] * waiter[feature];
    return score;
}
