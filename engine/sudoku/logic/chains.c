/*
 * Alternating chains. If one candidate being false makes another true, then at least one of the two
 * is, and whatever clashes with both is false. If they clash with each other the chain is a cycle,
 * and the same goes for each of its links.
 */
#include "engine/sudoku/logic/implications.h"
#include "engine/sudoku/logic/techniques.h"
#include "engine/sudoku/logic/wording.h"

struct chain_kind {
    const char *chain, *cycle; /* a kind with no name for its chains counts only cycles */
    unsigned chain_rating, cycle_rating;
    struct inferences inferences;
};

static const struct chain_kind kinds[] = {
    {"x_chain", "x_cycle", 66, 65, {.last_in_group = true}},
    {NULL, "y_cycle", 0, 65, {.last_in_cell = true}},
    {"chain", "cycle", 70, 70, {.fills_cell = true, .last_in_cell = true, .last_in_group = true}},
};

static void strike_between(struct sudoku_logic *logic, struct claim a, struct claim b,
                           bool within_cells)
{
    if (a.digit == b.digit) {
        struct cell_set targets;
        cell_set_fill(logic, &targets);
        keep_peers_of(logic, &targets, a.cell);
        keep_peers_of(logic, &targets, b.cell);
        strike_cells(logic, &targets, a.digit);
    } else if (within_cells && a.cell == b.cell) {
        strike(logic, a.cell, ~(bit_of(a.digit) | bit_of(b.digit)));
    } else if (within_cells && set_has(peers_of(logic, a.cell), b.cell)) {
        strike(logic, a.cell, bit_of(b.digit));
        strike(logic, b.cell, bit_of(a.digit));
    }
}

static const struct fact *reason_for(const struct chain_space *space, const struct fact *fact)
{
    return &space->facts[space->reasons[fact->first_reason]];
}

static void try_cycle(struct sudoku_logic *logic, const struct chain_kind *kind, int32_t index)
{
    const struct chain_space *space = logic->chains;
    const struct fact *end = &space->facts[index];
    struct claim first = space->facts[0].claim, last = end->claim;
    bool closes = first.digit == last.digit
                      ? set_has(peers_of(logic, first.cell), last.cell)
                      : first.cell == last.cell && kind->inferences.fills_cell;
    unsigned rating = chain_rating(kind->cycle_rating, end->depth + 1);
    if (!closes || !wants(logic, rating))
        return;
    strike_between(logic, first, last, false);
    for (const struct fact *fact = reason_for(space, end); fact->depth;) {
        const struct fact *cause = reason_for(space, fact);
        strike_between(logic, fact->claim, cause->claim, false);
        fact = reason_for(space, cause);
    }
    if (!keep_draft(logic, kind->cycle, rating))
        return;
    say_derivation(logic, index, NO_FACT);
    SAY(" That rules out %c in %s again, so the chain is a loop that holds one way round or the "
        "other. Wherever it passes a symbol between two cells, one of them has it.",
        DIGIT(first.digit), CELL(first.cell));
}

static void try_chain(struct sudoku_logic *logic, const struct chain_kind *kind, int32_t index)
{
    const struct fact *end = &logic->chains->facts[index];
    struct claim first = logic->chains->facts[0].claim, last = end->claim;
    if (first.cell == last.cell && first.digit == last.digit) {
        if (!keep_claim(logic, kind->chain, chain_rating(kind->chain_rating, end->depth + 1), last))
            return;
        say_derivation(logic, index, NO_FACT);
        SAY(" That contradicts the start, so %s must be %c.", CELL(last.cell), DIGIT(last.digit));
        return;
    }
    /* The candidate that is ruled out counts at both ends. */
    unsigned rating = chain_rating(kind->chain_rating, end->depth + 3);
    if (!wants(logic, rating))
        return;
    strike_between(logic, first, last, kind->inferences.fills_cell);
    if (!keep_draft(logic, kind->chain, rating))
        return;
    say_derivation(logic, index, NO_FACT);
    SAY(" So %s is %c or %s is %c, and what clashes with both is wrong.", CELL(first.cell),
        DIGIT(first.digit), CELL(last.cell), DIGIT(last.digit));
}

static void try_premise(struct sudoku_logic *logic, const struct chain_kind *kind,
                        struct claim premise)
{
    const struct chain_space *space = logic->chains;
    struct inferences inferences = kind->inferences;
    unsigned most_facts = most_facts_wanted(logic, kind->cycle_rating);
    if (!most_facts)
        return;
    inferences.max_depth = most_facts - 1;
    follow(logic, premise, inferences);
    for (int32_t index = 0; index < (int32_t)space->fact_count; index++) {
        if (!space->facts[index].claim.holds || space->facts[index].depth < 3)
            continue;
        try_cycle(logic, kind, index);
        if (kind->chain)
            try_chain(logic, kind, index);
    }
}

static void try_premises(struct sudoku_logic *logic, const struct chain_kind *kind, uint32_t digits)
{
    for (unsigned cell = 0; cell < logic->layout->cells && !logic->stopped; cell++)
        FOR_EACH_BIT (digit, logic->candidates[cell] & digits)
            try_premise(logic, kind, (struct claim){(uint16_t)cell, (uint8_t)digit});
}

static void find_x_chain_of(struct sudoku_logic *logic, const struct technique *technique,
                            unsigned digit)
{
    (void)technique;
    try_premises(logic, &kinds[0], bit_of(digit));
}

void find_chain(struct sudoku_logic *logic, const struct technique *technique)
{
    chain_space_for(logic);
    search_each_digit(logic, technique, find_x_chain_of);
    for (size_t kind = 1; kind < COUNT_OF(kinds); kind++)
        try_premises(logic, &kinds[kind], UINT32_MAX);
}
