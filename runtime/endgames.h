#pragma once

#include "runtime/runtime.h"

struct endgames *endgames_create(struct runtime *runtime);
/* After the pool and the store have come to rest. */
void endgames_destroy(struct endgames *endgames);

/* The tables that are ready so far, or NULL. Any thread. */
const struct morris_tablebase *endgames_tables(struct endgames *endgames);
