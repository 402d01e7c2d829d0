/* A* over jump points that are found as the search goes: it needs no preparation. */
#include "engine/path/jump.h"
#include "engine/path/search.h"

/* About a seventh of a step: few different lengths share a bucket, so little is reopened. */
enum { BUCKET_SHIFT = 11 };

static inline struct search_node *node_at(struct path_search *search, struct path_point at)
{
    return &search->nodes[path_grid_index(search->map.grid, at)];
}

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
    uint64_t from_g = node_at(search, from)->g;
    for (const struct jump *jump = search->jumps; jump < search->jumps + count; jump++) {
        struct search_node *node = node_at(search, jump->to);
        uint64_t g = from_g + jump_distance(rule, from, jump->to);
        uint8_t arrival = (uint8_t)(1U << jump->arrival);
        if (node->stamp != search->stamp || g < node->g)
            *node = (struct search_node){.g = g, .parent = from, .stamp = search->stamp};
        else if (g > node->g || node->arrivals & arrival)
            continue;
        node->arrivals |= arrival;
        node->pending |= arrival;
        queue_push(&search->queue, g + jump_distance(rule, jump->to, goal), item_of(jump->to));
    }
}

static void follow_parents(struct path_search *search, struct path_point start,
                           struct path_point last, struct path_point goal)
{
    struct path_route *route = &search->route;
    route->count = 0;
    route_extend(route, goal);
    for (struct path_point to = goal, from = last;; to = from, from = node_at(search, to)->parent) {
        route_extend(route, jump_elbow(search->options.diagonal, from, to));
        route_extend(route, from);
        if (path_same_point(from, start))
            break;
    }
    route_reverse(route);
}

static int64_t work_of(const struct sweep_lengths *sweeps)
{
    int64_t work = 1;
    for (int direction = PATH_SOUTH; direction < PATH_DIRECTIONS; direction++)
        work += sweeps->steps[direction];
    return work;
}

enum path_status search_jump_points(struct path_search *search, struct path_point start,
                                    struct path_point goal)
{
    const struct path_grid *grid = search->map.grid;
    enum path_diagonal rule = search->options.diagonal;
    struct jump_goal target = jump_goal_at(grid, goal);
    uint64_t best = INT64_MAX;
    struct path_point last = start;

    search_forget_nodes(search);
    *node_at(search, start) = (struct search_node){.stamp = search->stamp, .pending = 1};
    queue_reset(&search->queue, jump_distance(rule, start, goal), BUCKET_SHIFT);
    queue_push(&search->queue, jump_distance(rule, start, goal), item_of(start));

    struct queue_entry entry;
    while (queue_pop(&search->queue, &entry) && entry.key < best + (1 << BUCKET_SHIFT)) {
        struct path_point at = point_of(entry.item);
        struct search_node *node = node_at(search, at);
        if (!node->pending || entry.key >= best)
            continue;
        direction_set onward =
            node->g ? jump_onward(grid, rule, at, node->pending) : path_moves(grid, at, rule);
        node->pending = 0;
        search->expanded++;

        struct sweep_lengths sweeps;
        size_t count = jumps_from(grid, rule, at, onward, search->jumps, &sweeps);
        if (jump_reaches_goal(rule, at, &sweeps, &target)) {
            best = node->g + jump_distance(rule, at, goal);
            last = at;
            continue;
        }
        offer_jumps(search, at, count, goal);
        if (!search_may_continue(search, work_of(&sweeps)))
            return PATH_TIMEOUT;
    }
    if (best == INT64_MAX)
        return PATH_NO_PATH;
    follow_parents(search, start, last, goal);
    return PATH_FOUND;
}
