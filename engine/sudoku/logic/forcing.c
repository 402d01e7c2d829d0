/*
 * Forcing chains: a premise that leads to a contradiction is false, and what follows from each of a
 * complete set of alternatives is true.
 */
#include "engine/sudoku/logic/implications.h"
#include "engine/sudoku/logic/techniques.h"
#include "engine/sudoku/logic/wording.h"

struct forcing {
    const struct technique *technique;
    struct inferences inferences;
};

static void try_contradiction(struct sudoku_logic *logic, struct forcing forcing,
                              struct claim premise)
{
    const struct technique *technique = forcing.technique;
    struct chain_space *space = logic->chains;
    forcing.inferences.max_depth = most_facts_wanted(logic, technique->rating);
    follow(logic, premise, forcing.inferences);
    if (space->clash[0] == NO_FACT)
        return;
    unsigned facts = count_grounds(space, space->clash[0]) + count_grounds(space, space->clash[1]);
    struct claim opposite = {premise.cell, premise.digit, !premise.holds};
    if (!keep_claim(logic, technique->name, chain_rating(technique->rating, facts), opposite))
        return;
    struct claim clash = space->facts[space->clash[0]].claim;
    say_derivation(logic, space->clash[0], space->clash[1]);
    SAY(" Then %s both is and is not %c, which is impossible. So ", CELL(clash.cell),
        DIGIT(clash.digit));
    say_claim(logic, opposite);
    SAY(".");
}

static void try_contradictions(struct sudoku_logic *logic, struct forcing forcing, uint32_t digits)
{
    for (unsigned cell = 0; cell < logic->layout->cells && !logic->stopped; cell++) {
        FOR_EACH_BIT (digit, logic->candidates[cell] & digits) {
            try_contradiction(logic, forcing, (struct claim){(uint16_t)cell, (uint8_t)digit, true});
            try_contradiction(logic, forcing,
                              (struct claim){(uint16_t)cell, (uint8_t)digit, false});
        }
    }
}

/* At least one of them is true. */
struct alternatives {
    struct claim claims[SUDOKU_MAX_SYMBOLS];
    unsigned count;
    unsigned group; /* whose places for a digit they are; or BY_CELL */
};

static void explain_alternatives(struct sudoku_logic *logic, struct forcing forcing,
                                 const struct alternatives *ways, struct claim outcome)
{
    struct claim first = ways->claims[0];
    if (ways->group != BY_CELL) {
        highlight(logic, ways->group, 0);
        SAY("In %s, %c is in %s.", GROUP(ways->group), DIGIT(first.digit),
            PLACES(ways->group, places_of(logic, ways->group, first.digit), "or"));
    } else if (ways->claims[1].holds) {
        SAY("The cell %s is %s.", CELL(first.cell), DIGITS(logic->candidates[first.cell], "or"));
    } else {
        SAY("The cell %s either is %c or is not.", CELL(first.cell), DIGIT(first.digit));
    }
    for (unsigned way = 0; way < ways->count; way++) {
        follow(logic, ways->claims[way], forcing.inferences);
        if (fact_of(logic, outcome) > 0) {
            SAY(" ");
            say_derivation(logic, fact_of(logic, outcome), NO_FACT);
        }
    }
    SAY(" In every case, ");
    say_claim(logic, outcome);
    SAY(".");
}

/* Keeps the tallies that this branch confirms for `allowance` facts in all. Returns how many. */
static size_t confirm_tallies(struct sudoku_logic *logic, size_t count, unsigned allowance)
{
    struct chain_space *space = logic->chains;
    size_t kept = 0;
    for (size_t i = 0; i < count; i++) {
        struct tally tally = space->tallies[i];
        int32_t fact = fact_of(logic, tally.claim);
        if (fact == NO_FACT || tally.cost + space->facts[fact].depth >= allowance)
            continue;
        unsigned grounds = count_grounds(space, fact);
        tally.cost += grounds;
        if (spend(logic, grounds / 4) && tally.cost <= allowance)
            space->tallies[kept++] = tally;
    }
    return kept;
}

