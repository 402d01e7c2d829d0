#include "engine/morris/tablebase.h"

#include "engine/morris/tablebase/index.h"
#include "engine/morris/tablebase/table.h"

struct morris_verdict morris_tablebase_probe(const struct morris_tablebase *tablebase,
                                             struct morris_position position)
{
    int mover = morris_count(position.own), other = morris_count(position.other);
    const struct tablebase_table *table = tablebase->tables[mover][other];
    const struct tablebase_sets *movers = tablebase->index->sets[mover];

    struct tablebase_home home = tablebase_home_of(movers, position.own);
    uint32_t slots = tablebase_slots_of(morris_transform(position.other, home.symmetry),
                                        movers->rows[home.row].stones);
    uint32_t column = tablebase_rank(tablebase->index->sets[other], slots);
    unsigned entry = tablebase_entry(table, (size_t)home.row * table->columns + column);
    if (entry == TABLEBASE_DRAW)
        return (struct morris_verdict){0, 0};
    unsigned plies = entry - 1;
    return (struct morris_verdict){plies % 2 ? 1 : -1, plies};
}
