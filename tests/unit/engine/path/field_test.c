#include "engine/path/field.h"

#include <math.h>

#include "tests/unit/engine/path/oracle.h"
#include "tests/unit/support/test.h"

enum { GOALS = 3 };

static double cost_to_goals(const struct oracle_map *map, enum path_diagonal rule,
                            struct path_point from, const struct path_point *goals)
{
    double distances[ORACLE_MAX_CELLS], best = INFINITY;
    if (!oracle_cost(map, from.x, from.y))
        return best;
    oracle_distances(map, rule, from, distances);
    for (int i = 0; i < GOALS; i++)
        best = fmin(best, distances[goals[i].y * map->width + goals[i].x]);
    return best;
}

static void assert_cost(path_cost actual, double expected)
{
    assert_int_equal(actual == PATH_UNREACHED, isinf(expected) != 0);
    if (actual != PATH_UNREACHED)
        assert_close(path_cost_value(actual), expected);
}

static double follow(const struct path_field *field, const struct oracle_map *map,
                     struct path_point at)
{
    struct path_point walk[ORACLE_MAX_CELLS] = {at};
    size_t count = 1;
    for (unsigned step; (step = path_field_step(field, at)) != FIELD_AT_GOAL; walk[count++] = at) {
        require(count < ORACLE_MAX_CELLS);
        at = path_step(at, step);
    }
    return oracle_walk(map, field->options.diagonal, walk, count);
}

TEST(costs_and_directions_agree_with_dijkstra)
{
    for (unsigned seed = 0; seed < 64; seed++) {
        struct rng rng = rng_seeded(seed);
        struct oracle_map map;
        oracle_random_map(&map, &rng, seed / 4 % 2);
        struct path_grid *grid = oracle_grid(&map);
        struct field_options options = {seed % 4, .max_cost = PATH_UNREACHED};
        struct path_field *field =
            path_field_create(grid, options, test_budget((struct budget_limits){0}));
        struct path_point goals[GOALS];
        for (int i = 0; i < GOALS; i++)
            path_field_add_goal(field, goals[i] = oracle_random_point(&map, &rng));

        for (int i = 0; i < 6; i++) {
            struct path_point from = oracle_random_point(&map, &rng);
            double expected = cost_to_goals(&map, options.diagonal, from, goals);
            assert_cost(path_field_reach(field, from), expected);
            if (!isinf(expected))
                assert_close(follow(field, &map, from), expected);
        }
        path_field_free(field);
        path_grid_free(grid);
    }
}

TEST(an_outward_field_is_dijkstra_within_its_limit)
{
    for (unsigned seed = 0; seed < 64; seed++) {
        const double limit = seed % 3 ? 23.456789 : INFINITY;
        struct rng rng = rng_seeded(seed);
        struct oracle_map map;
        oracle_random_map(&map, &rng, seed / 4 % 2);
        struct path_grid *grid = oracle_grid(&map);
        struct field_options options = {seed % 4, true, PATH_UNREACHED};
        if (!isinf(limit))
            options.max_cost = straight_step_cost(cell_cost_of(limit));
        struct path_field *field =
            path_field_create(grid, options, test_budget((struct budget_limits){0}));
        struct path_point source = oracle_random_point(&map, &rng);
        if (path_field_add_goal(field, source)) {
            double distances[ORACLE_MAX_CELLS];
            oracle_distances(&map, options.diagonal, source, distances);
            path_field_spread(field);
            for (int i = 0; i < map.width * map.height; i++)
                assert_cost(path_field_cost(field, path_point_at(i % map.width, i / map.width)),
                            distances[i] <= limit ? distances[i] : INFINITY);
        }
        path_field_free(field);
        path_grid_free(grid);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(costs_and_directions_agree_with_dijkstra),
        cmocka_unit_test(an_outward_field_is_dijkstra_within_its_limit),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
