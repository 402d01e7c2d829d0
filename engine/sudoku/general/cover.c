/* The cover solver's memory, and the problem's set-up. */
#include <stdlib.h>
#include <string.h>

#include "engine/sudoku/general/cover_state.h"

enum { COVERS_FORBIDDEN_BY_CLAUSE = 128 };

#define RESIZE(array, count) ((array) = alloc_resize((array), (count), sizeof *(array)))

struct cover *cover_create(void)
{
    return alloc_zeroed(1, sizeof(struct cover));
}

void cover_free(struct cover *cover)
{
    if (!cover)
        return;
    for (size_t watched = 0; watched < 2 * cover->option_capacity; watched++)
        free(cover->watches[watched].items);
    void *const arrays[] = {
        cover->options,
        cover->truth,
        cover->watches,
        cover->first_slot,
        cover->slots,
        cover->open,
        cover->member_counts,
        cover->members,
        cover->trail,
        cover->levels,
        cover->clause_words,
        cover->learned,
        cover->marks,
        cover->marked,
        cover->ranking.activity,
        cover->ranking.heap,
        cover->ranking.position,
    };
    for (size_t i = 0; i < COUNT_OF(arrays); i++)
        free(arrays[i]);
    free(cover);
}

static void make_room_for_options(struct cover *cover, size_t count)
{
    RESIZE(cover->options, count);
    RESIZE(cover->truth, 2 * count);
    RESIZE(cover->watches, 2 * count);
    RESIZE(cover->first_slot, count + 1);
    RESIZE(cover->trail, count);
    RESIZE(cover->levels, count + 1);
    RESIZE(cover->learned, count);
    RESIZE(cover->marks, count);
    RESIZE(cover->marked, count);
    RESIZE(cover->ranking.activity, count);
    RESIZE(cover->ranking.heap, count);
    RESIZE(cover->ranking.position, count);
    for (size_t watched = 2 * cover->option_capacity; watched < 2 * count; watched++)
        cover->watches[watched] = (struct watch_list){0};
    cover->option_capacity = count;
}

static void make_room_for_constraints(struct cover *cover, size_t count)
{
    RESIZE(cover->open, count);
    RESIZE(cover->member_counts, count);
    RESIZE(cover->members, count);
    cover->constraint_capacity = count;
}

void cover_reset(struct cover *cover, size_t options, size_t constraints)
{
    if (options > cover->option_capacity)
        make_room_for_options(cover, options);
    if (constraints > cover->constraint_capacity)
        make_room_for_constraints(cover, constraints);
    memset(cover->open, 0, constraints * sizeof *cover->open);
    memset(cover->member_counts, 0, constraints);
    memset(cover->truth, IS_OPEN, 2 * options);
    memset(cover->marks, 0, options);
    for (size_t watched = 0; watched < 2 * options; watched++)
        cover->watches[watched].count = 0;
    ranking_reset(&cover->ranking, options);

    cover->option_count = cover->first_slot[0] = 0;
    cover->constraint_count = constraints;
    cover->clause_words_used = 0;
    cover->trail_size = cover->propagated = cover->level = cover->floor = 0;
    cover->conflicts = cover->next_restart = cover->restarts = cover->next_reduction = 0;
    cover->covers_to_forbid = COVERS_FORBIDDEN_BY_CLAUSE;
    cover->at_cover = false;
}

void cover_add_option(struct cover *cover, const uint32_t *constraints, size_t count)
{
    uint32_t option = (uint32_t)cover->option_count++, slot = cover->first_slot[option];
    if (slot + count > cover->slot_capacity)
        cover->slots =
            alloc_grow(cover->slots, &cover->slot_capacity, slot + count, sizeof *cover->slots);
    for (size_t i = 0; i < count; i++) {
        uint32_t constraint = constraints[i], member = cover->member_counts[constraint]++;
        cover->members[constraint][member] = option;
        cover->open[constraint] |= UINT32_C(1) << member;
        cover->slots[slot++] = (struct slot){constraint, UINT32_C(1) << member};
    }
    cover->first_slot[option + 1] = slot;
}

void cover_start_from(struct cover *cover, uint32_t option)
{
    ranking_bump(&cover->ranking, option);
    ranking_insert(&cover->ranking, option);
    cover->covers_to_forbid = 0;
}

bool cover_picks(const struct cover *cover, uint32_t option)
{
    return cover->truth[PICKED(option)] == IS_TRUE;
}
