/* Builds endgame tables in memory. The method is described in analysis.h. */
#pragma once

#include "engine/core/budget.h"
#include "engine/morris/tablebase.h"
#include "engine/morris/tablebase/table.h"

/* The two tables with `more` and `fewer` stones lead into each other, so they are built together.
 */
struct tablebase_order {
    /* Gives the rules, an index that serves `more` stones, and the tables that a capture reaches.
     */
    const struct morris_tablebase *known;
    unsigned more, fewer;
    enum tablebase_width { TABLEBASE_NARROWEST, TABLEBASE_TWO_BYTES } width;
    /* Called on the caller's thread as each distance to the end is begun. May be NULL. */
    void (*on_ply)(void *context, unsigned ply);
    void *context;
};

/* The most memory that building this pair takes. */
uint64_t tablebase_build_bytes(unsigned more, unsigned fewer);

/*
 * Fills `built[0]` with the table in which `more` stones move and, unless the counts are equal,
 * `built[1]` with the other. The caller releases them. False, with a complaint, if the budget ran
 * out or memory did. The result does not depend on the number of threads.
 */
bool tablebase_build(const struct tablebase_order *order, struct budget *budget,
                     struct tablebase_table built[2], struct complaint *complaint);
