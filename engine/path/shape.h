/* Tidying a path that has been found. Private to this folder. */
#pragma once

#include "engine/path/search.h"

/* Both work on the search's route, and give a less tidy but sound path if the budget runs out. */

/* Turns staircases into long runs wherever that is legal and costs the same. */
void straighten_route(struct path_search *search);

/* Cuts across at any angle wherever the line is clear and costs no more. Returns the new cost. */
double smooth_route(struct path_search *search, struct cell_list *waypoints);
