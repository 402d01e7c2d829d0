#include "engine/morris/tablebase/memory.h"
#include "tests/unit/engine/morris/morris_fixtures.h"
#include "tests/unit/support/test.h"

#define WIN_IN_25 "BWB......B...........WW. b 0 0"

static struct morris_tablebase *tablebase;

static int build_tables(void **state)
{
    (void)state;
    tablebase = morris_tablebase_in_memory(4, true);
    return 0;
}

static int free_tables(void **state)
{
    (void)state;
    morris_tablebase_free(tablebase);
    return 0;
}

static struct morris_search_options with_tables(void)
{
    struct morris_search_options options = morris_default_options();
    options.tablebase = tablebase;
    return options;
}

static struct morris_analysis analyse(const struct morris_game *game,
                                      struct morris_search_options options)
{
    struct budget *budget = test_budget((struct budget_limits){.nodes = 20000});
    struct morris_analysis analysis = morris_search(game, &options, budget);
    for (unsigned i = 0; i < analysis.line_count; i++)
        assert_line_is_legal(*game, &analysis.lines[i]);
    return analysis;
}

/* For the side that makes the move. */
static int result_of_move(struct morris_position position, morris_move move)
{
    struct morris_position child = morris_after(position, move);
    return morris_mover_lacks_stones(child) ? 1 : -morris_tablebase_probe(tablebase, child).result;
}

static unsigned count_moves_with_result(struct morris_position position, int result)
{
    struct morris_moves moves;
    morris_list_moves(position, &MORRIS_STANDARD_RULES, &moves);
    unsigned count = 0;
    for (unsigned i = 0; i < moves.count; i++)
        count += result_of_move(position, moves.items[i]) == result;
    return count;
}

/* The side to move has `stones`, and the other three. */
static struct morris_position random_ending(struct rng *rng, int stones, int result)
{
    for (;;) {
        struct morris_position position = {0};
        for (int stone = 0; stone < stones + 3; stone++)
            *(stone < stones ? &position.own : &position.other) |= 1U
                                                                   << rng_below(rng, MORRIS_POINTS);
        if (morris_count(position.own | position.other) == stones + 3 &&
            morris_tablebase_probe(tablebase, position).result == result)
            return position;
    }
}

TEST(every_algorithm_answers_from_the_tables_with_the_whole_line)
{
    struct morris_game game = fixture_game(MORRIS_STANDARD_RULES, WIN_IN_25, "");
    struct morris_search_options options = with_tables();
    for (options.algorithm = 0; options.algorithm < MORRIS_ALGORITHMS; options.algorithm++) {
        struct morris_analysis analysis = analyse(&game, options);
        assert_int_equal(analysis.outcome.proof, MORRIS_PROVED_WIN);
        assert_int_equal(analysis.outcome.plies, 25);
        assert_int_equal(analysis.score, MORRIS_WIN - 25);
        assert_int_equal(analysis.lines[0].moves[0], fixture_move("a7-g1"));
        assert_int_equal(analysis.lines[0].length, 25);
        assert_int_equal(analysis.depth, 1);
        assert_int_equal(analysis.tablebase_stones, 4);
    }
}

TEST(the_tables_are_left_alone_when_they_do_not_apply)
{
    struct morris_game game = fixture_game(MORRIS_STANDARD_RULES, WIN_IN_25, "");
    struct morris_search_options switched_off = with_tables(), level_1 = with_tables();
    switched_off.use_tablebase = false;
    level_1.level = 1;
    assert_int_equal(analyse(&game, switched_off).outcome.proof, MORRIS_UNPROVED);
    assert_int_equal(analyse(&game, level_1).outcome.proof, MORRIS_UNPROVED);
    game.rules.flying = false;
    assert_int_equal(analyse(&game, with_tables()).tablebase_stones, 0);
}

TEST(the_search_reaches_the_tables_through_a_capture)
{
    struct morris_game game =
        fixture_game(MORRIS_STANDARD_RULES, "BB.B..W....WB........W.. w 0 0", "");
    struct morris_search_options options = with_tables();
    struct morris_tablebase three_each = *tablebase;
    three_each.stones = 3;
    options.tablebase = &three_each;
    options.depth = 2;
    struct morris_analysis analysis = analyse(&game, options);
    assert_int_equal(analysis.lines[0].moves[0], fixture_move("a1-c3xd7"));
    assert_int_equal(analysis.outcome.plies, 19);
}

TEST(a_drawn_ending_gets_the_move_with_the_most_losing_replies)
{
    struct rng rng = rng_seeded(1);
    unsigned real_choices = 0;
    for (int round = 0; round < 60; round++) {
        struct morris_game game;
        morris_game_start(&game, &MORRIS_STANDARD_RULES, random_ending(&rng, 4, 0));
        struct morris_moves moves;
        morris_game_moves(&game, &moves);
        unsigned most = 0, least = MORRIS_MAX_MOVES;
        for (unsigned i = 0; i < moves.count; i++) {
            if (result_of_move(game.position, moves.items[i]) != 0)
                continue;
            unsigned traps =
                count_moves_with_result(morris_after(game.position, moves.items[i]), -1);
            most = MAX_OF(most, traps);
            least = MIN_OF(least, traps);
        }
        real_choices += least < most;

        struct morris_analysis analysis = analyse(&game, with_tables());
        morris_move chosen = analysis.lines[0].moves[0];
        assert_int_equal(analysis.outcome.proof, MORRIS_PROVED_DRAW);
        assert_int_equal(result_of_move(game.position, chosen), 0);
        assert_int_equal(count_moves_with_result(morris_after(game.position, chosen), -1), most);
    }
    assert_true(real_choices > 0);
}

