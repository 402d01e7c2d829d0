/* The past that a new game may bring: its deals, its moves so far, and how it ended. */
#pragma once

#include "handlers/games/open_game.h"

/*
 * Starts the log, which has its table, from `deals` (the value of `setup.deals`), plays `moves`,
 * and holds `result` against the outcome. False after failing the field that is at fault.
 */
bool import_log(struct fields *fields, struct game_log *log, const json_t *deals);
