/* A path as its corners: between one point and the next it runs in one of the eight directions. */
#pragma once

#include "engine/path/moves.h"

/* Start it as {0}, and free `points`. */
struct path_route {
    struct path_point *points;
    size_t count, capacity;
};

static inline int sign_of(int number)
{
    return (number > 0) - (number < 0);
}

static inline void route_reserve(struct path_route *route, size_t count)
{
    if (count > route->capacity)
        route->points = alloc_grow(route->points, &route->capacity, count, sizeof *route->points);
}

/* Extends the route to `to`, by moving its last point if it goes on in the same direction. */
void route_extend(struct path_route *route, struct path_point to);
void route_reverse(struct path_route *route);

/* The cost in the caller's units, with a true square root of 2. */
double route_cost(const struct path_route *route, const struct path_grid *grid);

/* Replaces `cells` with every cell of the route. */
void route_cells(const struct path_route *route, struct path_route *cells);
