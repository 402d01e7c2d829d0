/*
 * Proves endings won. The other seats act as one opponent who sees the asker's hand and may draw
 * any unseen cards, up to each seat's count. So a proof holds for every deal and every defence; and
 * when two seats are left and all cards are known, it is plain minimax.
 */
#pragma once

#include "engine/big2/position.h"
#include "engine/core/budget.h"

/* Whether a seat that holds `count` cards, all from `pool`, might beat the table. */
bool big2_might_beat(const struct big2_rules *rules, const struct big2_table *table,
                     big2_cards pool, unsigned count);

/*
 * Looks for a move after which seat 0 is sure to be the next out, trying `favourites` first. False
 * if there is none, or none within `nodes` and the budget.
 */
bool big2_prove_win(const struct big2_position *position, const big2_cards *favourites,
                    unsigned favourite_count, uint64_t nodes, struct budget *budget,
                    big2_cards *move);
