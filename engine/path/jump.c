/* Scans read 56 cells of three neighbouring lines at a time, from the rows or the columns. */
#include "engine/path/jump.h"

enum { SCAN_BYTES = 7 };

static ALWAYS_INLINE bool cuts_corners(enum path_diagonal rule)
{
    return rule == DIAGONAL_ONE_CORNER || rule == DIAGONAL_ALWAYS;
}

/* Each bit becomes that of the next cell in the direction `sign`. */
static ALWAYS_INLINE uint64_t next_cells(uint64_t cells, int sign)
{
    return sign > 0 ? cells >> 1 : cells << 1;
}

/*
 * Where a scan must stop: at a wall, or where a wall beside it ends. A path that may cut the corner
 * turns from the last cell beside that wall, any other from the first cell past it.
 */
static ALWAYS_INLINE uint64_t stops_in(const uint8_t *bytes, ptrdiff_t stride, int sign,
                                       enum path_diagonal rule)
{
    uint64_t line = load_bits(bytes);
    uint64_t left = load_bits(bytes - stride), right = load_bits(bytes + stride);
    if (!cuts_corners(rule))
        return ~line | (left & ~next_cells(left, -sign)) | (right & ~next_cells(right, -sign));
    uint64_t turns = (~left & next_cells(left, sign)) | (~right & next_cells(right, sign));
    return ~line | (rule == DIAGONAL_ONE_CORNER ? turns & next_cells(line, sign) : turns);
}

/* The position of the first stop past `from`. Windows overlap, as their end bits lack a neighbour.
 */
static ALWAYS_INLINE int scan_line(const uint8_t *line, ptrdiff_t stride, int from, int sign,
                                   enum path_diagonal rule)
{
    const uint64_t all_but_first = sign > 0 ? UINT64_MAX << 1 : UINT64_MAX >> 1;
    int byte = (from >> 3) - (sign > 0 ? 0 : SCAN_BYTES);
    uint64_t ahead = sign > 0 ? all_but_first << (from & 7) : all_but_first >> (~from & 7);
    for (;; byte += sign * SCAN_BYTES, ahead = all_but_first) {
        uint64_t stops = stops_in(line + byte, stride, sign, rule) & ahead;
        if (stops)
            return byte * 8 + (sign > 0 ? __builtin_ctzll(stops) : 63 - __builtin_clzll(stops));
    }
}

/* Writes the stop in any case, and keeps it unless it is a wall: that cannot be predicted. */
static ALWAYS_INLINE struct jump *scan(const struct path_grid *grid, enum path_diagonal rule, int x,
                                       int y, enum path_direction direction, struct jump *jump)
{
    bool along_row = path_dx[direction] != 0;
    const struct bit_plane *plane = along_row ? &grid->rows : &grid->columns;
    const uint8_t *line = bit_plane_line(plane, along_row ? y : x);
    int sign = path_dx[direction] + path_dy[direction];
    int stop = scan_line(line, plane->stride, along_row ? x : y, sign, rule);
    *jump = (struct jump){along_row ? path_point_at(stop, y) : path_point_at(x, stop), direction};
    return jump + bit_is_set(line, stop);
}

static ALWAYS_INLINE bool is_free(const struct path_grid *grid, int x, int y)
{
    return bit_is_set(bit_plane_line(&grid->rows, y), x);
}

static ALWAYS_INLINE bool may_step(const struct path_grid *grid, enum path_diagonal rule, int x,
                                   int y, int dx, int dy)
{
    unsigned free_sides = is_free(grid, x + dx, y) + is_free(grid, x, y + dy);
    unsigned needed = rule == DIAGONAL_NO_CORNERS ? 2 : rule == DIAGONAL_ONE_CORNER;
    return is_free(grid, x + dx, y + dy) & (free_sides >= needed);
}

/* Having cut a corner, a sweep may have to turn round it. */
static ALWAYS_INLINE bool sweep_must_turn(const struct path_grid *grid, enum path_diagonal rule,
                                          int x, int y, int dx, int dy)
{
    return cuts_corners(rule) &&
           ((!is_free(grid, x - dx, y) && may_step(grid, rule, x, y, -dx, dy)) ||
            (!is_free(grid, x, y - dy) && may_step(grid, rule, x, y, dx, -dy)));
}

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
        jump = scan(grid, rule, x, y, dx < 0 ? PATH_WEST : PATH_EAST, jump);
        jump = scan(grid, rule, x, y, !dx ? PATH_WEST : dy < 0 ? PATH_NORTH : PATH_SOUTH, jump);
    } while (dx ? may_step(grid, rule, x, y, dx, dy) : is_free(grid, x, y + dy));
    sweeps->steps[direction] = (uint16_t)abs(y - from.y);
    return jump;
}

/* Inlined with a constant rule and direction, each of which then gets a loop of its own. */
static ALWAYS_INLINE size_t jumps_under(const struct path_grid *shared_grid,
                                        enum path_diagonal rule, struct path_point from,
                                        direction_set directions, struct jump *jumps,
                                        struct sweep_lengths *sweeps)
{
    const struct path_grid grid = *shared_grid; /* a copy that no store can alias */
    const int direction_count = rule == DIAGONAL_NEVER ? PATH_SOUTH_EAST : PATH_DIRECTIONS;
    const int first_sweep = rule == DIAGONAL_NEVER ? PATH_SOUTH : PATH_SOUTH_EAST;
    struct jump *next = jumps;
    *sweeps = (struct sweep_lengths){0};
#pragma GCC unroll 8
    for (int direction = 0; direction < direction_count; direction++) {
        if (!(directions >> direction & 1))
            continue;
        next = direction < first_sweep ? scan(&grid, rule, from.x, from.y, direction, next)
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

direction_set jump_onward(const struct path_grid *grid, enum path_diagonal rule,
                          struct path_point at, direction_set arrivals)
{
    direction_set free_cells = path_free_neighbours(grid, at), onward = 0;
    const struct turns *table = cuts_corners(rule) ? turns_cutting_corners : turns_past_corners;
    for (; arrivals; arrivals &= arrivals - 1) {
        const struct turns *turns = &table[first_direction(arrivals)];
        onward |= turns->natural;
        for (int side = 0; side < 2; side++)
            onward |= turns->sides[side].forced * !(free_cells & turns->sides[side].wall);
    }
    return onward & path_moves_among(free_cells, rule);
}

/* The last free position, going from `from` in the direction `sign`. */
static ALWAYS_INLINE int free_until(const uint8_t *line, int from, int sign)
{
    /* With a stride of 0 the line is its own neighbour, so nothing but a wall comes first. */
    return scan_line(line, 0, from, sign, DIAGONAL_NO_CORNERS) - sign;
}

struct jump_goal jump_goal_at(const struct path_grid *grid, struct path_point at)
{
    const uint8_t *row = bit_plane_line(&grid->rows, at.y);
    const uint8_t *column = bit_plane_line(&grid->columns, at.x);
    return (struct jump_goal){at, free_until(row, at.x, -1), free_until(row, at.x, 1),
                              free_until(column, at.y, -1), free_until(column, at.y, 1)};
}
