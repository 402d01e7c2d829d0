#include "engine/morris/searcher.h"

enum { NODES_BETWEEN_POLLS = 2048 };

static void schedule_poll(struct morris_searcher *searcher)
{
    const struct morris_context *context = &searcher->context;
    uint64_t spent = atomic_load_explicit(&context->budget->nodes, memory_order_relaxed);
    uint64_t left = context->node_limit - MIN_OF(spent, context->node_limit);
    searcher->stopped |= left == 0 || atomic_load_explicit(context->stop, memory_order_relaxed);
    searcher->next_poll =
        searcher->nodes + (searcher->stopped ? 0 : MIN_OF(left, NODES_BETWEEN_POLLS));
}

void morris_searcher_init(struct morris_searcher *searcher, const struct morris_context *context,
                          const struct morris_game *game)
{
    memset(searcher, 0, sizeof *searcher);
    searcher->context = *context;
    searcher->frames[0].key = morris_key(game->position);
    searcher->frames[0].quiet = (int)game->quiet;
    schedule_poll(searcher);
}

void morris_searcher_poll(struct morris_searcher *searcher)
{
    if (searcher->stopped) {
        searcher->nodes = searcher->nodes_reported; /* what is entered while unwinding is no work */
        return;
    }
    if (!budget_spend(searcher->context.budget, searcher->nodes - searcher->nodes_reported))
        searcher->stopped = true;
    searcher->nodes_reported = searcher->nodes;
    schedule_poll(searcher);
}
