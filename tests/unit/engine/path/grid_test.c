#include "tests/unit/engine/path/oracle.h"
#include "tests/unit/support/test.h"

static void assert_grid_is(const struct path_grid *grid, const struct oracle_map *map)
{
    double least = 0, most = 0;
    for (int y = -1; y <= map->height; y++) {
        for (int x = -1; x <= map->width; x++) {
            double cost = oracle_cost(map, x, y);
            assert_int_equal(path_grid_cost(grid, path_point_at(x, y)), cell_cost_of(cost));
            assert_int_equal(bit_is_set(bit_plane_line(&grid->columns, x), y), cost > 0);
            least = cost > 0 && (least == 0 || cost < least) ? cost : least;
            most = MAX_OF(most, cost);
        }
    }
    assert_int_equal(grid->costs != NULL, least != most);
    if (most > 0)
        assert_int_equal(grid->min_cost, cell_cost_of(least));
}

TEST(rows_columns_and_costs_agree_before_and_after_changes)
{
    struct rng rng = rng_seeded(2);
    for (int i = 0; i < 100; i++) {
        struct oracle_map before, after;
        oracle_random_map(&before, &rng, i % 2);
        after = before;
        struct path_change changes[5];
        for (size_t c = 0; c < COUNT_OF(changes); c++) {
            struct path_point at = oracle_random_point(&before, &rng);
            double cost = rng_below(&rng, 3);
            changes[c] = (struct path_change){at, cell_cost_of(cost)};
            after.costs[at.y * after.width + at.x] = cost;
        }
        struct path_grid *grid = oracle_grid(&before);
        struct path_grid *changed = path_grid_changed(grid, changes, COUNT_OF(changes));
        assert_grid_is(grid, &before);
        assert_grid_is(changed, &after);
        path_grid_free(grid);
        path_grid_free(changed);
    }
}

TEST(a_grid_that_loses_its_last_weight_has_one_cost_again)
{
    struct path_grid *grid = GRID("..5", ".#.");
    struct path_grid *level = path_grid_changed(grid, &(struct path_change){{2, 0}, PATH_WALL}, 1);
    assert_non_null(grid->costs);
    assert_null(level->costs);
    path_grid_free(grid);
    path_grid_free(level);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(rows_columns_and_costs_agree_before_and_after_changes),
        cmocka_unit_test(a_grid_that_loses_its_last_weight_has_one_cost_again),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
