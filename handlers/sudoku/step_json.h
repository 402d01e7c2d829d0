/* Ratings and steps in replies. */
#pragma once

#include "engine/sudoku/logic/logic.h"
#include "handlers/core/json.h"

/* Adds `rating` and `difficulty`, which are null for a rating of 0. */
void add_sudoku_rating(json_t *object, unsigned rating);

json_t *sudoku_step_json(const struct sudoku_step *step);
