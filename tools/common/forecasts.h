/* A player's forecasts held against the results, in bands of equal width. */
#pragma once

enum { FORECAST_BANDS = 5 };

/* Start it as {TOP}. */
struct forecasts {
    double top; /* where the last band ends; the first begins at 0 */
    struct forecast_band {
        double count, forecast, result; /* sums */
    } bands[FORECAST_BANDS];
};

/* The forecasts of one seat that wait for its game to end. Start it as {0}. */
struct open_forecasts {
    unsigned counts[FORECAST_BANDS];
};

void forecasts_add(struct forecasts *forecasts, struct open_forecasts *open, double forecast);
void forecasts_settle(struct forecasts *forecasts, struct open_forecasts *open, double result);
/* A line for each band that was used. */
void forecasts_print(const struct forecasts *forecasts, const char *what);
