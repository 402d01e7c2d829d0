/* The sentence that tells a learner why. It states only what the position or the search shows. */
#pragma once

#include "engine/hearts/race.h"
#include "engine/hearts/reference.h"

enum { HEARTS_REASON_SIZE = 400 };

void hearts_explain_rule(struct hearts_choice choice, char reason[HEARTS_REASON_SIZE]);

/* `chosen` is one of `race`, whose first move is the best. */
void hearts_explain_search(const struct hearts_position *position, const struct hearts_race *race,
                           const struct hearts_move *chosen, char reason[HEARTS_REASON_SIZE]);
