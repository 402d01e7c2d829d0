/* What the player on turn knows, checked and built from a history or a snapshot. They are seat 0.
 */
#pragma once

#include "engine/big2/table.h"

/* Every card played singly, and three passes after each. */
enum { BIG2_MAX_TURNS = DECK_SIZE * BIG2_MAX_PLAYERS };

/* Every turn from the opener's; an empty set is a pass. */
struct big2_history {
    uint64_t count;
    big2_cards turns[BIG2_MAX_TURNS];
};

struct big2_position {
    struct big2_rules rules;
    struct big2_table table; /* if it is `over`, nothing else here is meaningful */
    big2_cards hand;
    big2_cards known[BIG2_MAX_PLAYERS]; /* cards that another seat is sure to hold */

    bool has_history;
    struct big2_table start; /* the table before the history's first turn */
    struct big2_history history;
};

/* What a player says in either form. */
struct big2_claim {
    big2_cards hand;
    big2_cards passed; /* handed on in the exchange; may be empty */
    bool has_counts, has_discarded;
    big2_cards discarded[BIG2_MAX_PLAYERS]; /* the 3s that each seat laid down */
    uint8_t counts[BIG2_MAX_PLAYERS];       /* of seats 1 onward */
};

struct big2_snapshot {
    big2_cards top, played;
    unsigned top_by; /* 0 if unknown */
    unsigned passed_seats;
    bool opening, twos_low;
};

/* Why input is impossible. `index` is of an item of the field, or -1. */
struct big2_fault {
    const char *field;
    int index;
    struct complaint complaint;
};

/* Sets the place of a fault, and returns its complaint to be filled. */
struct complaint *big2_fault_at(struct big2_fault *fault, const char *field, int index);

/*
 * Under `discard_threes` a history does not show who laid down how many. Without
 * `claim->discarded`, the most even split that fits the history and the counts is taken.
 */
bool big2_position_from_history(const struct big2_rules *rules, const struct big2_claim *claim,
                                const struct big2_history *history, struct big2_position *position,
                                struct big2_fault *fault);
bool big2_position_from_snapshot(const struct big2_rules *rules, const struct big2_claim *claim,
                                 const struct big2_snapshot *snapshot,
                                 struct big2_position *position, struct big2_fault *fault);

/* For both builders: the checks on a claim alone, and those on the position that they built. */
bool big2_check_claim(const struct big2_rules *rules, const struct big2_claim *claim,
                      struct big2_fault *fault);
bool big2_settle_unseen(struct big2_position *position, big2_cards passed, const char *field,
                        struct big2_fault *fault);
/* The highest that the lowest card dealt can be, as a set: all above it could fill the hands. */
big2_cards big2_highest_opening_card(const struct big2_rules *rules);

/* Deals the unseen cards evenly among the ways that fit the counts and the exchange. */
struct big2_world big2_position_deal(const struct big2_position *position, struct rng *rng);
