/* The textbook search, cell by cell. Dijkstra's algorithm is the same with an estimate of 0. */
#include <math.h>

#include "engine/path/open_list.h"

struct astar {
    struct path_search *search;
    struct path_point goal;
    enum path_heuristic heuristic;
    path_cost straight, diagonal; /* the cheapest steps, by which distances become estimates */
    uint32_t opened;
};

static inline path_cost estimate(const struct astar *astar, struct path_point at)
{
    path_cost dx = (path_cost)abs(at.x - astar->goal.x), dy = (path_cost)abs(at.y - astar->goal.y);
    path_cost longer = MAX_OF(dx, dy), shorter = MIN_OF(dx, dy);
    switch (astar->heuristic) {
    case HEURISTIC_OCTILE:
        return shorter * astar->diagonal + (longer - shorter) * astar->straight;
    case HEURISTIC_EUCLIDEAN:
        return (path_cost)(sqrt((double)(dx * dx + dy * dy)) * (double)astar->straight);
    case HEURISTIC_CHEBYSHEV:
        return longer * astar->straight;
    default:
        return (dx + dy) * astar->straight;
    }
}

static inline struct search_node *node_at(struct path_search *search, struct path_point at)
{
    struct search_node *node = &search->nodes[path_grid_index(search->map.grid, at)];
    if (node->stamp != search->stamp)
        *node = (struct search_node){.g = PATH_UNREACHED, .stamp = search->stamp};
    return node;
}

/* A cell that improves is pushed again; its older entry is skipped once the cell is closed. */
static inline void offer(struct astar *astar, struct path_point at, struct path_point parent,
                         path_cost g)
{
    struct search_node *node = node_at(astar->search, at);
    if (g >= node->g || node->closed)
        return;
    node->g = g;
    node->parent = parent;
    path_cost h = estimate(astar, at);
    open_push(astar->search, (struct open_entry){g + h, open_tie(h, astar->opened++), at});
}

static void trace_cell(const struct astar *astar, struct path_point at, bool is_expansion)
{
    struct path_search *search = astar->search;
    search->trace = alloc_grow(search->trace, &search->trace_capacity, search->trace_count + 1,
                               sizeof *search->trace);
    search->trace[search->trace_count++] =
        (struct path_trace_entry){at, is_expansion, node_at(search, at)->g, estimate(astar, at)};
}

static void trace_expansion(const struct astar *astar, struct path_point at, direction_set moves)
{
    trace_cell(astar, at, true);
    for (; moves; moves &= moves - 1) {
        struct path_point next = path_step(at, first_direction(moves));
        if (!node_at(astar->search, next)->closed)
            trace_cell(astar, next, false);
    }
}

static void follow_parents(struct path_search *search, struct path_point start,
                           struct path_point end)
{
    search->route.count = 0;
    for (struct path_point at = end; !path_same_point(at, start); at = node_at(search, at)->parent)
        route_extend(&search->route, at);
    route_extend(&search->route, start);
    route_reverse(&search->route);
}

static struct astar astar_begin(struct path_search *search, struct path_point goal)
{
    const struct path_options *options = &search->options;
    cell_cost cheapest = options->algorithm == PATH_DIJKSTRA ? 0 : search->map.grid->min_cost;
    struct astar astar = {search, goal, options->heuristic, straight_step_cost(cheapest),
                          diagonal_step_cost(cheapest)};
    if (astar.heuristic == HEURISTIC_DEFAULT && options->diagonal != DIAGONAL_NEVER)
        astar.heuristic = HEURISTIC_OCTILE;
    search_forget_nodes(search);
    search->open_count = 0;
    node_at(search, goal)->is_goal = true;
    return astar;
}

enum path_status search_astar(struct path_search *search, struct path_point start,
                              struct path_point goal)
{
    const struct path_grid *grid = search->map.grid;
    struct astar astar = astar_begin(search, goal);

    offer(&astar, start, start, 0);
    while (search->open_count) {
        struct path_point at = open_pop(search).at;
        struct search_node *node = node_at(search, at);
        if (node->closed)
            continue;
        if (!search_may_continue(search, 1))
            return PATH_TIMEOUT;
        node->closed = true;

        direction_set moves = node->is_goal ? 0 : path_moves(grid, at, search->options.diagonal);
        for (direction_set left = moves; left; left &= left - 1) {
            enum path_direction direction = first_direction(left);
            struct path_point next = path_step(at, direction);
            path_cost step = path_step_cost(path_grid_free_cost(grid, next), direction);
            offer(&astar, next, at, node->g + step);
        }
        if (search->expanded++ < search->options.trace_limit)
            trace_expansion(&astar, at, moves);
        if (node->is_goal) {
            follow_parents(search, start, at);
            return PATH_FOUND;
        }
    }
    return PATH_NO_PATH;
}
