#include "engine/morris/tablebase/memory.h"

#include <stdlib.h>

#include "engine/morris/tablebase/build.h"
#include "engine/morris/tablebase/index.h"

enum { SIZES = MORRIS_TABLEBASE_MAX_STONES + 1 };

struct owned_set {
    struct morris_tablebase set;
    struct tablebase_index index;
    struct tablebase_table pairs[SIZES][SIZES][2];
};

struct morris_tablebase *morris_tablebase_in_memory(unsigned stones, bool flying)
{
    struct owned_set *owned = alloc_zeroed(1, sizeof *owned);
    owned->set = (struct morris_tablebase){flying, stones, &owned->index};
    tablebase_index_extend(&owned->index, stones);

    struct worker worker = {0};
    struct budget budget;
    budget_init(&budget, &worker, NULL);
    for (unsigned more = MORRIS_MIN_STONES; more <= stones; more++) {
        for (unsigned fewer = MORRIS_MIN_STONES; fewer <= more; fewer++) {
            struct tablebase_table *pair = owned->pairs[more][fewer];
            if (!tablebase_build(&(struct tablebase_order){&owned->set, more, fewer}, &budget, pair,
                                 NULL))
                alloc_failed();
            owned->set.tables[more][fewer] = &pair[0];
            owned->set.tables[fewer][more] = &pair[more != fewer];
        }
    }
    worker_release(&worker);
    return &owned->set;
}

void morris_tablebase_free(struct morris_tablebase *tablebase)
{
    struct owned_set *owned = CONTAINER_OF(tablebase, struct owned_set, set);
    for (unsigned more = 0; more < SIZES; more++) {
        for (unsigned fewer = 0; fewer <= more; fewer++) {
            tablebase_table_release(&owned->pairs[more][fewer][0]);
            tablebase_table_release(&owned->pairs[more][fewer][1]);
        }
    }
    tablebase_index_free(&owned->index);
    free(owned);
}
