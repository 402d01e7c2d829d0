/* What the searches share: their working memory and their budget. Private to this folder. */
#pragma once

#include "engine/core/budget.h"
#include "engine/path/query.h"
#include "engine/path/queue.h"
#include "engine/path/route.h"

/* What a search knows of a cell. It counts only if `stamp` is that search's own. */
struct search_node {
    uint64_t g;
    struct path_point parent;
    uint16_t stamp;
    union {
        struct {
            bool closed, is_goal;
        };
        struct {
            uint8_t arrivals; /* the directions in which it has been reached at cost `g` */
            uint8_t pending;  /* those of them that are still to be followed */
        };
    };
};

struct path_search {
    struct path_map map;
    struct path_options options;
    struct budget *budget;
    int64_t work_until_poll;

    struct node_store *store;
    struct search_node *nodes;
    uint16_t stamp;

    struct path_route route; /* what the last successful search found */
    uint64_t expanded;

    struct open_entry *open; /* A*'s heap */
    size_t open_count, open_capacity;
    struct path_trace_entry *trace;
    size_t trace_count, trace_capacity;

    struct jump *jumps; /* the successors of one jump point */
    struct bucket_queue queue;
};

/* `search` is zeroed. It takes its nodes from the worker's scratch memory. */
void search_init(struct path_search *search, struct path_map map,
                 const struct path_options *options, struct budget *budget, struct worker *worker);
void search_release(struct path_search *search);

/* Makes every node unknown again. */
void search_forget_nodes(struct path_search *search);

/* Counts work, in units of about one expanded cell. False when the budget has run out. */
static inline bool search_may_continue(struct path_search *search, int64_t work)
{
    enum { WORK_BETWEEN_POLLS = 2048 };
    search->work_until_poll -= work;
    if (search->work_until_poll > 0)
        return true;
    if (budget_expired(search->budget))
        return false;
    search->work_until_poll = WORK_BETWEEN_POLLS;
    return true;
}

/* Each search runs between free cells, and on success leaves the path in `route`. */

/* A*, or Dijkstra's algorithm if the options say so. */
enum path_status search_astar(struct path_search *search, struct path_point start,
                              struct path_point goal);
/* For grids of one cost. */
enum path_status search_jump_points(struct path_search *search, struct path_point start,
                                    struct path_point goal);
