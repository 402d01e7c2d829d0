/* In a group, n cells with n digits between them (naked), or n digits with n cells (hidden). */
#include "engine/sudoku/logic/techniques.h"
#include "engine/sudoku/logic/wording.h"

static bool extend(const struct subset_search *search, uint32_t among, uint32_t chosen,
                   uint32_t united, unsigned wanted)
{
    if (!wanted)
        return size_of(united) == search->span && search->visit(search, chosen, united);
    if (!spend(search->logic, 2))
        return false;
    uint32_t fitting = 0;
    FOR_EACH_BIT (index, among)
        fitting |= (uint32_t)(size_of(united | search->sets[index]) <= search->span) << index;
    for (unsigned left = size_of(fitting); left >= wanted; left--) {
        unsigned index = lowest_bit(fitting);
        fitting &= fitting - 1;
        if (extend(search, fitting, chosen | bit_of(index), united | search->sets[index],
                   wanted - 1))
            return true;
    }
    return false;
}

bool search_subsets(const struct subset_search *search, uint32_t among, uint32_t united)
{
    return extend(search, among, 0, united, search->size);
}

uint32_t load_cells(struct subset_search *search, unsigned group)
{
    const struct sudoku_logic *logic = search->logic;
    uint32_t open = open_places(logic, group);
    search->group = group;
    FOR_EACH_BIT (place, open)
        search->sets[place] = logic->candidates[cell_of(logic, group, place)];
    return open;
}

static bool use_naked(const struct subset_search *search, uint32_t places, uint32_t digits)
{
    struct sudoku_logic *logic = search->logic;
    unsigned group = search->group;
    strike_places(logic, group, open_places(logic, group) & ~places, digits);
    if (!keep_draft(logic, search->technique->name, search->technique->rating))
        return false;
    highlight(logic, group, places);
    SAY("The cells %s can hold only %s, so they use those up for %s.", PLACES(group, places, "and"),
        DIGITS(digits, "and"), GROUP(group));
    return true;
}

/* A subset of more than half of a group's open cells is found as the smaller one beside it. */
void find_naked_subset(struct sudoku_logic *logic, const struct technique *technique)
{
    struct subset_search search = {logic, technique, .size = technique->size,
                                   .span = technique->size, .visit = use_naked};
    for (unsigned group = 0; group < logic->layout->groups; group++)
        if (size_of(logic->missing[group]) >= 2 * search.size &&
            search_subsets(&search, load_cells(&search, group), 0))
            return;
}

static void explain_hidden(struct sudoku_logic *logic, unsigned group, uint32_t digits,
                           uint32_t places)
{
    highlight(logic, group, places);
    SAY("In %s, %s fit only in %s, so those cells can hold nothing else.", GROUP(group),
        DIGITS(digits, "and"), PLACES(group, places, "and"));
}

static bool use_hidden(const struct subset_search *search, uint32_t digits, uint32_t places)
{
    struct sudoku_logic *logic = search->logic;
    strike_places(logic, search->group, places, ~digits);
    if (!keep_draft(logic, search->technique->name, search->technique->rating))
        return false;
    explain_hidden(logic, search->group, digits, places);
    return true;
}

static bool expose_single(const struct subset_search *search, uint32_t digits, uint32_t places)
{
    struct sudoku_logic *logic = search->logic;
    FOR_EACH_BIT (digit, logic->missing[search->group] & ~digits) {
        uint32_t left = search->sets[digit] & ~places;
        if (!is_single(left))
            continue;
        unsigned cell = cell_of(logic, search->group, lowest_bit(left));
        keep_placement(logic, search->technique->name, search->technique->rating, cell, digit);
        explain_hidden(logic, search->group, digits, places);
        SAY(" That leaves %s as the only place there for %c.", CELL(cell), DIGIT(digit));
        return true;
    }
    return false;
}

static void search_digits(struct subset_search *search, unsigned fewest_open)
{
    const struct sudoku_logic *logic = search->logic;
    search->size = search->span = search->technique->size;
    for (unsigned group = 0; group < logic->layout->groups; group++) {
        if (size_of(logic->missing[group]) < fewest_open)
            continue;
        search->group = group;
        FOR_EACH_BIT (digit, logic->missing[group])
            search->sets[digit] = places_of(logic, group, digit);
        if (search_subsets(search, logic->missing[group], 0))
            return;
    }
}

void find_hidden_subset(struct sudoku_logic *logic, const struct technique *technique)
{
    search_digits(&(struct subset_search){logic, technique, .visit = use_hidden},
                  2 * technique->size + 1);
}

void find_direct_hidden_subset(struct sudoku_logic *logic, const struct technique *technique)
{
    search_digits(&(struct subset_search){logic, technique, .visit = expose_single},
                  technique->size + 1);
}
