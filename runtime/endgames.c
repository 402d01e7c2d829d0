#include "runtime/endgames.h"

#include <stdlib.h>

struct endgames {
    struct runtime *runtime;
};

struct endgames *endgames_create(struct runtime *runtime)
{
    struct endgames *endgames = alloc_zeroed(1, sizeof *endgames);
    endgames->runtime = runtime;
    return endgames;
}

void endgames_destroy(struct endgames *endgames)
{
    free(endgames);
}

const struct morris_tablebase *endgames_tables(struct endgames *endgames)
{
    (void)endgames;
    return NULL;
}