static void try_alternatives(struct sudoku_logic *logic, struct forcing forcing,
                             const struct alternatives *ways)
{
    const struct technique *technique = forcing.technique;
    struct chain_space *space = logic->chains;
    unsigned most_facts = most_facts_wanted(logic, technique->rating);
    if (ways->count < (forcing.inferences.is_dynamic ? 2 : 3) || most_facts < ways->count)
        return;
    forcing.inferences.max_depth = most_facts - ways->count;
    size_t count = 0;
    for (unsigned way = 0; way < ways->count && (count || !way); way++) {
        follow(logic, ways->claims[way], forcing.inferences);
        for (; !way && count < space->fact_count; count++)
            space->tallies[count] = (struct tally){space->facts[count].claim};
        count = confirm_tallies(logic, count, most_facts - (ways->count - 1 - way));
    }
    if (!count)
        return;
    struct tally best = space->tallies[0];
    for (size_t i = 1; i < count; i++)
        if (space->tallies[i].cost < best.cost)
            best = space->tallies[i];
    if (keep_claim(logic, technique->name, chain_rating(technique->rating, best.cost),
                   best.claim) &&
        logic->explains)
        explain_alternatives(logic, forcing, ways, best.claim);
}

static void try_cell(struct sudoku_logic *logic, struct forcing forcing, uint16_t cell)
{
    struct alternatives ways = {.group = BY_CELL};
    FOR_EACH_BIT (digit, logic->candidates[cell])
        ways.claims[ways.count++] = (struct claim){cell, (uint8_t)digit, true};
    try_alternatives(logic, forcing, &ways);
    if (!forcing.inferences.is_dynamic || ways.count < 3)
        return;
    FOR_EACH_BIT (digit, logic->candidates[cell])
        try_alternatives(
            logic, forcing,
            &(struct alternatives){
                {{cell, (uint8_t)digit, true}, {cell, (uint8_t)digit, false}}, 2, BY_CELL});
}

static void try_all_alternatives(struct sudoku_logic *logic, struct forcing forcing)
{
    for (unsigned cell = 0; cell < logic->layout->cells && !logic->stopped; cell++)
        try_cell(logic, forcing, (uint16_t)cell);
    for (unsigned group = 0; group < logic->layout->groups && !logic->stopped; group++) {
        FOR_EACH_BIT (digit, logic->missing[group]) {
            struct alternatives ways = {.group = group};
            FOR_EACH_BIT (place, places_of(logic, group, digit))
                ways.claims[ways.count++] =
                    (struct claim){(uint16_t)cell_of(logic, group, place), (uint8_t)digit, true};
            try_alternatives(logic, forcing, &ways);
        }
    }
}

static void find_nishio_of(struct sudoku_logic *logic, const struct technique *technique,
                           unsigned digit)
{
    struct inferences inferences = {.last_in_group = true, .is_dynamic = true};
    try_contradictions(logic, (struct forcing){technique, inferences}, bit_of(digit));
}

void find_nishio(struct sudoku_logic *logic, const struct technique *technique)
{
    chain_space_for(logic);
    search_each_digit(logic, technique, find_nishio_of);
}

void find_forcing_chains(struct sudoku_logic *logic, const struct technique *technique)
{
    struct inferences inferences = {
        .fills_cell = true, .last_in_cell = true, .last_in_group = true};
    chain_space_for(logic);
    try_all_alternatives(logic, (struct forcing){technique, inferences});
}

/* With a `size`, patterns count as links too. */
void find_dynamic_chains(struct sudoku_logic *logic, const struct technique *technique)
{
    struct inferences inferences = {.fills_cell = true,
                                    .last_in_cell = true,
                                    .last_in_group = true,
                                    .is_dynamic = true,
                                    .uses_patterns = technique->size > 0};
    chain_space_for(logic);
    try_contradictions(logic, (struct forcing){technique, inferences}, UINT32_MAX);
    try_all_alternatives(logic, (struct forcing){technique, inferences});
}
