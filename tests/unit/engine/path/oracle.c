#include "tests/unit/engine/path/oracle.h"

#include <math.h>

#include "tests/unit/support/test.h"

static int between(struct rng *rng, int least, int most)
{
    return least + (int)rng_below(rng, (uint32_t)(most - least + 1));
}

static void paint(struct oracle_map *map, struct rng *rng, int most_width, int most_height,
                  double cost)
{
    struct path_point corner = oracle_random_point(map, rng);
    int right = corner.x + between(rng, 1, most_width);
    int bottom = corner.y + between(rng, 1, most_height);
    for (int y = corner.y; y < MIN_OF(bottom, map->height); y++)
        for (int x = corner.x; x < MIN_OF(right, map->width); x++)
            map->costs[y * map->width + x] = cost;
}

void oracle_random_map(struct oracle_map *map, struct rng *rng, bool weighted)
{
    static const double terrains[] = {1, 2, 3, 9, 0.5, 1.25, 1.001, 0.01, 1000};
    int outline = between(rng, 0, 5);
    map->width = outline == 0 ? between(rng, 60, 200) : between(rng, 1, outline == 1 ? 20 : 60);
    map->height = outline == 1 ? between(rng, 60, 200) : between(rng, 1, outline == 0 ? 20 : 60);
    int cells = map->width * map->height, terrain_count = between(rng, 2, COUNT_OF(terrains));
    double ground = terrains[between(rng, 0, terrain_count - 1)];
    for (int i = 0; i < cells; i++)
        map->costs[i] = ground;

    int patch = between(rng, 1, 8);
    for (int i = 0; weighted && i <= cells / (patch * patch); i++)
        paint(map, rng, patch, patch, terrains[between(rng, 0, terrain_count - 1)]);
    int style = between(rng, 0, 3);
    int walls = between(rng, 0, style == 0 ? cells * 6 / 10 : cells / (style == 1 ? 100 : 20));
    for (int i = 0; i < walls; i++) {
        if (style == 3)
            paint(map, rng, i % 2 ? 15 : 1, i % 2 ? 1 : 15, 0);
        else
            paint(map, rng, style == 2 ? 5 : 1, style == 2 ? 5 : 1, 0);
    }
}

struct path_point oracle_random_point(const struct oracle_map *map, struct rng *rng)
{
    int x = between(rng, 0, map->width - 1);
    return path_point_at(x, between(rng, 0, map->height - 1));
}

struct path_grid *oracle_grid(const struct oracle_map *map)
{
    struct path_grid *grid = path_grid_create(map->width, map->height);
    cell_cost row[PATH_MAX_SIDE];
    for (int y = 0; y < map->height; y++) {
        for (int x = 0; x < map->width; x++)
            row[x] = cell_cost_of(oracle_cost(map, x, y));
        path_grid_set_row(grid, y, row);
    }
    path_grid_finish(grid);
    return grid;
}

double oracle_cost(const struct oracle_map *map, int x, int y)
{
    bool inside = x >= 0 && y >= 0 && x < map->width && y < map->height;
    return inside ? map->costs[y * map->width + x] : 0;
}

/* 0 if the step is illegal. */
static double step_cost(const struct oracle_map *map, enum path_diagonal rule, int x, int y, int dx,
                        int dy)
{
    static const int sides_needed[] = {3, 2, 1, 0};
    double cost = oracle_cost(map, x + dx, y + dy);
    if (!dx || !dy)
        return dx || dy ? cost : 0;
    int free_sides = (oracle_cost(map, x + dx, y) > 0) + (oracle_cost(map, x, y + dy) > 0);
    return free_sides >= sides_needed[rule] ? cost * sqrt(2) : 0;
}

void oracle_distances(const struct oracle_map *map, enum path_diagonal rule,
                      struct path_point start, double *distances)
{
    int open[ORACLE_MAX_CELLS] = {start.y * map->width + start.x};
    for (int i = 0; i < map->width * map->height; i++)
        distances[i] = INFINITY;
    if (oracle_cost(map, start.x, start.y) == 0)
        return;
    distances[open[0]] = 0;
    for (int open_count = 1; open_count;) {
        int least = 0;
        for (int i = 1; i < open_count; i++)
            least = distances[open[i]] < distances[open[least]] ? i : least;
        int cell = open[least];
        open[least] = open[--open_count];
        for (int neighbour = 0; neighbour < 9; neighbour++) {
            int dx = neighbour % 3 - 1, dy = neighbour / 3 - 1, next = cell + dy * map->width + dx;
            double step = step_cost(map, rule, cell % map->width, cell / map->width, dx, dy);
            if (step == 0)
                continue;
            if (isinf(distances[next]))
                open[open_count++] = next;
            distances[next] = fmin(distances[next], distances[cell] + step);
        }
    }
}

double oracle_walk(const struct oracle_map *map, enum path_diagonal rule,
                   const struct path_point *points, size_t count)
{
    double cost = 0;
    for (size_t i = 1; i < count; i++) {
        int x = points[i - 1].x, y = points[i - 1].y, dx = points[i].x - x, dy = points[i].y - y;
        int steps = MAX_OF(abs(dx), abs(dy));
        require(steps > 0 && dx % steps == 0 && dy % steps == 0);
        for (int left = steps; left; left--, x += dx / steps, y += dy / steps) {
            double step = step_cost(map, rule, x, y, dx / steps, dy / steps);
            require(step > 0);
            cost += step;
        }
    }
    return cost;
}

struct path_grid *grid_of_rows(const char *const *rows)
{
    struct oracle_map map = {.width = (int)strlen(rows[0])};
    for (; rows[map.height]; map.height++) {
        for (int x = 0; x < map.width; x++) {
            char cell = rows[map.height][x];
            map.costs[map.height * map.width + x] = cell == '.' ? 1 : cell == '#' ? 0 : cell - '0';
        }
    }
    return oracle_grid(&map);
}

void assert_close(double actual, double expected)
{
    if (!(fabs(actual - expected) <= 1e-7 + 1e-9 * expected))
        fail_msg("%.9f is not %.9f", actual, expected);
}
