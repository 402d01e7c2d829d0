/*
 * Singles, then two rules that matter on sparse grids: a search by clauses needs exponential time
 * to see that twelve cells cannot share eleven symbols, where a matching sees it at once.
 */
#include "engine/sudoku/general/narrow.h"

#include <string.h>

enum { WORK_BETWEEN_POLLS = 20000 };

struct narrower {
    const struct sudoku_layout *layout;
    struct budget *budget;
    uint32_t *candidates;
    unsigned work;
    bool changed, timed_out;
    /* For each group, the rules that have not seen its latest candidates. */
    uint8_t pending[SUDOKU_MAX_GROUPS];
    /* Where one group meets each other one: the shared cells' places in the one and the other. */
    struct overlap {
        uint32_t here, there;
    } overlaps[SUDOKU_MAX_GROUPS];
};

enum rule { SINGLES = 1, OVERLAPS = 2, MATCHING = 4, ALL_RULES = 7 };

static uint32_t bit(unsigned index)
{
    return UINT32_C(1) << index;
}

static unsigned lowest(uint32_t set)
{
    return (unsigned)__builtin_ctz(set);
}

static void keep_only(struct narrower *narrower, unsigned cell, uint32_t kept)
{
    if (!(narrower->candidates[cell] & ~kept))
        return;
    narrower->candidates[cell] &= kept;
    narrower->changed = true;
    struct sudoku_memberships groups = sudoku_cell_groups(narrower->layout, cell);
    for (const struct sudoku_membership *in = groups.begin; in < groups.end; in++)
        narrower->pending[in->group] = ALL_RULES;
    narrower->work += (unsigned)(groups.end - groups.begin);
}

/* Each rule returns false on a contradiction. */
static bool apply_singles(struct narrower *narrower, unsigned group)
{
    const uint16_t *cells = sudoku_group_cells(narrower->layout, group);
    unsigned size = narrower->layout->symbols;
    uint32_t settled = 0, once = 0, twice = 0, open_places = 0;
    for (unsigned place = 0; place < size; place++) {
        uint32_t set = narrower->candidates[cells[place]];
        uint32_t single = at_most_one(set) ? set : 0;
        if (!set || (settled & single))
            return false;
        settled |= single;
        open_places |= (uint32_t)!single << place;
        twice |= once & set;
        once |= set;
    }
    if (!open_places)
        narrower->pending[group] = 0;
    for (; open_places; open_places &= open_places - 1) {
        unsigned cell = cells[lowest(open_places)];
        uint32_t hidden = narrower->candidates[cell] & ~twice;
        if (!at_most_one(hidden))
            return false;
        keep_only(narrower, cell, hidden ? hidden : ~settled);
    }
    return once == sudoku_all_symbols(narrower->layout);
}

/* Notes the cell in `overlaps`, or with `place_bit` 0 wipes what it noted. */
static void note_overlaps(struct narrower *narrower, unsigned cell, uint32_t place_bit)
{
    struct sudoku_memberships groups = sudoku_cell_groups(narrower->layout, cell);
    for (const struct sudoku_membership *in = groups.begin; in < groups.end; in++) {
        struct overlap *overlap = &narrower->overlaps[in->group];
        overlap->here = place_bit ? overlap->here | place_bit : 0;
        overlap->there = place_bit ? overlap->there | bit(in->place) : 0;
    }
    narrower->work += (unsigned)(groups.end - groups.begin);
}

/* If another group holds all of a symbol's `places` in this one, its other cells lose it. */
static void lock_symbol(struct narrower *narrower, unsigned group, unsigned symbol, uint32_t places)
{
    const struct sudoku_layout *layout = narrower->layout;
    struct sudoku_memberships others =
        sudoku_cell_groups(layout, sudoku_group_cells(layout, group)[lowest(places)]);
    for (const struct sudoku_membership *in = others.begin; in < others.end; in++) {
        struct overlap overlap = narrower->overlaps[in->group];
        if (in->group == group || (places & ~overlap.here))
            continue;
        for (uint32_t left = sudoku_all_symbols(layout) & ~overlap.there; left; left &= left - 1)
            keep_only(narrower, sudoku_group_cells(layout, in->group)[lowest(left)], ~bit(symbol));
    }
}

static bool apply_overlaps(struct narrower *narrower, unsigned group)
{
    const uint16_t *cells = sudoku_group_cells(narrower->layout, group);
    unsigned size = narrower->layout->symbols;
    uint32_t places_of[SUDOKU_MAX_SYMBOLS] = {0};
    for (unsigned place = 0; place < size; place++) {
        note_overlaps(narrower, cells[place], bit(place));
        for (uint32_t left = narrower->candidates[cells[place]]; left; left &= left - 1)
            places_of[lowest(left)] |= bit(place);
    }
    for (unsigned symbol = 0; symbol < size; symbol++)
        if (!at_most_one(places_of[symbol]))
            lock_symbol(narrower, group, symbol, places_of[symbol]);
    for (unsigned place = 0; place < size; place++)
        note_overlaps(narrower, cells[place], 0);
    return true;
}

