/* The CPU that a match's decisions took. Start it as {0}. */
#pragma once

#include "engine/arena/statistics.h"

enum { TIMING_STEP_US = 50, TIMING_STEPS = 4000 };

struct timing {
    struct tally us;
    unsigned counts[TIMING_STEPS];
};

void timing_add(struct timing *timing, int64_t us);
/* One line, such as "CPU a card: …"; none if nothing was timed. */
void timing_print(const struct timing *timing, const char *what);
