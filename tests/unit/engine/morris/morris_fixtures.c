#include "tests/unit/engine/morris/morris_fixtures.h"

#include "tests/unit/support/test.h"

struct morris_position fixture_position(const char *text)
{
    struct morris_rules rules = {.stones = MORRIS_MAX_STONES};
    struct morris_position position;
    require(morris_parse_position(text, &rules, &position, NULL));
    return position;
}

morris_move fixture_move(const char *text)
{
    morris_move move;
    require(morris_parse_move(text, &move, NULL));
    return move;
}

static void play_legal_move(struct morris_game *game, morris_move move)
{
    struct complaint complaint;
    if (!morris_game_allows(game, move, &complaint))
        fail_msg("%s: %s", morris_move_text(move).text, complaint.text);
    morris_game_play(game, move);
}

struct morris_game fixture_game(struct morris_rules rules, const char *position, const char *moves)
{
    struct morris_game game;
    morris_game_start(&game, &rules, fixture_position(position));
    char *words = alloc_string(moves), *rest = NULL;
    for (char *word = strtok_r(words, " ", &rest); word; word = strtok_r(NULL, " ", &rest))
        play_legal_move(&game, fixture_move(word));
    free(words);
    return game;
}

struct morris_game fixture_random_game(uint64_t seed, unsigned plies)
{
    struct morris_game game = fixture_game(MORRIS_STANDARD_RULES, MORRIS_START, "");
    struct rng rng = rng_seeded(seed);
    morris_game_play_randomly(&game, plies, &rng);
    return game;
}

void assert_line_is_legal(struct morris_game game, const struct morris_line *line)
{
    assert_true(line->length > 0);
    for (unsigned i = 0; i < line->length; i++)
        play_legal_move(&game, line->moves[i]);
}
