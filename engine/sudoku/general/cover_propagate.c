#include "engine/sudoku/general/cover_state.h"

static ALWAYS_INLINE bool imply(struct cover *cover, literal fact, struct cause cause,
                                struct conflict *conflict)
{
    if (cover->truth[fact] == IS_OPEN)
        cover_assign(cover, fact, cause);
    else if (cover->truth[fact] == IS_FALSE)
        *conflict = (struct conflict){cause, fact};
    return cover->truth[fact] == IS_TRUE;
}

static bool rule_out_rivals(struct cover *cover, uint32_t option, struct conflict *conflict)
{
    const struct slot *end = cover->slots + cover->first_slot[option + 1];
    for (const struct slot *slot = cover->slots + cover->first_slot[option]; slot < end; slot++) {
        const uint32_t *members = cover->members[slot->constraint];
        for (uint32_t left = cover->open[slot->constraint] & ~slot->bit; left; left &= left - 1)
            if (!imply(cover, RULED_OUT(members[__builtin_ctz(left)]),
                       (struct cause){BY_RIVAL, option}, conflict))
                return false;
    }
    return true;
}

/* A constraint never runs empty: its last member is picked, or is the conflict, before that. */
static bool leave_constraints(struct cover *cover, uint32_t option, struct conflict *conflict)
{
    const struct slot *end = cover->slots + cover->first_slot[option + 1];
    for (const struct slot *slot = cover->slots + cover->first_slot[option]; slot < end; slot++) {
        uint32_t left = cover->open[slot->constraint] &= ~slot->bit;
        if (!(left & (left - 1)) &&
            !imply(cover, PICKED(cover->members[slot->constraint][__builtin_ctz(left)]),
                   (struct cause){BY_CONSTRAINT, slot->constraint}, conflict))
            return false;
    }
    return true;
}

/* Has the clause watch another literal in place of its second. False if all the others are false.
 */
static ALWAYS_INLINE bool move_watch(struct cover *cover, struct clause *clause, struct watch watch)
{
    for (uint32_t i = 2; i < clause->size; i++) {
        literal other = clause->literals[i];
        if (cover->truth[other] != IS_FALSE) {
            clause->literals[i] = clause->literals[1];
            clause->literals[1] = other;
            cover_watch(cover, other, watch);
            return true;
        }
    }
    return false;
}

static bool visit_clauses(struct cover *cover, literal falsified, struct conflict *conflict)
{
    struct watch_list *list = &cover->watches[falsified];
    struct watch *watches = list->items;
    size_t kept = 0, count = list->count;
    bool sound = true;
    for (size_t i = 0; i < count; i++) {
        struct watch watch = watches[i];
        if (cover->truth[watch.blocker] != IS_TRUE && sound) {
            struct clause *clause = clause_at(cover, watch.clause);
            watch.blocker = clause->literals[0] ^ clause->literals[1] ^ falsified;
            if (cover->truth[watch.blocker] != IS_TRUE) {
                clause->literals[0] = watch.blocker;
                clause->literals[1] = falsified;
                if (move_watch(cover, clause, watch))
                    continue;
                sound =
                    imply(cover, watch.blocker, (struct cause){BY_CLAUSE, watch.clause}, conflict);
            }
        }
        watches[kept++] = watch;
    }
    list->count = kept;
    return sound;
}

/* The constraints go first: they are cheaper than the clauses, and give shorter reasons. */
bool cover_propagate(struct cover *cover, struct conflict *conflict)
{
    for (uint32_t visited = cover->propagated; visited < cover->trail_size; visited++) {
        while (cover->propagated < cover->trail_size) {
            literal fact = cover->trail[cover->propagated++];
            uint32_t option = OPTION_OF(fact);
            if (fact == PICKED(option) ? !rule_out_rivals(cover, option, conflict)
                                       : !leave_constraints(cover, option, conflict))
                return false;
        }
        if (!visit_clauses(cover, NOT(cover->trail[visited]), conflict))
            return false;
    }
    return true;
}

void cover_backtrack(struct cover *cover, uint32_t level)
{
    if (level >= cover->level)
        return;
    uint32_t kept = cover->levels[level + 1].trail_start;
    for (uint32_t i = kept; i < cover->trail_size; i++) {
        literal fact = cover->trail[i];
        uint32_t option = OPTION_OF(fact);
        cover->truth[fact] = cover->truth[NOT(fact)] = IS_OPEN;
        ranking_insert(&cover->ranking, option);
        for (uint32_t slot = cover->first_slot[option]; slot < cover->first_slot[option + 1];
             slot++)
            cover->open[cover->slots[slot].constraint] |= cover->slots[slot].bit;
    }
    cover->trail_size = cover->propagated = kept;
    cover->level = level;
}
