#include "engine/path/search.h"

#include "engine/path/jump.h"

/* Lasts from job to job, so that a search clears nothing but takes the next stamp. */
struct node_store {
    size_t touched_count; /* the most nodes in use since they were last cleared */
    uint16_t last_stamp;
    _Alignas(64) struct search_node nodes[];
};

static const struct scratch_key node_store_key = {"path nodes"};

void search_init(struct path_search *search, struct path_map map,
                 const struct path_options *options, struct budget *budget, struct worker *worker)
{
    size_t bytes = sizeof *search->store + path_grid_cells(map.grid) * sizeof *search->nodes;
    search->map = map;
    search->options = *options;
    search->budget = budget;
    search->store = scratch_reserve(&worker->scratch, &node_store_key, bytes);
    search->nodes = search->store->nodes;
    search->jumps = alloc_array(jumps_capacity(map.grid), sizeof *search->jumps);
}

void search_release(struct path_search *search)
{
    free(search->route.points);
    free(search->open);
    free(search->trace);
    free(search->jumps);
    queue_free(&search->queue);
}

void search_forget_nodes(struct path_search *search)
{
    struct node_store *store = search->store;
    if (store->last_stamp == UINT16_MAX) {
        memset(store->nodes, 0, store->touched_count * sizeof *store->nodes);
        store->touched_count = 0;
        store->last_stamp = 0;
    }
    store->touched_count = MAX_OF(store->touched_count, path_grid_cells(search->map.grid));
    search->stamp = ++store->last_stamp;
}
