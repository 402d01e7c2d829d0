/*
 * Reads a reason as a learner would, so that a test can hold each claim against the position. In a
 * pattern @ stands for cards, # for a number, ~ for a word, and $ for a plural's optional s.
 */
#pragma once

#include "engine/cards/cards.h"
#include "tests/unit/support/test.h"

enum { CLAIM_CAPTURES = 4, CLAIM_PATTERNS = 96, CLAIM_TEXT = 400 };

/* Start it as {0}. */
struct reading {
    char text[CLAIM_TEXT];
    bool understood[CLAIM_TEXT];
    /* Of the last pattern that was found. */
    card_set cards[CLAIM_CAPTURES];
    double numbers[CLAIM_CAPTURES];
    char word[16];

    struct claim_use {
        const char *pattern;
        unsigned count;
    } uses[CLAIM_PATTERNS];
};

void reading_begin(struct reading *reading, const char *reason);
bool reading_finds(struct reading *reading, const char *pattern);
/* Fails if the reason names a card or a number outside every pattern that was found. */
void reading_end(const struct reading *reading);
/* Fails if some pattern was in no reason. */
void reading_assert_all_seen(const struct reading *reading);
void reading_assert(const struct reading *reading, bool holds, const char *pattern);

/* If the reason says `pattern`, then `truth` must hold. */
#define CLAIM(reading, pattern, truth)                                                             \
    reading_assert(reading, !reading_finds(reading, pattern) || (truth), pattern)
