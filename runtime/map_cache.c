#include "runtime/map_cache.h"

#include <stdlib.h>

struct map_cache {
    struct runtime *runtime;
};

struct map_cache *map_cache_create(struct runtime *runtime)
{
    struct map_cache *map_cache = alloc_zeroed(1, sizeof *map_cache);
    map_cache->runtime = runtime;
    return map_cache;
}

void map_cache_destroy(struct map_cache *map_cache)
{
    free(map_cache);
}
