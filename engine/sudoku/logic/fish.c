/*
 * X-wing, swordfish and jellyfish. If a digit's places in n lines are distinct and all lie in n
 * other lines, those covers get the digit from the bases and from nowhere else. The search grows a
 * fish from its lowest base, so it needs no notion of rows and columns.
 */
#include "engine/sudoku/logic/techniques.h"
#include "engine/sudoku/logic/wording.h"

enum { MAX_FISH = 4 };

struct fish {
    const struct technique *technique;
    unsigned digit, base_count, cover_count;
    uint16_t bases[MAX_FISH], covers[MAX_FISH];
};

/* Those of the digit's places in `group` that lie in none of the `lines`. */
static uint32_t places_outside(const struct sudoku_logic *logic, unsigned group, unsigned digit,
                               const uint16_t *lines, unsigned count)
{
    uint32_t places = places_of(logic, group, digit);
    for (unsigned i = 0; i < count; i++)
        places &= ~places_within(logic, group, places, members_of(logic, lines[i]));
    return places;
}

static bool land(struct sudoku_logic *logic, const struct fish *fish)
{
    unsigned size = fish->base_count, digit = fish->digit;
    for (unsigned i = 0; i < size; i++)
        strike_places(logic, fish->covers[i],
                      places_outside(logic, fish->covers[i], digit, fish->bases, size),
                      bit_of(digit));
    if (!keep_draft(logic, fish->technique->name, fish->technique->rating))
        return false;
    for (unsigned i = 0; i < size; i++)
        highlight(logic, fish->bases[i], places_of(logic, fish->bases[i], digit));
    for (unsigned i = 0; i < size; i++)
        highlight(logic, fish->covers[i], 0);
    SAY("In %s, %c fits only where they cross %s. Those %u crossing lines must each get their %c "
        "there.",
        GROUPS(fish->bases, size), DIGIT(digit), GROUPS(fish->covers, size), size, DIGIT(digit));
    return true;
}

static bool may_be_base(const struct sudoku_logic *logic, const struct fish *fish, unsigned group)
{
    uint32_t places = places_of(logic, group, fish->digit);
    return places && !is_block(logic, group) && size_of(places) <= fish->technique->size &&
           places_outside(logic, group, fish->digit, fish->bases, fish->base_count) == places;
}

static bool grow(struct sudoku_logic *logic, struct fish fish);

static bool add_base(struct sudoku_logic *logic, struct fish fish)
{
    for (unsigned i = 0; i < fish.cover_count; i++) {
        unsigned cover = fish.covers[i];
        FOR_EACH_BIT (place,
                      places_outside(logic, cover, fish.digit, fish.bases, fish.base_count)) {
            FOR_EACH_GROUP_OF (in, logic, cell_of(logic, cover, place)) {
                if (in->group <= fish.bases[0] || in->group == cover || !spend(logic, 1) ||
                    !may_be_base(logic, &fish, in->group))
                    continue;
                struct fish larger = fish;
                larger.bases[larger.base_count++] = in->group;
                if (grow(logic, larger))
                    return true;
            }
        }
    }
    return false;
}

/* Covers the newest base, and then looks for another. */
static bool grow(struct sudoku_logic *logic, struct fish fish)
{
    unsigned size = fish.technique->size, base = fish.bases[fish.base_count - 1];
    uint32_t bare = places_outside(logic, base, fish.digit, fish.covers, fish.cover_count);
    if (!bare && fish.base_count == size)
        return fish.cover_count == size && land(logic, &fish);
    if (!bare)
        return add_base(logic, fish);
    if (fish.cover_count == size)
        return false;
    FOR_EACH_GROUP_OF (in, logic, cell_of(logic, base, lowest_bit(bare))) {
        if (in->group == base || is_block(logic, in->group) || !spend(logic, 2))
            continue;
        struct fish larger = fish;
        larger.covers[larger.cover_count++] = in->group;
        if (grow(logic, larger))
            return true;
    }
    return false;
}

static void find_fish_of(struct sudoku_logic *logic, const struct technique *technique,
                         unsigned digit)
{
    for (unsigned group = 0; group < logic->layout->groups && !logic->stopped; group++) {
        struct fish fish = {technique, digit};
        if (!may_be_base(logic, &fish, group))
            continue;
        fish.bases[fish.base_count++] = (uint16_t)group;
        if (grow(logic, fish))
            return;
    }
}

void find_fish(struct sudoku_logic *logic, const struct technique *technique)
{
    search_each_digit(logic, technique, find_fish_of);
}
