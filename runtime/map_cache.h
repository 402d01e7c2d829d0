#pragma once

#include "runtime/runtime.h"

struct map_cache *map_cache_create(struct runtime *runtime);
/* After the pool and the store have come to rest. */
void map_cache_destroy(struct map_cache *map_cache);
