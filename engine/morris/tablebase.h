/*
 * Endgame tables: the result under perfect play, and the plies to the end, of every position with
 * no stone in hand and few on the board. They ignore the two draw rules.
 */
#pragma once

#include "engine/morris/position.h"

enum { MORRIS_TABLEBASE_MAX_STONES = 9 };

/*
 * A complete set: each pair of counts from 3 v 3 to `stones` v `stones`, so a move from a covered
 * position ends the game or leads to a covered one. A set never changes. Larger tables come as a
 * new set and the old one stays valid, so a search that keeps its pointer sees one set throughout.
 */
struct morris_tablebase {
    bool flying; /* the one rule that matters once the hands are empty */
    unsigned stones;
    const struct tablebase_index *index;
    /* By the stones of the side to move, then of the other. */
    const struct tablebase_table
        *tables[MORRIS_TABLEBASE_MAX_STONES + 1][MORRIS_TABLEBASE_MAX_STONES + 1];
};

/* For the side to move. A win takes an odd number of plies, a loss an even one, a draw 0. */
struct morris_verdict {
    int result; /* 1 for a win, 0 for a draw, -1 for a loss */
    unsigned plies;
};

/* The most stones a side that the set covers under these rules: 0 for NULL, or for other rules. */
static inline unsigned morris_tablebase_stones(const struct morris_tablebase *tablebase,
                                               const struct morris_rules *rules)
{
    return tablebase && tablebase->flying == rules->flying ? tablebase->stones : 0;
}

/* `stones` is from morris_tablebase_stones(). A side with two stones is not covered: it has lost.
 */
static ALWAYS_INLINE bool morris_tablebase_covers(unsigned stones, struct morris_position position)
{
    if (position.own_hand || position.other_hand)
        return false;
    unsigned own = (unsigned)morris_count(position.own);
    unsigned other = (unsigned)morris_count(position.other);
    return MAX_OF(own, other) <= stones && MIN_OF(own, other) >= MORRIS_MIN_STONES;
}

/* The position must be covered. It takes no lock, and one read of a table. Any thread. */
struct morris_verdict morris_tablebase_probe(const struct morris_tablebase *tablebase,
                                             struct morris_position position);
