#include "engine/path/route.h"

#include <math.h>

void route_finish(struct path_route *route)
{
    for (size_t i = 0, count = route->count; i < count / 2; i++) {
        struct leg kept = route->legs[i];
        route->legs[i] = route->legs[count - 1 - i];
        route->legs[count - 1 - i] = kept;
    }
}

uint64_t leg_cell_costs(const struct path_grid *grid, struct path_point from, struct leg leg)
{
    if (!grid->costs)
        return (uint64_t)grid->min_cost * leg.steps;
    const cell_cost *cost = &grid->costs[path_grid_index(grid, from)];
    int offset = path_dy[leg.direction] * grid->width + path_dx[leg.direction];
    uint64_t sum = 0;
    for (int step = 1; step <= leg.steps; step++)
        sum += cost[step * offset];
    return sum;
}

double route_cost(const struct path_route *route, const struct path_grid *grid)
{
    uint64_t all = 0, diagonal = 0;
    struct path_point at = route->start;
    for (size_t i = 0; i < route->count; i++) {
        struct leg leg = route->legs[i];
        uint64_t sum = (uint64_t)grid->min_cost * leg.steps;
        if (grid->costs) {
            sum = leg_cell_costs(grid, at, leg);
            at = leg_end(at, leg);
        }
        all += sum;
        diagonal += sum * is_diagonal(leg.direction);
    }
    return ((double)(all - diagonal) + (double)diagonal * M_SQRT2) / PATH_COST_ONE;
}

void route_turns(const struct path_route *route, struct cell_list *turns)
{
    struct path_point at = route->start;
    cell_list_reserve(turns, route->count + 1);
    turns->count = route->count + 1;
    turns->points[0] = at;
    for (size_t i = 0; i < route->count; i++)
        turns->points[i + 1] = at = leg_end(at, route->legs[i]);
}

typedef int16_t four_points __attribute__((vector_size(4 * sizeof(struct path_point))));

#define REPEATED(x, y)                                                                             \
    {                                                                                              \
        x, y, x, y, x, y, x, y                                                                     \
    }

static const four_points steps_toward[PATH_DIRECTIONS] = {
    REPEATED(1, 0), REPEATED(-1, 0), REPEATED(0, 1),  REPEATED(0, -1),
    REPEATED(1, 1), REPEATED(-1, 1), REPEATED(1, -1), REPEATED(-1, -1)};

/* Cells are written in whole blocks, and the next leg overwrites what lies past the end of one. */
void route_cells(const struct path_route *route, struct cell_list *cells)
{
    enum { BLOCK = 16 };
    const four_points first_four = {1, 1, 2, 2, 3, 3, 4, 4};
    size_t count = 1;
    for (size_t i = 0; i < route->count; i++)
        count += route->legs[i].steps;
    cell_list_reserve(cells, count + BLOCK);
    cells->count = count;

    struct path_point *out = cells->points;
    four_points from = REPEATED(route->start.x, route->start.y);
    *out++ = route->start;
    for (size_t i = 0; i < route->count; i++) {
        struct leg leg = route->legs[i];
        four_points step = steps_toward[leg.direction], next = from + step * first_four;
        for (int written = 0; written < leg.steps; written += BLOCK) {
#pragma GCC unroll 4
            for (int part = 0; part < BLOCK; part += 4, next += step * 4)
                memcpy(out + written + part, &next, sizeof next);
        }
        out += leg.steps;
        from += step * (int16_t)leg.steps;
    }
}
