/* A*'s OPEN list: a binary heap ordered by least f, then least h, then the newest. */
#pragma once

#include "engine/path/search.h"

struct open_entry {
    path_cost f;
    uint64_t tie;
    struct path_point at;
};

/* The bits of a positive float sort as it does, which fits any h into half a word. */
static inline uint64_t open_tie(path_cost h, uint32_t age)
{
    float rough_h = (float)(int64_t)h;
    uint32_t bits;
    memcpy(&bits, &rough_h, sizeof bits);
    return (uint64_t)bits << 32 | (uint32_t)~age;
}

static inline bool open_precedes(const struct open_entry *a, const struct open_entry *b)
{
    return a->f < b->f + (a->tie < b->tie);
}

static inline void open_sift_up(struct open_entry *heap, size_t hole, struct open_entry entry)
{
    for (; hole && open_precedes(&entry, &heap[(hole - 1) / 2]); hole = (hole - 1) / 2)
        heap[hole] = heap[(hole - 1) / 2];
    heap[hole] = entry;
}

static inline void open_push(struct path_search *search, struct open_entry entry)
{
    if (search->open_count == search->open_capacity)
        search->open = alloc_grow(search->open, &search->open_capacity, search->open_count + 1,
                                  sizeof *search->open);
    open_sift_up(search->open, search->open_count++, entry);
}

/* The last entry belongs near the bottom, so the hole goes all the way down before it is filled. */
static inline struct open_entry open_pop(struct path_search *search)
{
    struct open_entry *heap = search->open;
    size_t count = --search->open_count, hole = 0;
    struct open_entry first = heap[0];
    for (size_t child = 1; child + 1 < count; hole = child, child = 2 * hole + 1) {
        child += open_precedes(&heap[child + 1], &heap[child]);
        heap[hole] = heap[child];
    }
    if (2 * hole + 2 == count && open_precedes(&heap[count - 1], &heap[count])) {
        heap[hole] = heap[count - 1];
        hole = count - 1;
    }
    open_sift_up(heap, hole, heap[count]);
    return first;
}
