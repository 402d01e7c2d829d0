/* Splitting a hand into plays. */
#pragma once

#include "engine/big2/play.h"

/* The largest and strongest play comes first. */
struct big2_arrangement {
    unsigned count;
    struct big2_play plays[BIG2_MAX_HAND];
};

/* The strongest five-card play while there is one; then triples, pairs and singles. */
struct big2_arrangement big2_arrange_greedy(const struct big2_rules *rules, big2_cards hand);
/* As few plays as there can be; of such splits, one that keeps strong cards free. */
struct big2_arrangement big2_arrange_fewest(const struct big2_rules *rules, big2_cards hand);
/* The given five-card plays, and the rest of `hand` by rank. */
struct big2_arrangement big2_arrange_around(const struct big2_rules *rules, big2_cards hand,
                                            const struct big2_play *fives, unsigned five_count);
