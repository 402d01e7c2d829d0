#include "tools/common/timing.h"

#include <stdio.h>

#include "engine/core/base.h"

void timing_add(struct timing *timing, int64_t us)
{
    tally_add(&timing->us, (double)us);
    timing->counts[MIN_OF(us / TIMING_STEP_US, TIMING_STEPS - 1)]++;
}

void timing_print(const struct timing *timing, const char *what)
{
    unsigned step = 0;
    for (uint64_t seen = 0; step < TIMING_STEPS && seen * 100 < timing->us.count * 99; step++)
        seen += timing->counts[step];
    if (timing->us.count)
        printf("  CPU %s: mean %.2f ms, 99%% within %.2f, most %.2f\n", what,
               timing->us.mean / 1000, step * TIMING_STEP_US / 1000.0, timing->us.max / 1000);
}
