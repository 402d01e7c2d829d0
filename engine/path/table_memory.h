#pragma once

#include <stdlib.h>
#include <sys/mman.h>

#include "engine/core/base.h"

/*
 * Uninitialised memory for a table that is probed at random: aligned to cache lines, and if it is
 * large in huge pages, which spare the TLB. Release it with free().
 */
static inline void *table_alloc(size_t bytes)
{
    enum { LINE_BYTES = 64, HUGE_PAGE_BYTES = 2 << 20 };
    bool is_large = bytes >= HUGE_PAGE_BYTES;
    size_t alignment = is_large ? HUGE_PAGE_BYTES : LINE_BYTES;
    void *memory = aligned_alloc(alignment, (bytes / alignment + 1) * alignment);
    if (!memory)
        alloc_failed();
    if (is_large)
        madvise(memory, bytes - bytes % HUGE_PAGE_BYTES, MADV_HUGEPAGE);
    return memory;
}
