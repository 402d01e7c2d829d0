#include "engine/morris/levels.h"

struct morris_level morris_level(unsigned level)
{
    static const struct morris_level levels[MORRIS_MAX_LEVEL + 1] = {
        {MORRIS_MAX_DEPTH, UINT64_MAX, 0, true},
        {1, 1000, 600, false},
        {1, 1000, 200, false},
        {2, 1000, 120, false},
        {3, 2000, 80, false},
        {4, 4000, 50, false},
        {5, 8000, 30, false},
        {7, 16000, 20, false},
        {9, 40000, 10, true},
        {MORRIS_MAX_DEPTH, 120000, 5, true},
        {MORRIS_MAX_DEPTH, 1000000, 0, true},
    };
    return levels[level];
}
