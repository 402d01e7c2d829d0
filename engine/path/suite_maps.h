/* Seeded maps of the kinds that games have, for the path_search suite. */
#pragma once

#include "engine/path/grid.h"

enum suite_map_kind { MAP_OPEN, MAP_RANDOM, MAP_ROOMS, MAP_MAZE, MAP_TERRAIN, SUITE_MAP_KINDS };

/* Ends with NULL. */
extern const char *const suite_map_names[];

enum { SUITE_MAP_MIN_SIDE = 8 };

/* A finished square grid. */
struct path_grid *suite_map_generate(enum suite_map_kind kind, int side, uint64_t seed);
