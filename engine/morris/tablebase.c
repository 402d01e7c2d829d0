#include "engine/morris/tablebase.h"

#include <stdlib.h>

/* No set exists yet, so no position is covered. */
struct morris_verdict morris_tablebase_probe(const struct morris_tablebase *tablebase,
                                             struct morris_position position)
{
    (void)tablebase;
    (void)position;
    abort();
}
