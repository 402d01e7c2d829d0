#include "engine/path/terrain_table.h"

#include "engine/path/landmarks.h"
#include "engine/path/table_memory.h"

static size_t lanes_for(const struct path_grid *grid)
{
    size_t cells = path_grid_cells(grid);
    return cells <= 1 << 19 ? TERRAIN_MAX_LANES : cells <= 1 << 21 ? 8 : 4;
}

size_t terrain_table_estimate(const struct path_grid *grid)
{
    return path_grid_cells(grid) * lanes_for(grid) * sizeof(int32_t);
}

static cell_cost common_divisor(cell_cost a, cell_cost b)
{
    while (b) {
        cell_cost rest = a % b;
        a = b;
        b = rest;
    }
    return a;
}

/*
 * The finest unit in which a long, winding path still fits a lane. If it can, it divides every
 * half step: estimates are then not rounded, and equal paths still tie.
 */
static path_cost choose_unit(const struct path_grid *grid)
{
    enum { WINDING = 16 };
    cell_cost divisor = grid->min_cost;
    uint64_t sum = 0, free_cells = 0;
    for (size_t cell = 0; cell < path_grid_cells(grid); cell++) {
        divisor = common_divisor(grid->costs[cell], divisor);
        sum += grid->costs[cell];
        free_cells += grid->costs[cell] != PATH_WALL;
    }
    path_cost mean_step = straight_step_cost((cell_cost)(sum / MAX_OF(free_cells, 1)));
    path_cost long_path = mean_step * (path_cost)(grid->width + grid->height) * WINDING;
    path_cost finest = long_path / LANDMARK_MAX_DISTANCE + 1,
              unit = straight_step_cost(divisor) / 2;
    while (unit % 2 == 0 && unit / 2 >= finest)
        unit /= 2;
    return MAX_OF(unit, finest);
}

bool terrain_table_build(struct terrain_table *table, const struct path_grid *grid,
                         enum path_diagonal rule, const struct regions *regions,
                         struct budget *budget)
{
    size_t bytes = terrain_table_estimate(grid), lane = 0;
    *table = (struct terrain_table){lanes_for(grid), choose_unit(grid), table_alloc(bytes), bytes};
    struct landmark_survey *survey = survey_create(grid, rule, regions, table->unit, budget);
    for (; lane < table->lanes && survey_next_round(survey); lane++) {
        int32_t *value = table->values + lane;
        for (int y = 0; y < grid->height; y++)
            for (int x = 0; x < grid->width; x++, value += table->lanes)
                *value = (int32_t)survey->distances[y * survey->stride + x];
    }
    survey_free(survey);
    return lane == table->lanes;
}

void terrain_add_goal(const struct terrain_table *table, const struct path_grid *grid,
                      struct path_point goal, bool is_first, struct terrain_goals *goals)
{
    const int32_t *lanes = table->values + path_grid_index(grid, goal) * table->lanes;
    path_cost half_step = straight_step_cost(path_grid_free_cost(grid, goal)) / 2 / table->unit;
    int32_t half = (int32_t)MIN_OF(half_step, (path_cost)INT32_MAX - LANDMARK_MAX_DISTANCE);
    for (size_t lane = 0; lane < table->lanes; lane++) {
        if (is_first || lanes[lane] + half < goals->nearest[lane])
            goals->nearest[lane] = lanes[lane] + half;
        if (is_first || lanes[lane] - half > goals->farthest[lane])
            goals->farthest[lane] = lanes[lane] - half;
    }
}

void terrain_table_free(struct terrain_table *table)
{
    free(table->values);
}
