#include "engine/sudoku/generate/generate.h"

#include "engine/sudoku/named_layouts.h"
#include "tests/unit/engine/sudoku/solver_fixtures.h"
#include "tests/unit/support/test.h"

struct print {
    struct sudoku_generated result;
    uint8_t puzzle[SUDOKU_MAX_CELLS], solution[SUDOKU_MAX_CELLS];
};

static struct print generate(const struct sudoku_layout *layout, struct sudoku_order order,
                             uint64_t seed)
{
    struct print print = {0};
    struct sudoku_generator *generator = sudoku_generator_create(layout, order);
    print.result = sudoku_generate(generator, seed, print.puzzle, print.solution,
                                   test_budget((struct budget_limits){0}));
    sudoku_generator_free(generator);
    return print;
}

static void assert_proper(const struct sudoku_layout *layout, const struct print *print,
                          enum sudoku_algorithm judge)
{
    assert_int_equal(print->result.status, SUDOKU_GENERATED);
    assert_solves(layout, print->puzzle, print->solution);
    struct sudoku_query query = {.algorithm = judge, .count_to = 2};
    assert_int_equal(fixture_solve(layout, CPU_SCALAR, print->puzzle, query).status, SUDOKU_UNIQUE);
}

TEST(every_layout_gets_a_puzzle_with_one_solution_under_each_symmetry)
{
    for (const char *const *name = sudoku_layout_names; *name; name++) {
        struct sudoku_layout *layout = sudoku_layout_named(*name);
        for (enum sudoku_symmetry symmetry = 0; sudoku_symmetry_names[symmetry]; symmetry++) {
            struct sudoku_order order = {true, SUDOKU_EASY, .symmetry = symmetry};
            struct print print = generate(layout, order, symmetry);
            assert_proper(layout, &print, SUDOKU_FAST);
            uint16_t images[SUDOKU_MAX_CELLS];
            sudoku_symmetry_images(layout, symmetry, images);
            unsigned moved = 0;
            for (unsigned cell = 0; cell < layout->cells; cell++) {
                require(!print.puzzle[cell] == !print.puzzle[images[cell]]);
                moved += images[cell] != cell;
            }
            require(symmetry == SYMMETRY_NONE ? moved == 0 : moved > layout->cells / 2);
        }
        sudoku_layout_free(layout);
    }
}

/* Plain backtracking shares no code with the solvers that the generator asks. */
TEST(each_difficulty_is_met_and_a_backtracker_finds_no_second_solution)
{
    const char *const names[] = {"classic-9", "three-face-4"};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        struct sudoku_layout *layout = sudoku_layout_named(names[i]);
        for (enum sudoku_difficulty wanted = 0; sudoku_difficulty_names[wanted]; wanted++) {
            struct print print = generate(layout, (struct sudoku_order){true, wanted}, 3);
            assert_proper(layout, &print, SUDOKU_DETERMINISTIC);
            assert_int_equal(sudoku_difficulty_of(print.result.rating), wanted);
        }
        sudoku_layout_free(layout);
    }
}

TEST(no_clue_of_a_classic_puzzle_is_spare)
{
    struct sudoku_layout *layout = sudoku_layout_named("classic-9");
    struct print print = generate(layout, (struct sudoku_order){0}, 4);
    for (unsigned cell = 0; cell < layout->cells; cell++) {
        struct print fewer = print;
        fewer.puzzle[cell] = 0;
        struct sudoku_query query = {.count_to = 2};
        assert_int_equal(fixture_solve(layout, CPU_SCALAR, fewer.puzzle, query).status,
                         print.puzzle[cell] ? SUDOKU_MULTIPLE : SUDOKU_UNIQUE);
    }
    sudoku_layout_free(layout);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_layout_gets_a_puzzle_with_one_solution_under_each_symmetry),
        cmocka_unit_test(each_difficulty_is_met_and_a_backtracker_finds_no_second_solution),
        cmocka_unit_test(no_clue_of_a_classic_puzzle_is_spare),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
