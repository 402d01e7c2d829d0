/*
 * Steps that rest on the puzzle having one solution. A deadly pattern gives open cells two digits
 * each, such that every group has each digit twice or not at all. A solution inside it would have a
 * twin, with the other digit in every cell. So some candidate beyond the pattern, a guardian, is
 * true. That argument holds on any layout.
 */
#include "engine/sudoku/logic/techniques.h"
#include "engine/sudoku/logic/wording.h"

enum { MAX_LOOP = 12, MAX_GUARDIANS = 12, MAX_SUBSET = 4 };

struct deadly_pattern {
    const char *name;
    unsigned rating;
    unsigned surcharge; /* for guardians in more than one cell */
    /* A loop and its two digits; a grave takes in the whole grid, and has a length of 0. */
    uint16_t loop[MAX_LOOP];
    unsigned length;
    uint32_t pair;
    /* The cells with guardians, and which those are. */
    uint16_t cells[MAX_GUARDIANS];
    uint32_t guardians[MAX_GUARDIANS], all_guardians;
    unsigned count;
};

static bool keep(struct sudoku_logic *logic, const struct deadly_pattern *pattern, unsigned rating)
{
    if (!keep_draft(logic, pattern->name, rating))
        return false;
    for (unsigned i = 0; i < pattern->length; i++)
        highlight_cell(logic, pattern->loop[i]);
    if (pattern->length)
        SAY("If %s held only %s, the two could be swapped to give a second solution. So",
            CELLS(pattern->loop, pattern->length, "and"), DIGITS(pattern->pair, "and"));
    else
        SAY("A grid with two candidates in every open cell, each twice in its groups, cannot have "
            "just one solution. To avoid that,");
    for (unsigned i = 0; i < pattern->count; i++) {
        highlight_cell(logic, pattern->cells[i]);
        SAY("%s %s must be %s", i ? ", or" : "", CELL(pattern->cells[i]),
            DIGITS(pattern->guardians[i], "or"));
    }
    SAY(".");
    return true;
}

static void use_one_digit(struct sudoku_logic *logic, const struct deadly_pattern *pattern)
{
    struct cell_set targets;
    cell_set_fill(logic, &targets);
    for (unsigned i = 0; i < pattern->count; i++)
        keep_peers_of(logic, &targets, pattern->cells[i]);
    strike_cells(logic, &targets, lowest_bit(pattern->all_guardians));
    if (keep(logic, pattern, pattern->rating + pattern->surcharge))
        SAY(" No cell that sees them all can be %s.", DIGITS(pattern->all_guardians, "or"));
}

/* If one of two cells must be a digit of the pattern, the other must be a guardian. */
static void use_locked_digit(struct sudoku_logic *logic, const struct deadly_pattern *pattern,
                             unsigned group, uint32_t places)
{
    FOR_EACH_BIT (digit, logic->missing[group] & ~pattern->all_guardians) {
        if (places_of(logic, group, digit) != places)
            continue;
        for (unsigned i = 0; i < 2; i++)
            strike(logic, pattern->cells[i], ~(pattern->guardians[i] | bit_of(digit)));
        if (keep(logic, pattern, pattern->rating + pattern->surcharge)) {
            highlight(logic, group, 0);
            SAY(" The other of the two must be %c, which has no other place in %s.", DIGIT(digit),
                GROUP(group));
        }
    }
}

/* The group's places that have guardians, or 0 unless they all lie in it. */
static uint32_t guarded_places(const struct sudoku_logic *logic,
                               const struct deadly_pattern *pattern, unsigned group)
{
    uint32_t places = 0;
    for (unsigned i = 0; i < pattern->count; i++) {
        if (!set_has(members_of(logic, group), pattern->cells[i]))
            return 0;
        for (unsigned place = 0; place < logic->symbols; place++)
            places |= (uint32_t)(cell_of(logic, group, place) == pattern->cells[i]) << place;
    }
    return places;
}

/* The guardians count as one cell of a naked subset. */
static bool use_subset(const struct subset_search *search, uint32_t places, uint32_t digits)
{
    struct sudoku_logic *logic = search->logic;
    const struct deadly_pattern *pattern = search->context;
    unsigned group = search->group;
    uint32_t rest = open_places(logic, group) & ~places & ~guarded_places(logic, pattern, group);
    strike_places(logic, group, rest, digits);
    if (!keep(logic, pattern, pattern->rating + pattern->surcharge + search->size))
        return false;
    highlight(logic, group, places);
    SAY(" Together with %s, that uses up %s for %s.", PLACES(group, places, "and"),
        DIGITS(digits, "and"), GROUP(group));
    return true;
}

static void use_pattern(struct sudoku_logic *logic, const struct deadly_pattern *pattern)
{
    if (pattern->count == 1) {
        strike(logic, pattern->cells[0], ~pattern->guardians[0]);
        keep(logic, pattern, pattern->rating);
        return;
    }
    if (is_single(pattern->all_guardians))
        use_one_digit(logic, pattern);
    FOR_EACH_GROUP_OF (in, logic, pattern->cells[0]) {
        uint32_t places = guarded_places(logic, pattern, in->group);
        if (!places || !spend(logic, logic->symbols))
            continue;
        if (pattern->count == 2)
            use_locked_digit(logic, pattern, in->group, places);
        struct subset_search search = {logic, .visit = use_subset, .context = pattern};
        uint32_t others = load_cells(&search, in->group) & ~places;
        for (search.size = 1, search.span = 2; search.span <= MAX_SUBSET;
             search.size++, search.span++)
            search_subsets(&search, others, pattern->all_guardians);
    }
}

