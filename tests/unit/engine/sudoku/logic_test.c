#include "engine/sudoku/logic/logic.h"

#include <stdio.h>

#include "engine/sudoku/generate/generate.h"
#include "engine/sudoku/named_layouts.h"
#include "tests/unit/engine/sudoku/solver_fixtures.h"
#include "tests/unit/support/test.h"

struct walk {
    const struct sudoku_layout *layout;
    struct sudoku_logic *logic;
    struct budget *budget;
    uint8_t puzzle[SUDOKU_MAX_CELLS], solution[SUDOKU_MAX_CELLS];
    char techniques[1024]; /* those met so far, each between spaces */
};

static bool has_met(const struct walk *walk, const char *technique)
{
    char word[64];
    snprintf(word, sizeof word, " %s ", technique);
    return strstr(walk->techniques, word);
}

static void check_step(struct walk *walk, const struct sudoku_step *step)
{
    struct sudoku_candidate placed = step->placement;
    bool sound = !placed.symbol || placed.symbol == walk->solution[placed.cell];
    for (size_t i = 0; i < step->elimination_count; i++)
        sound &= step->eliminations[i].symbol != walk->solution[step->eliminations[i].cell];
    if (!sound)
        fail_msg("%s is wrong on %s: %s", step->technique, walk->layout->name, step->text);
    require(placed.symbol || step->elimination_count);
    require(step->cell_count > 0 && step->text[strlen(step->text) - 1] == '.');

    size_t length = strlen(walk->techniques);
    if (!has_met(walk, step->technique))
        snprintf(walk->techniques + length, sizeof walk->techniques - length, " %s ",
                 step->technique);
}

static void take_steps(struct walk *walk, unsigned ceiling)
{
    for (const struct sudoku_step *step; (step = sudoku_logic_step(walk->logic, ceiling));)
        check_step(walk, step);
}

/* A player's notes lack false candidates at random, which makes patterns that are otherwise rare.
 */
static void thin_notes(struct walk *walk, struct rng *rng)
{
    for (unsigned cell = 0; cell < walk->layout->cells; cell++) {
        unsigned symbol = 1 + rng_below(rng, walk->layout->symbols);
        if (symbol != walk->solution[cell])
            sudoku_logic_narrow(walk->logic, cell, ~(UINT32_C(1) << (symbol - 1)));
    }
}

static void walk_puzzle(struct walk *walk, unsigned ceiling, struct rng *rng)
{
    struct sudoku_logic *logic = walk->logic;
    sudoku_logic_start(logic, walk->puzzle, walk->solution, walk->budget);
    take_steps(walk, ceiling);
    bool done = sudoku_logic_is_done(logic);
    unsigned rating = sudoku_logic_rating(logic);
    require(done || ceiling < SUDOKU_MAX_RATING);

    /* The generator rates by a shorter way, which must come to the same. */
    sudoku_logic_start(logic, walk->puzzle, walk->solution, walk->budget);
    assert_int_equal(sudoku_logic_fill(logic, ceiling, NULL, 0), done);
    assert_int_equal(sudoku_logic_rating(logic), rating);

    sudoku_logic_start(logic, walk->puzzle, walk->solution, walk->budget);
    thin_notes(walk, rng);
    take_steps(walk, ceiling);
}

/* `expected` ends with NULL. It keeps the test from passing on singles alone. */
static void walk_layout(const char *name, unsigned puzzles, unsigned ceiling,
                        const char *const *expected)
{
    struct sudoku_layout *layout = sudoku_layout_named(name);
    struct walk walk = {layout, sudoku_logic_create(layout),
                        test_budget((struct budget_limits){0})};
    struct sudoku_generator *generator =
        sudoku_generator_create(layout, (struct sudoku_order){.unrated = true});
    struct rng rng = rng_seeded(1);
    for (unsigned seed = 0; seed < puzzles; seed++) {
        require(sudoku_generate(generator, seed, walk.puzzle, walk.solution, walk.budget).status ==
                SUDOKU_GENERATED);
        assert_solves(layout, walk.puzzle, walk.solution);
        walk_puzzle(&walk, ceiling, &rng);
    }
    for (; *expected; expected++)
        if (!has_met(&walk, *expected))
            fail_msg("no %s on %s, only%s", *expected, name, walk.techniques);
    sudoku_generator_free(generator);
    sudoku_logic_free(walk.logic);
    sudoku_layout_free(layout);
}

