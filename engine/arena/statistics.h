/* A running mean and variance (Welford's method). Start it as {0}. */
#pragma once

#include <stdint.h>

struct tally {
    uint64_t count;
    double mean;
    double squared_deviations;
    double min, max;
};

void tally_add(struct tally *tally, double value);

/* Each of these is NaN with fewer than two values. */
double tally_deviation(const struct tally *tally);
double tally_standard_error(const struct tally *tally);
/* Half the width of the mean's 95% confidence interval, by Student's t. */
double tally_margin95(const struct tally *tally);
