/* The `search` strategy; callers go through advice.h. */
#pragma once

#include "engine/big2/advice.h"

struct big2_advice big2_search_play(const struct big2_position *position,
                                    const struct big2_question *question);
struct big2_advice big2_search_exchange(const struct big2_rules *rules, big2_cards hand,
                                        const struct big2_question *question);
