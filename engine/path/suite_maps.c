/* Each cell is a function of the seed and its place, so a map needs no memory to draw. */
#include "engine/path/suite_maps.h"

#include "engine/core/rng.h"

const char *const suite_map_names[] = {"open", "random", "rooms", "maze", "terrain", NULL};

static unsigned chance_at(uint64_t seed, int x, int y, unsigned bound)
{
    return (unsigned)(rng_derive_seed(seed, (uint64_t)y << 32 | (uint64_t)x) % bound);
}

/* Rooms of 15 by 15 cells, with one door in each wall. */
static bool is_room_wall(uint64_t seed, int x, int y)
{
    enum { PITCH = 16, WALL = PITCH - 1 };
    bool is_east = x % PITCH == WALL, is_south = y % PITCH == WALL;
    unsigned door = chance_at(seed + is_east, x / PITCH, y / PITCH, WALL);
    return (is_east || is_south) && (unsigned)(is_east ? y : x) % PITCH != door;
}

/* A binary-tree maze with corridors of 3: each chamber opens to the west or to the north. */
static bool is_maze_wall(uint64_t seed, int x, int y)
{
    enum { PITCH = 4 };
    bool is_west = x % PITCH == 0, is_north = y % PITCH == 0;
    if (is_west == is_north || !x || !y)
        return is_west || is_north;
    bool opens_west = y < PITCH || (x >= PITCH && chance_at(seed, x / PITCH, y / PITCH, 2));
    return is_west != opens_west;
}

static cell_cost cost_at(enum suite_map_kind kind, uint64_t seed, int x, int y)
{
    enum { PATCH_SIDE = 8, RANDOM_WALL_PERCENT = 25 };
    static const cell_cost patches[] = {1, 1, 1, 2, 3, 5, 9, PATH_WALL};
    if (kind == MAP_TERRAIN)
        return patches[chance_at(seed, x / PATCH_SIDE, y / PATCH_SIDE, COUNT_OF(patches))] *
               PATH_COST_ONE;
    bool is_wall = kind == MAP_RANDOM  ? chance_at(seed, x, y, 100) < RANDOM_WALL_PERCENT
                   : kind == MAP_ROOMS ? is_room_wall(seed, x, y)
                                       : kind == MAP_MAZE && is_maze_wall(seed, x, y);
    return is_wall ? PATH_WALL : PATH_COST_ONE;
}

struct path_grid *suite_map_generate(enum suite_map_kind kind, int side, uint64_t seed)
{
    struct path_grid *grid = path_grid_create(side, side);
    cell_cost row[PATH_MAX_SIDE];
    for (int y = 0; y < side; y++) {
        for (int x = 0; x < side; x++)
            row[x] = cost_at(kind, seed, x, y);
        path_grid_set_row(grid, y, row);
    }
    path_grid_finish(grid);
    return grid;
}
