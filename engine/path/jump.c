#include "engine/path/jump.h"

#include "engine/path/scan.h"

static ALWAYS_INLINE struct jump *sweep(const struct path_grid *grid, enum path_diagonal rule,
                                        struct path_point from, enum path_direction direction,
                                        struct jump *jump, struct sweep_lengths *sweeps)
{
    const int dx = path_dx[direction], dy = path_dy[direction];
    int x = from.x, y = from.y;
    do {
        x += dx;
        y += dy;
        if (sweep_must_turn(grid, rule, x, y, dx, dy)) {
            *jump++ = (struct jump){path_point_at(x, y), direction};
            break;
        }
        jump = scan(grid, rule, x, y, scan_of_sweep(direction, 0), jump);
        jump = scan(grid, rule, x, y, scan_of_sweep(direction, 1), jump);
    } while (dx ? may_step(grid, rule, x, y, dx, dy) : is_free(grid, x, y + dy));
    sweeps->steps[direction % SWEEP_KINDS] = (uint16_t)abs(y - from.y);
    return jump;
}

/* Inlined with a constant rule and direction, each of which then gets a loop of its own. */
static ALWAYS_INLINE size_t jumps_under(const struct path_grid *shared_grid,
                                        enum path_diagonal rule, struct path_point from,
                                        direction_set directions, struct jump *jumps,
                                        struct sweep_lengths *sweeps)
{
    const struct path_grid grid = *shared_grid; /* a copy that no store can alias */
    struct jump *next = jumps;
#pragma GCC unroll 8
    for (int direction = 0; direction < direction_count(rule); direction++) {
        if (!(directions >> direction & 1))
            continue;
        next = direction < first_sweep(rule) ? scan(&grid, rule, from.x, from.y, direction, next)
                                             : sweep(&grid, rule, from, direction, next, sweeps);
    }
    return (size_t)(next - jumps);
}

size_t jumps_from(const struct path_grid *grid, enum path_diagonal rule, struct path_point from,
                  direction_set directions, struct jump *jumps, struct sweep_lengths *sweeps)
{
    switch (rule) {
    case DIAGONAL_NEVER:
        return jumps_under(grid, DIAGONAL_NEVER, from, directions, jumps, sweeps);
    case DIAGONAL_NO_CORNERS:
        return jumps_under(grid, DIAGONAL_NO_CORNERS, from, directions, jumps, sweeps);
    case DIAGONAL_ONE_CORNER:
        return jumps_under(grid, DIAGONAL_ONE_CORNER, from, directions, jumps, sweeps);
    default:
        return jumps_under(grid, DIAGONAL_ALWAYS, from, directions, jumps, sweeps);
    }
}

enum {
    E = 1 << PATH_EAST,
    W = 1 << PATH_WEST,
    S = 1 << PATH_SOUTH,
    N = 1 << PATH_NORTH,
    SE = 1 << PATH_SOUTH_EAST,
    SW = 1 << PATH_SOUTH_WEST,
    NE = 1 << PATH_NORTH_EAST,
    NW = 1 << PATH_NORTH_WEST,
};

/* After a step in some direction: the ways on, and those that a wall on either side adds. */
struct turns {
    uint8_t natural;
    struct {
        uint8_t wall, forced;
    } sides[2];
};

static const struct turns turns_past_corners[PATH_DIRECTIONS] = {
    [PATH_EAST] = {E, {{NW, N | NE}, {SW, S | SE}}},
    [PATH_WEST] = {W, {{NE, N | NW}, {SE, S | SW}}},
    [PATH_SOUTH] = {S, {{NE, E | SE}, {NW, W | SW}}},
    [PATH_NORTH] = {N, {{SE, E | NE}, {SW, W | NW}}},
    [PATH_SOUTH_EAST] = {S | E | SE},
    [PATH_SOUTH_WEST] = {S | W | SW},
    [PATH_NORTH_EAST] = {N | E | NE},
    [PATH_NORTH_WEST] = {N | W | NW},
};

static const struct turns turns_without_diagonals[PATH_DIRECTIONS] = {
    [PATH_EAST] = {E, {{NW, N}, {SW, S}}},
    [PATH_WEST] = {W, {{NE, N}, {SE, S}}},
    [PATH_SOUTH] = {S | E | W},
    [PATH_NORTH] = {N | E | W},
};

static const struct turns turns_cutting_corners[PATH_DIRECTIONS] = {
    [PATH_EAST] = {E, {{N, NE}, {S, SE}}},
    [PATH_WEST] = {W, {{N, NW}, {S, SW}}},
    [PATH_SOUTH] = {S, {{E, SE}, {W, SW}}},
    [PATH_NORTH] = {N, {{E, NE}, {W, NW}}},
    [PATH_SOUTH_EAST] = {S | E | SE, {{W, SW}, {N, NE}}},
    [PATH_SOUTH_WEST] = {S | W | SW, {{E, SE}, {N, NW}}},
    [PATH_NORTH_EAST] = {N | E | NE, {{W, NW}, {S, SE}}},
    [PATH_NORTH_WEST] = {N | W | NW, {{E, NE}, {S, SW}}},
};

static const struct turns *turns_under(enum path_diagonal rule)
{
    if (rule == DIAGONAL_NEVER)
        return turns_without_diagonals;
    return cuts_corners(rule) ? turns_cutting_corners : turns_past_corners;
}

direction_set jump_arrivals(enum path_diagonal rule, direction_set free_cells)
{
    direction_set moves = path_moves_among(free_cells, rule), arrivals = 0;
    for (; moves; moves &= moves - 1) {
        enum path_direction back = first_direction(moves);
        enum path_direction arrival = back ^ (is_diagonal(back) ? 3 : 1);
        if (jump_onward(rule, free_cells, 1U << arrival) & ~turns_under(rule)[arrival].natural)
            arrivals |= 1U << arrival;
    }
    return arrivals;
}

direction_set jump_onward(enum path_diagonal rule, direction_set free_cells, direction_set arrivals)
{
    direction_set onward = 0;
    for (; arrivals; arrivals &= arrivals - 1) {
        const struct turns *turns = &turns_under(rule)[first_direction(arrivals)];
        onward |= turns->natural;
        for (int side = 0; side < 2; side++)
            onward |= turns->sides[side].forced * !(free_cells & turns->sides[side].wall);
    }
    return onward & path_moves_among(free_cells, rule);
}

struct jump_goal jump_goal_at(const struct path_grid *grid, struct path_point at)
{
    const uint8_t *row = bit_plane_line(&grid->rows, at.y);
    const uint8_t *column = bit_plane_line(&grid->columns, at.x);
    return (struct jump_goal){at, free_until(row, at.x, -1), free_until(row, at.x, 1),
                              free_until(column, at.y, -1), free_until(column, at.y, 1)};
}
