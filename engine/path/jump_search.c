/* A* over jump points that are found as the search goes: it needs no preparation. */
#include "engine/path/jump.h"
#include "engine/path/search.h"

static inline uint32_t item_of(struct path_point at)
{
    return (uint32_t)at.y << 16 | (uint32_t)at.x;
}

static inline struct path_point point_of(uint32_t item)
{
    return path_point_at((int)(item & UINT16_MAX), (int)(item >> 16));
}

static void offer_jumps(struct path_search *search, struct path_point from, size_t count,
                        struct path_point goal)
{
    enum path_diagonal rule = search->options.diagonal;
    uint64_t from_g = search_node_at(search, from)->g;
    for (const struct jump *jump = search->jumps; jump < search->jumps + count; jump++) {
        uint64_t g = from_g + jump_distance(rule, from, jump->to);
        struct search_node reached = {.g = g, .parent = from, .stamp = search->stamp};
        if (jump_node_improves(search_node_at(search, jump->to), reached, jump->arrival))
            queue_push(&search->queue, g + jump_distance(rule, jump->to, goal), item_of(jump->to));
    }
}

static void follow_parents(struct path_search *search, struct path_point start,
                           struct path_point last, struct path_point goal)
{
    struct path_route *route = &search->route;
    route_begin(route, goal);
    for (struct path_point at = last; !path_same_point(at, start);
         at = search_node_at(search, at)->parent)
        jump_trace_back(route, search->options.diagonal, at);
    jump_trace_back(route, search->options.diagonal, start);
    route_finish(route);
}

enum path_status search_jump_points(struct path_search *search, struct path_point start,
                                    struct path_point goal, uint64_t *length)
{
    const struct path_grid *grid = search->map.grid;
    enum path_diagonal rule = search->options.diagonal;
    struct jump_goal target = jump_goal_at(grid, goal);
    uint64_t best = *length;
    struct path_point last = start;

    search_forget_cells(search);
    *search_node_at(search, start) = (struct search_node){.stamp = search->stamp, .pending = 1};
    queue_reset(&search->queue, jump_distance(rule, start, goal), JUMP_BUCKET_SHIFT);
    queue_push(&search->queue, jump_distance(rule, start, goal), item_of(start));

    struct queue_entry entry;
    while (queue_pop(&search->queue, &entry) && entry.key < best + JUMP_BUCKET_WIDTH) {
        struct path_point at = point_of(entry.item);
        struct search_node *node = search_node_at(search, at);
        if (!node->pending || entry.key >= best)
            continue;
        direction_set free_cells = path_free_neighbours(grid, at);
        direction_set onward = node->g ? jump_onward(rule, free_cells, node->pending)
                                       : path_moves_among(free_cells, rule);
        node->pending = 0;
        search->expanded++;

        struct sweep_lengths sweeps = {0};
        size_t count = jumps_from(grid, rule, at, onward, search->jumps, &sweeps);
        if (jump_reaches_goal(rule, at, &sweeps, &target)) {
            best = node->g + jump_distance(rule, at, goal);
            last = at;
            continue;
        }
        offer_jumps(search, at, count, goal);
        if (!search_may_continue(search, 1 + sweeps_total(&sweeps)))
            return PATH_TIMEOUT;
    }
    if (best == *length)
        return PATH_NO_PATH;
    *length = best;
    follow_parents(search, start, last, goal);
    return PATH_FOUND;
}
