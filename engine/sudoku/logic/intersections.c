/* A digit whose places in one group all lie in a second is nowhere else in the second. */
#include "engine/sudoku/logic/techniques.h"
#include "engine/sudoku/logic/wording.h"

struct lock {
    unsigned digit, source, cover;
    uint32_t places;  /* of the digit in the source */
    uint32_t victims; /* its other places in the cover */
};

typedef bool lock_user(struct sudoku_logic *logic, const struct technique *technique,
                       struct lock lock);

static void explain_lock(struct sudoku_logic *logic, struct lock lock)
{
    highlight(logic, lock.source, lock.places);
    highlight(logic, lock.cover, 0);
    SAY("In %s, %c must go in %s, so it cannot be anywhere else in %s.", GROUP(lock.source),
        DIGIT(lock.digit), PLACES(lock.source, lock.places, "or"), GROUP(lock.cover));
}

static bool eliminate(struct sudoku_logic *logic, const struct technique *technique,
                      struct lock lock)
{
    strike_places(logic, lock.cover, lock.victims, bit_of(lock.digit));
    if (!keep_draft(logic, technique->name, technique->rating))
        return false;
    explain_lock(logic, lock);
    return true;
}

/* The single is looked for where a player would see it: in a group parallel to the source. */
static bool expose_single(struct sudoku_logic *logic, const struct technique *technique,
                          struct lock lock)
{
    FOR_EACH_BIT (victim, lock.victims) {
        FOR_EACH_GROUP_OF (in, logic, cell_of(logic, lock.cover, victim)) {
            if (is_block(logic, in->group) != is_block(logic, lock.source) ||
                groups_meet(logic, in->group, lock.source) || !spend(logic, 1))
                continue;
            uint32_t left = places_of(logic, in->group, lock.digit);
            left &= ~places_within(logic, in->group, left, members_of(logic, lock.cover));
            if (!is_single(left))
                continue;
            unsigned cell = cell_of(logic, in->group, lowest_bit(left));
            keep_placement(logic, technique->name, technique->rating, cell, lock.digit);
            explain_lock(logic, lock);
            highlight(logic, in->group, 0);
            SAY(" That leaves %s as the only place for %c in %s.", CELL(cell), DIGIT(lock.digit),
                GROUP(in->group));
            return true;
        }
    }
    return false;
}

static bool try_covers(struct sudoku_logic *logic, const struct technique *technique,
                       struct lock lock, lock_user *use)
{
    unsigned last = cell_of(logic, lock.source, 31 - (unsigned)__builtin_clz(lock.places));
    FOR_EACH_GROUP_OF (in, logic, cell_of(logic, lock.source, lowest_bit(lock.places))) {
        const uint64_t *cover = members_of(logic, in->group);
        if (in->group == lock.source || !set_has(cover, last) || !spend(logic, 1) ||
            places_within(logic, lock.source, lock.places, cover) != lock.places)
            continue;
        uint32_t all = places_of(logic, in->group, lock.digit);
        lock.cover = in->group;
        lock.victims = all & ~places_within(logic, in->group, all, members_of(logic, lock.source));
        if (lock.victims && use(logic, technique, lock))
            return true;
    }
    return false;
}

static void find_lock(struct sudoku_logic *logic, const struct technique *technique,
                      bool from_block, lock_user *use)
{
    for (unsigned group = 0; group < logic->layout->groups && !logic->stopped; group++) {
        if (is_block(logic, group) != from_block)
            continue;
        FOR_EACH_BIT (digit, logic->missing[group]) {
            struct lock lock = {digit, group, .places = places_of(logic, group, digit)};
            if (lock.places && try_covers(logic, technique, lock, use))
                return;
        }
    }
}

void find_pointing(struct sudoku_logic *logic, const struct technique *technique)
{
    find_lock(logic, technique, true, eliminate);
}

void find_claiming(struct sudoku_logic *logic, const struct technique *technique)
{
    find_lock(logic, technique, false, eliminate);
}

void find_direct_pointing(struct sudoku_logic *logic, const struct technique *technique)
{
    find_lock(logic, technique, true, expose_single);
}

void find_direct_claiming(struct sudoku_logic *logic, const struct technique *technique)
{
    find_lock(logic, technique, false, expose_single);
}