static morris_move reversed(morris_move move)
{
    return morris_move_of(morris_move_to(move), morris_move_from(move), MORRIS_NO_POINT);
}

/* A game that stands at `position`, where `move` would be a third repetition. False if none. */
static bool shuffle_until_move_draws(struct morris_game *game, struct morris_position position,
                                     morris_move move)
{
    morris_game_start(game, &MORRIS_STANDARD_RULES, morris_after(position, move));
    struct morris_moves replies;
    morris_game_moves(game, &replies);
    if (!replies.count)
        return false;
    morris_move reply = replies.items[replies.count - 1];
    morris_move cycle[] = {reply, reversed(move), reversed(reply), move};
    for (unsigned ply = 0; ply < 7; ply++) {
        if (morris_move_takes(cycle[ply % 4]) || !morris_game_allows(game, cycle[ply % 4], NULL))
            return false;
        morris_game_play(game, cycle[ply % 4]);
    }
    return true;
}

static bool next_shuffled_game(struct morris_game *game, struct rng *rng, int result,
                               morris_move *drawing_move)
{
    morris_game_start(game, &MORRIS_STANDARD_RULES, random_ending(rng, 3, result));
    *drawing_move = analyse(game, with_tables()).lines[0].moves[0];
    return shuffle_until_move_draws(game, game->position, *drawing_move);
}

TEST(a_won_ending_is_not_repeated_away)
{
    struct rng rng = rng_seeded(2);
    for (unsigned played = 0; played < 10;) {
        struct morris_game game;
        morris_move drawing_move;
        if (!next_shuffled_game(&game, &rng, 1, &drawing_move) ||
            count_moves_with_result(game.position, 1) < 2)
            continue;
        while (morris_game_verdict(&game).status == MORRIS_PLAYING)
            morris_game_play(&game, analyse(&game, with_tables()).lines[0].moves[0]);
        assert_int_equal(morris_game_verdict(&game).status, MORRIS_WHITE_WINS);
        played++;
    }
}

TEST(a_lost_ending_is_saved_by_repetition)
{
    struct rng rng = rng_seeded(3);
    for (unsigned played = 0; played < 10;) {
        struct morris_game game;
        morris_move drawing_move;
        if (!next_shuffled_game(&game, &rng, -1, &drawing_move))
            continue;
        struct morris_analysis analysis = analyse(&game, with_tables());
        assert_int_equal(analysis.lines[0].moves[0], drawing_move);
        assert_int_equal(analysis.score, 0);
        assert_int_equal(analysis.outcome.proof, MORRIS_PROVED_LOSS);
        played++;
    }
}

TEST(quiet_plies_change_the_score_and_not_the_outcome)
{
    static const int scores_by_limit[][2] = {
        {25, MORRIS_WIN - 25}, {24, MORRIS_LIKELY_WIN - 25}, {2, 0}};
    for (size_t i = 0; i < COUNT_OF(scores_by_limit); i++) {
        struct morris_game game = fixture_game(MORRIS_STANDARD_RULES, WIN_IN_25, "");
        game.rules.quiet_plies = (unsigned)scores_by_limit[i][0];
        struct morris_analysis analysis = analyse(&game, with_tables());
        assert_int_equal(analysis.score, scores_by_limit[i][1]);
        assert_int_equal(analysis.outcome.proof, MORRIS_PROVED_WIN);
        assert_int_equal(analysis.outcome.plies, 25);
    }
}

/* Reductions and pruning must never turn into a false proof. */
TEST(what_the_search_proves_alone_the_tables_confirm)
{
    struct rng rng = rng_seeded(4);
    unsigned proved = 0;
    for (int round = 0; round < 90; round++) {
        struct morris_game game;
        morris_game_start(&game, &MORRIS_STANDARD_RULES, random_ending(&rng, 3, round % 3 - 1));
        struct morris_outcome found = analyse(&game, morris_default_options()).outcome;
        struct morris_outcome exact = analyse(&game, with_tables()).outcome;
        if (found.proof == MORRIS_UNPROVED)
            continue;
        assert_int_equal(found.proof, exact.proof);
        assert_true(found.plies >= exact.plies);
        proved++;
    }
    assert_true(proved >= 20);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_algorithm_answers_from_the_tables_with_the_whole_line),
        cmocka_unit_test(the_tables_are_left_alone_when_they_do_not_apply),
        cmocka_unit_test(the_search_reaches_the_tables_through_a_capture),
        cmocka_unit_test(a_drawn_ending_gets_the_move_with_the_most_losing_replies),
        cmocka_unit_test(a_won_ending_is_not_repeated_away),
        cmocka_unit_test(a_lost_ending_is_saved_by_repetition),
        cmocka_unit_test(quiet_plies_change_the_score_and_not_the_outcome),
        cmocka_unit_test(what_the_search_proves_alone_the_tables_confirm),
    };
    return cmocka_run_group_tests(tests, build_tables, free_tables);
}
