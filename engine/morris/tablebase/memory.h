/* A set of tables that is built in one call and kept nowhere, for tests and tools. */
#pragma once

#include "engine/morris/tablebase.h"

/* Works on the calling thread: a fraction of a second for four stones. */
struct morris_tablebase *morris_tablebase_in_memory(unsigned stones, bool flying);
/* Only for a set from the function above. */
void morris_tablebase_free(struct morris_tablebase *tablebase);
