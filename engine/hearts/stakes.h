/* What the score of a deal is worth to a seat that wants to win the match. */
#pragma once

#include "engine/hearts/rules.h"

/*
 * A seat's points, but with a moon at its worth against the other three, which is the same whether
 * it adds or subtracts.
 */
double hearts_deal_cost(const struct hearts_score *score, const struct hearts_rules *rules,
                        unsigned seat);

/* True if this deal could end the match. */
bool hearts_match_may_end(const struct hearts_rules *rules, const int scores[HEARTS_SEATS]);

struct hearts_worth {
    double cost;       /* in points; once the match may end, it is mostly the chance of losing */
    double win_chance; /* 0 until then; exact if the deal ends the match, else modelled */
};

/* For seat 0, with `scores` from before the deal. */
struct hearts_worth hearts_worth_of(const struct hearts_rules *rules,
                                    const int scores[HEARTS_SEATS],
                                    const struct hearts_score *score);