/* False if no step could come of so many guardians. */
static bool add_to_loop(const struct sudoku_logic *logic, struct deadly_pattern *pattern,
                        unsigned cell)
{
    uint32_t guardians = logic->candidates[cell] & ~pattern->pair;
    pattern->loop[pattern->length++] = (uint16_t)cell;
    if (guardians) {
        pattern->cells[pattern->count] = (uint16_t)cell;
        pattern->guardians[pattern->count++] = guardians;
        pattern->all_guardians |= guardians;
    }
    return pattern->count <= 2 || is_single(pattern->all_guardians);
}

/* `counts` has the loop's cells in each group. False if some group would have three. */
static bool fits_loop(const struct sudoku_logic *logic, const struct deadly_pattern *pattern,
                      const uint8_t *counts, unsigned cell)
{
    for (unsigned i = 0; i < pattern->length; i++)
        if (pattern->loop[i] == cell)
            return false;
    FOR_EACH_GROUP_OF (in, logic, cell)
        if (counts[in->group] == 2)
            return false;
    return true;
}

static uint32_t places_of_pair(const struct sudoku_logic *logic, unsigned group, uint32_t pair)
{
    return places_of(logic, group, lowest_bit(pair)) &
           places_of(logic, group, lowest_bit(pair & (pair - 1)));
}

/* Of the groups that have just one cell of the loop, that with the fewest others to offer. */
static const struct sudoku_membership *
loose_end(struct sudoku_logic *logic, const struct deadly_pattern *pattern, const uint8_t *counts)
{
    const struct sudoku_membership *best = NULL;
    unsigned fewest = UINT32_MAX;
    for (unsigned i = 0; i < pattern->length; i++) {
        FOR_EACH_GROUP_OF (in, logic, pattern->loop[i]) {
            unsigned offers = size_of(places_of_pair(logic, in->group, pattern->pair));
            spend(logic, 1);
            if (counts[in->group] == 1 && offers < fewest) {
                best = in;
                fewest = offers;
            }
        }
    }
    return best;
}

static void grow_loop(struct sudoku_logic *logic, struct deadly_pattern pattern, uint8_t *counts,
                      unsigned cell)
{
    if (!add_to_loop(logic, &pattern, cell) || logic->stopped)
        return;
    unsigned length = pattern.length;
    pattern.rating = length <= 4 ? 45 : length <= 6 ? 46 : length <= 8 ? 47 : 50;
    pattern.name = length <= 4 ? "unique_rectangle" : "unique_loop";
    if (!wants(logic, pattern.rating))
        return;
    FOR_EACH_GROUP_OF (in, logic, cell)
        counts[in->group]++;
    const struct sudoku_membership *end = loose_end(logic, &pattern, counts);
    if (!end && pattern.count)
        use_pattern(logic, &pattern);
    if (end && length < MAX_LOOP)
        FOR_EACH_BIT (place, places_of_pair(logic, end->group, pattern.pair))
            if (fits_loop(logic, &pattern, counts, cell_of(logic, end->group, place)))
                grow_loop(logic, pattern, counts, cell_of(logic, end->group, place));
    FOR_EACH_GROUP_OF (in, logic, cell)
        counts[in->group]--;
}

void find_unique_loop(struct sudoku_logic *logic, const struct technique *technique)
{
    uint8_t counts[SUDOKU_MAX_GROUPS] = {0};
    for (unsigned cell = 0; cell < logic->layout->cells && wants(logic, technique->rating); cell++)
        if (is_pair(logic->candidates[cell]))
            grow_loop(logic, (struct deadly_pattern){.pair = logic->candidates[cell]}, counts,
                      cell);
}

/* The digits that are more than twice in every group of the cell. */
static uint32_t surplus_digits(const struct sudoku_logic *logic, unsigned cell)
{
    uint32_t digits = logic->candidates[cell];
    FOR_EACH_GROUP_OF (in, logic, cell)
        FOR_EACH_BIT (digit, digits)
            if (is_pair(places_of(logic, in->group, digit)))
                digits &= ~bit_of(digit);
    return digits;
}

static bool is_grave(const struct sudoku_logic *logic, const struct deadly_pattern *pattern)
{
    for (unsigned group = 0; group < logic->layout->groups; group++) {
        FOR_EACH_BIT (digit, logic->missing[group]) {
            unsigned count = size_of(places_of(logic, group, digit));
            for (unsigned i = 0; i < pattern->count; i++)
                count -= pattern->guardians[i] >> digit & 1 &&
                         set_has(members_of(logic, group), pattern->cells[i]);
            if (count != 2)
                return false;
        }
    }
    return true;
}

void find_universal_grave(struct sudoku_logic *logic, const struct technique *technique)
{
    struct deadly_pattern pattern = {technique->name, technique->rating, .surcharge = 1};
    for (unsigned cell = 0; cell < logic->layout->cells; cell++) {
        if (logic->grid[cell] || is_pair(logic->candidates[cell]))
            continue;
        uint32_t guardians = surplus_digits(logic, cell);
        if (pattern.count == MAX_GUARDIANS || !is_pair(logic->candidates[cell] & ~guardians))
            return;
        pattern.cells[pattern.count] = (uint16_t)cell;
        pattern.guardians[pattern.count++] = guardians;
        pattern.all_guardians |= guardians;
    }
    if (pattern.count && is_grave(logic, &pattern))
        use_pattern(logic, &pattern);
}
