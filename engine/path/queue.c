#include "engine/path/queue.h"

#include <stdlib.h>

enum { ENTRIES_PER_GROWTH = 32 };

void queue_reset(struct bucket_queue *queue, uint64_t least_key, unsigned width_shift)
{
    for (; queue->occupied_words; queue->occupied_words &= queue->occupied_words - 1)
        queue->occupied[__builtin_ctzll(queue->occupied_words)] = 0;
    queue->window_start = least_key;
    queue->width_shift = width_shift;
    queue->spare = 0;
    queue->used = 1;
    queue->later_count = 0;
}

void queue_free(struct bucket_queue *queue)
{
    free(queue->entries);
    free(queue->later);
}

void queue_grow(struct bucket_queue *queue)
{
    size_t first = queue->used, end = first + ENTRIES_PER_GROWTH;
    if (end > queue->capacity)
        queue->entries = alloc_grow(queue->entries, &queue->capacity, end, sizeof *queue->entries);
    for (size_t slot = first; slot < end; slot++)
        queue->entries[slot].next = (uint32_t)slot + 1;
    queue->entries[end - 1].next = 0;
    queue->spare = (uint32_t)first;
    queue->used = end;
}

void queue_push_later(struct bucket_queue *queue, uint64_t key, uint32_t item)
{
    size_t hole = queue->later_count++;
    queue->later = alloc_grow(queue->later, &queue->later_capacity, hole + 1, sizeof *queue->later);
    for (; hole && key < queue->later[(hole - 1) / 2].key; hole = (hole - 1) / 2)
        queue->later[hole] = queue->later[(hole - 1) / 2];
    queue->later[hole] = (struct queue_entry){.key = key, .item = item};
}

static struct queue_entry pop_later(struct bucket_queue *queue)
{
    struct queue_entry *heap = queue->later;
    struct queue_entry least = heap[0], last = heap[--queue->later_count];
    size_t hole = 0;
    for (size_t child = 1; child < queue->later_count; hole = child, child = 2 * hole + 1) {
        child += heap[child + 1].key < heap[child].key;
        if (last.key <= heap[child].key)
            break;
        heap[hole] = heap[child];
    }
    heap[hole] = last;
    return least;
}

bool queue_move_window(struct bucket_queue *queue)
{
    if (!queue->later_count)
        return false;
    queue->window_start = queue->later[0].key;
    uint64_t window_end = queue->window_start + ((uint64_t)QUEUE_BUCKETS << queue->width_shift);
    while (queue->later_count && queue->later[0].key < window_end) {
        struct queue_entry entry = pop_later(queue);
        queue_push(queue, entry.key, entry.item);
    }
    return true;
}
