/* Playing strengths: a counted budget, and misjudgements of a size that suits it. */
#pragma once

#include "engine/morris/search.h"

struct morris_level {
    unsigned depth;
    uint64_t nodes;
    /* Each move is overrated by a random amount up to this, so small mistakes are the likelier. */
    unsigned misjudgement;
    bool uses_tablebase;
};

/* Level 0 is full strength. */
struct morris_level morris_level(unsigned level);