struct matching {
    uint32_t sets[SUDOKU_MAX_SYMBOLS];    /* by place */
    uint8_t place_of[SUDOKU_MAX_SYMBOLS]; /* by symbol */
    uint32_t matched, tried;
};

/* Gives the place a symbol, moving others aside if it must (an augmenting path). */
static bool match_place(struct matching *matching, unsigned place)
{
    uint32_t unused = matching->sets[place] & ~matching->matched;
    if (unused) {
        matching->matched |= bit(lowest(unused));
        matching->place_of[lowest(unused)] = (uint8_t)place;
        return true;
    }
    for (uint32_t left; (left = matching->sets[place] & ~matching->tried);) {
        unsigned symbol = lowest(left);
        matching->tried |= bit(symbol);
        if (match_place(matching, matching->place_of[symbol])) {
            matching->place_of[symbol] = (uint8_t)place;
            return true;
        }
    }
    return false;
}

/*
 * Keeps the candidates that some filling of the group uses (Régin's filter), which covers naked and
 * hidden sets of any size. Given one filling, a cell can take another symbol only if the cells
 * that this displaces, one after another, can end on the symbol that it gave up.
 */
static bool apply_matching(struct narrower *narrower, unsigned group)
{
    const uint16_t *cells = sudoku_group_cells(narrower->layout, group);
    struct matching matching = {0};
    for (unsigned place = 0; place < narrower->layout->symbols; place++) {
        matching.sets[place] = narrower->candidates[cells[place]];
        matching.tried = 0;
        if (!at_most_one(matching.sets[place]) && !match_place(&matching, place))
            return false;
    }

    uint32_t reaches[SUDOKU_MAX_SYMBOLS] = {0};
    for (uint32_t left = matching.matched; left; left &= left - 1)
        reaches[lowest(left)] = matching.sets[matching.place_of[lowest(left)]];
    for (uint32_t vias = matching.matched; vias; vias &= vias - 1)
        for (uint32_t left = matching.matched; left; left &= left - 1)
            reaches[lowest(left)] |=
                reaches[lowest(left)] >> lowest(vias) & 1 ? reaches[lowest(vias)] : 0;

    for (uint32_t left = matching.matched; left; left &= left - 1) {
        unsigned given_up = lowest(left), place = matching.place_of[given_up];
        uint32_t kept = 0;
        for (uint32_t others = matching.sets[place]; others; others &= others - 1)
            kept |= (reaches[lowest(others)] >> given_up & 1) << lowest(others);
        keep_only(narrower, cells[place], kept);
    }
    return true;
}

static bool apply(struct narrower *narrower, enum rule rule, unsigned group)
{
    unsigned size = narrower->layout->symbols;
    narrower->pending[group] &= (uint8_t)~rule;
    narrower->work += rule == SINGLES ? size : size * size;
    if (narrower->work >= WORK_BETWEEN_POLLS) {
        narrower->work = 0;
        narrower->timed_out = budget_expired(narrower->budget);
    }
    if (narrower->timed_out)
        return false;
    if (rule == SINGLES)
        return apply_singles(narrower, group);
    return rule == OVERLAPS ? apply_overlaps(narrower, group) : apply_matching(narrower, group);
}

enum narrowing sudoku_narrow(const struct sudoku_search *search, uint32_t *candidates)
{
    const struct sudoku_layout *layout = search->layout;
    for (unsigned cell = 0; cell < layout->cells; cell++)
        candidates[cell] =
            search->grid[cell] ? bit(search->grid[cell] - 1u) : sudoku_all_symbols(layout);
    struct sudoku_candidate struck = search->query->struck;
    if (struck.symbol && !(candidates[struck.cell] &= ~bit(struck.symbol - 1u)))
        return NARROWED_TO_NOTHING;

    /* Only as much of the two arrays as the layout needs is set. */
    struct narrower narrower;
    narrower.layout = layout;
    narrower.budget = search->budget;
    narrower.candidates = candidates;
    narrower.work = 0;
    narrower.timed_out = false;
    memset(narrower.pending, ALL_RULES, layout->groups);
    memset(narrower.overlaps, 0, layout->groups * sizeof *narrower.overlaps);

    /* A costlier rule runs only when the cheaper ones have nothing left to do. */
    for (unsigned rule = SINGLES; rule & ALL_RULES; rule = narrower.changed ? SINGLES : 2 * rule) {
        narrower.changed = false;
        for (unsigned group = 0; group < layout->groups; group++) {
            bool due = narrower.pending[group] & rule && !(narrower.pending[group] & (rule - 1));
            if (due && !apply(&narrower, rule, group))
                return narrower.timed_out ? NARROWING_TIMED_OUT : NARROWED_TO_NOTHING;
        }
    }
    return NARROWED;
}
