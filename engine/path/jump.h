/*
 * Jump points (Harabor and Grastien), under each diagonal rule, on a grid of one cost.
 *
 * Of all equally cheap paths it is enough to follow those that take their diagonal steps first, or
 * with four directions their vertical steps. Such a path is a chain of hops. A hop is a *sweep*
 * (diagonal, or vertical) and then a straight *scan*, either of which may be empty. It ends at a
 * jump point: a cell where a wall forces a turn that could not have been taken earlier.
 */
#pragma once

#include "engine/path/route.h"

/* 19601 / 13860 is the square root of 2 to nine digits, and a hop's length still fits 32 bits. */
enum { JUMP_STRAIGHT = 13860, JUMP_DIAGONAL = 19601 };

struct jump {
    struct path_point to;
    uint32_t arrival; /* the direction of the last step */
};

/* How many steps the sweep in each direction took; 0 for one that was not made. */
struct sweep_lengths {
    uint16_t steps[PATH_DIRECTIONS];
};

/* More than the hops that can leave any one cell. */
static inline size_t jumps_capacity(const struct path_grid *grid)
{
    return 4 * (size_t)MAX_OF(grid->width, grid->height) + 16;
}

/* The directions worth taking from a jump point that was reached in any of `arrivals`. */
direction_set jump_onward(const struct path_grid *grid, enum path_diagonal rule,
                          struct path_point at, direction_set arrivals);

/* Lists the hops that leave `from` in `directions`, which are legal moves. Returns how many. */
size_t jumps_from(const struct path_grid *grid, enum path_diagonal rule, struct path_point from,
                  direction_set directions, struct jump *jumps, struct sweep_lengths *sweeps);

/* The length of a hop, which is also the least that any path between the two cells can have. */
static inline uint32_t jump_distance(enum path_diagonal rule, struct path_point from,
                                     struct path_point to)
{
    uint32_t dx = (uint32_t)abs(to.x - from.x), dy = (uint32_t)abs(to.y - from.y);
    uint32_t saving = rule == DIAGONAL_NEVER ? 0 : 2 * JUMP_STRAIGHT - JUMP_DIAGONAL;
    return (dx + dy) * JUMP_STRAIGHT - MIN_OF(dx, dy) * saving;
}

/* A goal is no jump point: a hop ends there if its sweep meets the goal's free row or column. */
struct jump_goal {
    struct path_point at;
    int west, east, north, south; /* how far the free cells reach, as coordinates */
};

struct jump_goal jump_goal_at(const struct path_grid *grid, struct path_point at);

/* Where the hop between two cells turns from its sweep to its scan. */
static inline struct path_point jump_elbow(enum path_diagonal rule, struct path_point from,
                                           struct path_point to)
{
    if (rule == DIAGONAL_NEVER)
        return path_point_at(from.x, to.y);
    int dx = to.x - from.x, dy = to.y - from.y, steps = MIN_OF(abs(dx), abs(dy));
    return path_point_at(from.x + (dx < 0 ? -steps : steps), from.y + (dy < 0 ? -steps : steps));
}

static inline bool jump_reaches_goal(enum path_diagonal rule, struct path_point from,
                                     const struct sweep_lengths *sweeps,
                                     const struct jump_goal *goal)
{
    struct path_point elbow = jump_elbow(rule, from, goal->at);
    bool north = goal->at.y < from.y;
    enum path_direction sweep = rule == DIAGONAL_NEVER
                                    ? (enum path_direction)(PATH_SOUTH + north)
                                    : diagonal_toward(goal->at.x < from.x, north);
    /* The elbow is in the goal's row or column, so the box stands for the cross. */
    return (abs(elbow.y - from.y) <= sweeps->steps[sweep]) & (elbow.x >= goal->west) &
           (elbow.x <= goal->east) & (elbow.y >= goal->north) & (elbow.y <= goal->south);
}
