#include "engine/path/nearest.h"

#include <math.h>

enum { RUNS_BETWEEN_POLLS = 1 << 15 };

struct nearest {
    const struct regions *regions;
    uint32_t region, squared_distance;
    struct cell_list *cells;
    size_t runs_seen;
};

static void search_row(struct nearest *nearest, struct path_point target, int y)
{
    const struct regions *regions = nearest->regions;
    struct cell_list *cells = nearest->cells;
    if (y < 0 || y >= regions->height)
        return;
    int reach = (int)sqrt(nearest->squared_distance);
    const struct region_run *end = regions->runs + regions->row_starts[y + 1];
    nearest->runs_seen++;
    for (const struct region_run *next = run_at_or_before(regions, target.x - reach, y);
         next < end && next->first_x <= target.x + reach; next++, nearest->runs_seen++) {
        struct region_run run = *next;
        int x = MAX_OF(run.first_x, MIN_OF(target.x, run.last_x));
        int dx = x - target.x, dy = y - target.y;
        uint32_t squared = (uint32_t)(dx * dx + dy * dy);
        if (squared > nearest->squared_distance ||
            (run.region != nearest->region && nearest->region != ANY_REGION))
            continue;
        if (squared < nearest->squared_distance)
            cells->count = 0;
        nearest->squared_distance = squared;
        cell_list_add(cells, path_point_at(x, y));
    }
}

bool nearest_cells(const struct regions *regions, uint32_t region, const struct path_point *targets,
                   size_t target_count, struct budget *budget, struct cell_list *cells,
                   uint32_t *squared_distance)
{
    struct nearest nearest = {regions, region, NOTHING_NEAR, cells};
    cells->count = 0;
    for (const struct path_point *target = targets; target < targets + target_count; target++) {
        for (int dy = 0; dy < regions->height && (uint32_t)(dy * dy) <= nearest.squared_distance;
             dy++) {
            search_row(&nearest, *target, target->y - dy);
            if (dy)
                search_row(&nearest, *target, target->y + dy);
            if (nearest.runs_seen < RUNS_BETWEEN_POLLS)
                continue;
            if (budget_expired(budget))
                return false;
            nearest.runs_seen = 0;
        }
    }
    *squared_distance = nearest.squared_distance;
    return true;
}
