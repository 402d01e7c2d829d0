#include "engine/path/find.h"

#include "engine/path/search.h"

struct path_finder {
    struct path_route shaped;
    struct path_search search;
};

enum path_algorithm path_choose_algorithm(struct path_map map, const struct path_options *options)
{
    if (options->algorithm != PATH_AUTO)
        return options->algorithm;
    if (options->trace_limit || options->heuristic != HEURISTIC_DEFAULT || map.grid->costs)
        return PATH_ASTAR;
    return PATH_JUMP_POINTS;
}

struct path_finder *path_finder_create(struct path_map map, const struct path_options *options,
                                       struct budget *budget, struct worker *worker)
{
    struct path_finder *finder = alloc_zeroed(1, sizeof *finder);
    search_init(&finder->search, map, options, budget, worker);
    finder->search.options.algorithm = path_choose_algorithm(map, options);
    return finder;
}

void path_finder_free(struct path_finder *finder)
{
    search_release(&finder->search);
    free(finder->shaped.points);
    free(finder);
}

static void give_route(struct path_finder *finder, struct path_result *result)
{
    const struct path_search *search = &finder->search;
    const struct path_route *route = &search->route;
    result->cost = route_cost(route, search->map.grid);
    if (search->options.shape == SHAPE_NONE)
        return;
    if (search->options.shape == SHAPE_CELLS) {
        route_cells(route, &finder->shaped);
        route = &finder->shaped;
    }
    result->points = route->points;
    result->point_count = route->count;
}

struct path_result path_find(struct path_finder *finder, struct path_point start,
                             struct path_point goal)
{
    struct path_search *search = &finder->search;
    if (!search_may_continue(search, 1))
        return (struct path_result){PATH_TIMEOUT};
    if (!path_grid_is_free(search->map.grid, start))
        return (struct path_result){PATH_NO_PATH, REASON_START_BLOCKED};
    if (!path_grid_is_free(search->map.grid, goal))
        return (struct path_result){PATH_NO_PATH, REASON_GOAL_BLOCKED};

    search->expanded = 0;
    search->trace_count = 0;
    enum path_status status = search->options.algorithm == PATH_JUMP_POINTS
                                  ? search_jump_points(search, start, goal)
                                  : search_astar(search, start, goal);
    struct path_result result = {
        .status = status,
        .reason = status == PATH_NO_PATH ? REASON_UNREACHABLE : REASON_NONE,
        .expanded = search->expanded,
        .trace = search->trace,
        .trace_count = search->trace_count,
        .trace_truncated = search->trace_count && search->expanded > search->options.trace_limit,
    };
    if (status == PATH_FOUND)
        give_route(finder, &result);
    return result;
}
