#include "tools/common/forecasts.h"

#include <math.h>
#include <stdio.h>

void forecasts_add(struct forecasts *forecasts, struct open_forecasts *open, double forecast)
{
    double place = forecast / forecasts->top * FORECAST_BANDS;
    unsigned band = (unsigned)fmax(0, fmin(place, FORECAST_BANDS - 1));
    forecasts->bands[band].count++;
    forecasts->bands[band].forecast += forecast;
    open->counts[band]++;
}

void forecasts_settle(struct forecasts *forecasts, struct open_forecasts *open, double result)
{
    for (unsigned band = 0; band < FORECAST_BANDS; band++)
        forecasts->bands[band].result += result * open->counts[band];
    *open = (struct open_forecasts){0};
}

void forecasts_print(const struct forecasts *forecasts, const char *what)
{
    for (unsigned i = 0; i < FORECAST_BANDS; i++) {
        const struct forecast_band *band = &forecasts->bands[i];
        if (band->count > 0)
            printf("  %s: %.0f forecasts of %.3f came to %.3f\n", what, band->count,
                   band->forecast / band->count, band->result / band->count);
    }
}
