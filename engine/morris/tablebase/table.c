#include "engine/morris/tablebase/table.h"

#include <sys/mman.h>

void tablebase_table_release(struct tablebase_table *table)
{
    if (table->mapping)
        munmap(table->mapping, table->mapping_bytes);
    *table = (struct tablebase_table){0};
}
