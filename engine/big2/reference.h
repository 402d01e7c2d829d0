/* The reference strategies, after Rafi. Each moves for the seat on turn, which holds `hand`. */
#pragma once

#include "engine/big2/table.h"

struct big2_play big2_greedy(const struct big2_rules *rules, const struct big2_table *table,
                             big2_cards hand);
struct big2_play big2_greedy_split(const struct big2_rules *rules, const struct big2_table *table,
                                   big2_cards hand);
struct big2_play big2_random(const struct big2_rules *rules, const struct big2_table *table,
                             big2_cards hand, struct rng *rng);

/* The cards that both greedy strategies hand on: those of the smallest and weakest groups. */
big2_cards big2_greedy_exchange(const struct big2_rules *rules, big2_cards hand);
