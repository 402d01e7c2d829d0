/* The free cells that lie nearest, as the crow flies, to a place that cannot be reached. */
#pragma once

#include "engine/path/regions.h"
#include "engine/path/route.h"

#define ANY_REGION UINT32_MAX
#define NOTHING_NEAR UINT32_MAX

/*
 * Replaces `cells` with the cells of `region` that tie for the least distance to any of `targets`,
 * and sets that distance, squared. False if the budget runs out.
 */
bool nearest_cells(const struct regions *regions, uint32_t region, const struct path_point *targets,
                   size_t target_count, struct budget *budget, struct cell_list *cells,
                   uint32_t *squared_distance);
