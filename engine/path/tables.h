/* The inside of a preparation. Private to this folder. */
#pragma once

#include "engine/path/jump_graph.h"
#include "engine/path/terrain_table.h"

struct path_prepared {
    enum path_diagonal rule;
    struct regions regions;
    struct jump_graph graph;      /* for a grid of one cost */
    struct terrain_table terrain; /* for any other */
};
