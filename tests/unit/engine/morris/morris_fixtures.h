/* Games for the Morris tests, from text. */
#pragma once

#include "engine/morris/notation.h"
#include "engine/morris/search.h"

#define MORRIS_START "........................ w 9 9"

struct morris_position fixture_position(const char *text);
morris_move fixture_move(const char *text);
/* `moves` are separated by spaces, and must be legal. */
struct morris_game fixture_game(struct morris_rules rules, const char *position, const char *moves);
/* A standard game that is not over, after up to `plies` random moves. */
struct morris_game fixture_random_game(uint64_t seed, unsigned plies);
/* Fails the test unless the line can be played. */
void assert_line_is_legal(struct morris_game game, const struct morris_line *line);
