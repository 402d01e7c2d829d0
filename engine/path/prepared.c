#include "engine/path/prepared.h"

#include "engine/path/tables.h"

size_t path_prepared_estimate(const struct path_grid *grid, enum path_diagonal rule)
{
    return sizeof(struct path_prepared) + regions_estimate(grid) +
           (grid->costs ? terrain_table_estimate(grid) : jump_graph_estimate(grid, rule));
}

struct path_prepared *path_prepare(const struct path_grid *grid, enum path_diagonal rule,
                                   struct budget *budget)
{
    struct path_prepared *prepared = alloc_zeroed(1, sizeof *prepared);
    const struct regions *regions = &prepared->regions;
    prepared->rule = rule;
    if (regions_find(&prepared->regions, grid, rule, budget) &&
        (grid->costs ? terrain_table_build(&prepared->terrain, grid, rule, regions, budget)
                     : jump_graph_build(&prepared->graph, grid, rule, regions, budget)))
        return prepared;
    path_prepared_free(prepared);
    return NULL;
}

size_t path_prepared_bytes(const struct path_prepared *prepared)
{
    return sizeof *prepared + prepared->regions.bytes + prepared->graph.bytes +
           prepared->terrain.bytes;
}

void path_prepared_free(struct path_prepared *prepared)
{
    if (!prepared)
        return;
    regions_free(&prepared->regions);
    jump_graph_free(&prepared->graph);
    terrain_table_free(&prepared->terrain);
    free(prepared);
}