#define TECHNIQUES(...) ((const char *const[]){__VA_ARGS__, NULL})

TEST(no_step_removes_a_true_candidate_on_flat_layouts)
{
    walk_layout("classic-9", 1500, SUDOKU_MAX_RATING,
                TECHNIQUES("direct_pointing", "direct_hidden_pair", "naked_single",
                           "direct_hidden_triple", "pointing", "claiming", "naked_pair", "x_wing",
                           "hidden_pair", "naked_triple", "swordfish", "hidden_triple",
                           "skyscraper", "kite", "turbot_fish", "xy_wing", "xyz_wing",
                           "unique_rectangle", "unique_loop", "naked_quad", "jellyfish",
                           "wxyz_wing", "bug", "chain", "nishio", "forcing_chains",
                           "dynamic_forcing_chains"));
    walk_layout("classic-6", 500, SUDOKU_MAX_RATING, TECHNIQUES("x_wing", "xy_wing"));
    walk_layout("classic-16", 1, 75, TECHNIQUES("hidden_quad", "chain"));
}

TEST(no_step_removes_a_true_candidate_where_lines_bend)
{
    walk_layout("three-face-4", 400, SUDOKU_MAX_RATING,
                TECHNIQUES("direct_claiming", "claiming", "naked_pair", "x_wing", "swordfish",
                           "kite", "xy_wing", "unique_rectangle", "chain", "forcing_chains"));
    walk_layout("three-face-6", 4, 80, TECHNIQUES("hidden_pair", "chain"));
    walk_layout("hyper-2", 20, SUDOKU_MAX_RATING, TECHNIQUES("skyscraper", "chain"));
    walk_layout("snowflake", 20, SUDOKU_MAX_RATING, TECHNIQUES("xy_wing", "chain"));
    walk_layout("giant-27", 2, 80, TECHNIQUES("x_wing", "unique_rectangle"));
}

TEST(no_step_removes_a_true_candidate_on_shared_edges_or_in_a_solid)
{
    walk_layout("dion-three-face-4", 100, SUDOKU_MAX_RATING, TECHNIQUES("pointing"));
    walk_layout("six-face-4", 100, SUDOKU_MAX_RATING, TECHNIQUES("skyscraper"));
    walk_layout("dion-three-face-9", 5, 80, TECHNIQUES("unique_rectangle", "chain"));
    walk_layout("six-face-9", 1, 80, TECHNIQUES("kite"));
    walk_layout("dion-cube-9", 1, 70, TECHNIQUES("turbot_fish"));
}

TEST(difficulties_have_the_published_bounds)
{
    const unsigned bounds[][2] = {{10, 15}, {17, 25}, {26, 40}, {41, 64}, {65, 100}};
    for (size_t difficulty = 0; difficulty < COUNT_OF(bounds); difficulty++) {
        assert_int_equal(sudoku_difficulty_of(bounds[difficulty][0]), difficulty);
        assert_int_equal(sudoku_difficulty_of(bounds[difficulty][1]), difficulty);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(no_step_removes_a_true_candidate_on_flat_layouts),
        cmocka_unit_test(no_step_removes_a_true_candidate_where_lines_bend),
        cmocka_unit_test(no_step_removes_a_true_candidate_on_shared_edges_or_in_a_solid),
        cmocka_unit_test(difficulties_have_the_published_bounds),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
