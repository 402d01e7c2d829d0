/* Every algorithm and diagonal rule, against plain Dijkstra on seeded random maps. */
#include <math.h>

#include "tests/unit/engine/path/oracle.h"
#include "tests/unit/support/test.h"

enum { MAPS = 300, GOALS = 6 };

static void check_query(const struct oracle_map *map, struct path_finder *finder,
                        enum path_diagonal rule, struct path_point start, struct path_point goal,
                        double expected)
{
    struct path_result result = path_find(finder, start, goal);
    assert_int_equal(result.status, isinf(expected) ? PATH_NO_PATH : PATH_FOUND);
    if (result.status != PATH_FOUND)
        return;
    assert_close(result.cost, expected);
    assert_close(oracle_walk(map, rule, result.points, result.point_count), expected);
    assert_true(path_same_point(result.points[0], start));
    assert_true(path_same_point(result.points[result.point_count - 1], goal));
}

static void check_map(const struct oracle_map *map, enum path_diagonal rule, struct rng *rng)
{
    struct budget *budget = test_budget((struct budget_limits){0});
    struct path_grid *grid = oracle_grid(map);
    struct path_point start = oracle_random_point(map, rng);
    double distances[ORACLE_MAX_CELLS];
    oracle_distances(map, rule, start, distances);

    for (enum path_algorithm algorithm = PATH_AUTO; algorithm <= PATH_DIJKSTRA; algorithm++) {
        struct path_options options = path_default_options(rule);
        options.algorithm = algorithm;
        options.shape = rng_below(rng, 2) ? SHAPE_CELLS : SHAPE_TURNS;
        if (algorithm == PATH_ASTAR)
            options.heuristic = (enum path_heuristic)rng_below(rng, 4);
        if (!path_options_are_exact(&options))
            options.heuristic = HEURISTIC_DEFAULT;
        struct path_finder *finder =
            path_finder_create((struct path_map){grid}, &options, budget, budget->worker);
        for (int i = 0; i < GOALS * (algorithm == PATH_AUTO ? 5 : 1); i++) {
            struct path_point goal = oracle_random_point(map, rng);
            check_query(map, finder, rule, start, goal, distances[goal.y * map->width + goal.x]);
        }
        path_finder_free(finder);
    }
    path_grid_free(grid);
}

TEST(every_search_agrees_with_dijkstra)
{
    struct rng rng = rng_seeded(1);
    struct oracle_map map;
    for (int i = 0; i < MAPS; i++) {
        oracle_random_map(&map, &rng, i % 4 == 0);
        for (enum path_diagonal rule = DIAGONAL_NEVER; rule <= DIAGONAL_ALWAYS; rule++)
            check_map(&map, rule, &rng);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(every_search_agrees_with_dijkstra)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
