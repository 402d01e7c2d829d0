/* One sentence about this position, for a learner, on why the advice is what it is. */
#pragma once

#include "engine/big2/advice.h"

/* The caller frees the string. */
char *big2_explain_play(const struct big2_position *position, enum big2_strategy strategy,
                        const struct big2_advice *advice);
char *big2_explain_exchange(const struct big2_rules *rules, big2_cards hand,
                            enum big2_strategy strategy, const struct big2_advice *advice);
