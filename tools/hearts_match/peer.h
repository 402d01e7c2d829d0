/*
 * Another program as a player. It reads lines on its standard input:
 *   deal DIRECTION HAND HAND HAND HAND   a new deal; a hand is 13 cards, such as "2C 5D ... AS"
 *   move CARDS                           what the seat on turn did; seats pass in order from 0
 *   go                                   it moves for the seat on turn, and prints that as a line
 * It is trusted to choose from only what that seat may know.
 */
#pragma once

#include "engine/hearts/game.h"
#include "tools/common/child.h"

void peer_deal(struct child *peer, const struct hearts_game *game);
void peer_tell(struct child *peer, const struct game_move *move);
void peer_ask(struct child *peer, struct game_move *move);
