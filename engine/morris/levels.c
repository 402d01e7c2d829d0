#include "engine/morris/levels.h"

struct morris_level morris_level(unsigned level)
{
    static const struct morris_level levels[MORRIS_MAX_LEVEL + 1] = {
        [0] = {MORRIS_MAX_DEPTH, UINT64_MAX, 0, true},
        [1] = {1, 1000, 600, false},
        [2] = {1, 1000, 200, false},
        [3] = {2, 1000, 120, false},
        [4] = {3, 2000, 80, false},
        [5] = {4, 4000, 50, false},
        [6] = {5, 6000, 30, false},
        [7] = {7, 10000, 20, false},
        [8] = {10, 20000, 12, true},
        [9] = {MORRIS_MAX_DEPTH, 30000, 6, true},
        [10] = {MORRIS_MAX_DEPTH, 300000, 0, true},
    };
    return levels[level];
}
