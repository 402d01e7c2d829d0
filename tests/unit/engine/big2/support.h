#pragma once

#include "engine/big2/game.h"
#include "tests/unit/support/test.h"

/* "3D 3S" in the rules' order of cards. */
big2_cards big2_cards_of(const struct big2_rules *rules, const char *text);
struct big2_play big2_play_of(const struct big2_rules *rules, const char *text);

/* Any playable mix of house rules and players. */
struct big2_rules big2_any_rules(struct rng *rng);

/* Plays a deal between `options` for each seat. */
struct big2_state big2_play_deal(const struct big2_rules *rules, const struct big2_options *options,
                                 uint64_t seed);
