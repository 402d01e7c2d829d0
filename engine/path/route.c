#include "engine/path/route.h"

#include <math.h>

/* One straight or diagonal stretch. */
struct leg {
    int dx, dy, steps;
};

static inline struct leg leg_between(struct path_point from, struct path_point to)
{
    int dx = to.x - from.x, dy = to.y - from.y;
    return (struct leg){sign_of(dx), sign_of(dy), MAX_OF(abs(dx), abs(dy))};
}

void route_extend(struct path_route *route, struct path_point to)
{
    if (route->count && path_same_point(route->points[route->count - 1], to))
        return;
    if (route->count >= 2) {
        const struct path_point *last = &route->points[route->count - 1];
        struct leg before = leg_between(last[-1], *last), after = leg_between(*last, to);
        route->count -= before.dx == after.dx && before.dy == after.dy;
    }
    route_reserve(route, route->count + 1);
    route->points[route->count++] = to;
}

void route_reverse(struct path_route *route)
{
    for (size_t i = 0; i < route->count / 2; i++) {
        struct path_point kept = route->points[i];
        route->points[i] = route->points[route->count - 1 - i];
        route->points[route->count - 1 - i] = kept;
    }
}

static uint64_t entered_costs(const struct path_grid *grid, struct path_point from, struct leg leg)
{
    if (!grid->costs)
        return (uint64_t)grid->min_cost * (uint64_t)leg.steps;
    const cell_cost *cost = &grid->costs[path_grid_index(grid, from)];
    uint64_t sum = 0;
    for (int step = 1; step <= leg.steps; step++)
        sum += cost[step * (leg.dy * grid->width + leg.dx)];
    return sum;
}

double route_cost(const struct path_route *route, const struct path_grid *grid)
{
    uint64_t straight = 0, diagonal = 0;
    for (size_t i = 1; i < route->count; i++) {
        struct leg leg = leg_between(route->points[i - 1], route->points[i]);
        uint64_t sum = entered_costs(grid, route->points[i - 1], leg);
        uint64_t if_diagonal = -(uint64_t)(leg.dx & leg.dy & 1);
        diagonal += sum & if_diagonal;
        straight += sum & ~if_diagonal;
    }
    return ((double)straight + (double)diagonal * M_SQRT2) / PATH_COST_ONE;
}

void route_cells(const struct path_route *route, struct path_route *cells)
{
    size_t count = 0;
    for (size_t i = 1; i < route->count; i++) {
        struct path_point from = route->points[i - 1];
        struct leg leg = leg_between(from, route->points[i]);
        route_reserve(cells, count + (size_t)leg.steps);
        for (int step = 0; step < leg.steps; step++)
            cells->points[count++] = path_point_at(from.x + step * leg.dx, from.y + step * leg.dy);
    }
    route_reserve(cells, count + 1);
    cells->points[count] = route->points[route->count - 1];
    cells->count = count + 1;
}
