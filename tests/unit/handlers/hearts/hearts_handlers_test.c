#include <stdio.h>

#include "tests/unit/support/call.h"
#include "tests/unit/support/test.h"

#define FULL_HAND "'hand': '2C 7C KC 4D 9D AD 3H 8H QH 2S QS KS AS'"
#define HAND "'hand': '7C 4D 9D AD 3H 8H QH 3S 4S 9S KS AS'"
/* Seat 0 played KC, and seat 1 has led 5S. */
#define HISTORY HAND ", 'plays': '2C KC AC 5C 5S JS 2S'"

struct refusal {
    const char *members, *pointer, *words;
};

static struct reply ask(const char *route, const char *members)
{
    char body[1024];
    snprintf(body, sizeof body, "{%s}", members);
    return call_post(route, body);
}

static struct reply play(const char *members)
{
    return ask("/v1/hearts/play", members);
}

static void assert_all_refused(const char *route, const struct refusal *cases, size_t count)
{
    for (size_t i = 0; i < count; i++)
        assert_refused(ask(route, cases[i].members), cases[i].pointer, cases[i].words);
}

TEST(an_impossible_history_is_named)
{
    static const struct refusal cases[] = {
        {"'plays': []", "/hand", "required"},
        {"'hand': 'QS QS'", "/hand", "QS appears twice"},
        {HAND ", 'plays': ['2C', '7C']", "/plays/1", "7C is in both hand and plays"},
        {HAND ", 'plays': '2C'", "/hand", "holds 13 cards, but hand has 12"},
        {HAND ", 'plays': ['3C', 'KC', 'AC', '5C']", "/plays/0", "led with 2C"},
        {HAND ", 'plays': '2C KD AC 5C 5S JS 2S'", "/plays", "KD does not follow suit"},
        {HAND ", 'plays': '2C KC AC 5D 6C 8C 9C'", "/plays", "Seat 2's play to trick 1"},
        {HAND ", 'plays': '2C KC AC 5C 5H'", "/plays", "No deal fits"},
        {HAND ", 'plays': '2C KC AC 5H 5S JS 2S'", "/plays", "cannot be played to the first trick"},
        {"'hand': '3C 7C KC 4D 9D AD 3H 8H QH 2S QS KS AS', 'plays': []", "/hand", "holder of 2C"},
        {HISTORY ", 'trick': []", "/trick", "either plays or a snapshot"},
        {HISTORY ", 'scores': [1, 2, 3]", "/scores", "needs 4"},
        {HISTORY ", 'scores': [1, 2, 3, '4']", "/scores/3", "whole number"},
        {HISTORY ", 'scores': [1, 2, 100, 4]", "/scores/2", "match ended"},
        {HISTORY ", 'rules': {'moon': 'double'}", "/rules/moon", "subtract"},
        {HISTORY ", 'rules': {'jack_of_diamond': true}", "/rules/jack_of_diamond", "did you mean"},
    };
    assert_all_refused("/v1/hearts/play", cases, COUNT_OF(cases));
}

TEST(an_impossible_pass_record_is_named)
{
    static const struct refusal cases[] = {
        {HISTORY ", 'passed': 'QS AH'", "/passed", "a pass has 3"},
        {HISTORY ", 'passed': 'QS AH AS'", "/passed", "AS was passed away"},
        {HISTORY ", 'passed': 'QS AH JS', 'pass_direction': 'left'", "/passed", "seat 2 played"},
        {HISTORY ", 'passed': 'QS AH KD', 'pass_direction': 'hold'", "/passed", "hold"},
        {HISTORY ", 'passed': 'QS AH KD', 'received': 'QS 3S 4S'", "/received", "both"},
        {HISTORY ", 'received': 'KC AC 3S'", "/received", "AC was received"},
        {HAND ", 'trick': [], 'received': 'KC AC 3S'", "/received", "played only 1"},
        {HISTORY ", 'pass_direction': 'left', 'rules': {'passing': false}", "/pass_direction",
         "only be hold"},
    };
    assert_all_refused("/v1/hearts/play", cases, COUNT_OF(cases));
}

TEST(an_impossible_snapshot_is_named)
{
    static const struct refusal cases[] = {
        {"'hand': []", "/hand", "1 to 13"},
        {HAND ", 'trick': '2D 3D 5D 6D'", "/trick", "at most 3"},
        {"'hand': '2C 5D'", "/hand", "trick 12"},
        {HAND ", 'taken': ['2C 3C 4C', '', '', '']", "/taken/0", "a trick has 4"},
        {HAND ", 'taken': ['', '', '', '']", "/taken", "4 cards have been taken"},
        {HAND ", 'taken': ['2C 3C 4C 7C', '', '', '']", "/taken/0", "7C is among"},
        {HAND ", 'taken': ['6C 3C 4C 5C', '', '', '']", "/taken", "2C leads"},
        {HAND ", 'taken': ['', '2C 3C 4C 5C', '', '']", "/taken/0", "Seat 0 leads"},
        {HAND ", 'taken': ['2C 3C 4C 2H', '', '', ''], 'hearts_broken': false", "/hearts_broken",
         "2H has been taken"},
        {HAND ", 'taken': ['2C 3C 4C 5C', '', '', ''], 'hearts_broken': true", "/hearts_broken",
         "no heart"},
        {"'hand': '5D', 'hearts_broken': false", "/hearts_broken", "No deal fits"},
    };
    assert_all_refused("/v1/hearts/play", cases, COUNT_OF(cases));
}

TEST(an_impossible_pass_is_named)
{
    static const struct refusal cases[] = {
        {HAND, "/hand", "all 13"},
        {FULL_HAND ", 'pass_direction': 'hold'", "/pass_direction", "Nothing is passed"},
        {FULL_HAND ", 'rules': {'passing': false}", "/rules/passing", "no pass to choose"},
        {FULL_HAND ", 'scores': [0, 50, 0, 0], 'rules': {'end_score': 50}", "/scores/1", "ended"},
    };
    assert_all_refused("/v1/hearts/pass", cases, COUNT_OF(cases));
}

TEST(the_last_card_is_answered_even_if_it_is_the_queen)
{
    assert_string_equal(reply_string(play("'hand': 'QS'"), "card"), "QS");
    assert_string_equal(reply_string(play("'hand': 'QS', 'trick': '5D 2H'"), "card"), "QS");
}

TEST(rollouts_bound_the_search)
{
    struct reply reply = play(HISTORY ", 'rollouts': 300");
    assert_in_range((int)reply_number(reply, "stats/rollouts"), 290, 300);
    assert_int_equal(json_array_size(reply_at(reply, "candidates")), 5);
    assert_string_equal(reply_string(reply, "card"), reply_string(reply, "candidates/0/card"));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_impossible_history_is_named),
        cmocka_unit_test(an_impossible_pass_record_is_named),
        cmocka_unit_test(an_impossible_snapshot_is_named),
        cmocka_unit_test(an_impossible_pass_is_named),
        cmocka_unit_test(the_last_card_is_answered_even_if_it_is_the_queen),
        cmocka_unit_test(rollouts_bound_the_search),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
