/* Pointing, claiming and pairs as links of a dynamic chain, on the board as the chain has left it.
 */
#include "engine/sudoku/logic/implications.h"

static uint32_t live_places(const struct sudoku_logic *logic, unsigned group, unsigned digit)
{
    return logic->chains->places[group * logic->symbols + digit];
}

/* `source` is where the pattern lies. */
static void rule_out(struct sudoku_logic *logic, unsigned source, size_t first_reason,
                     unsigned group, uint32_t places, uint32_t digits)
{
    FOR_EACH_BIT (place, places) {
        unsigned cell = cell_of(logic, group, place);
        FOR_EACH_BIT (digit, logic->chains->candidates[cell] & digits)
            add_fact(logic, (struct claim){(uint16_t)cell, (uint8_t)digit}, source, first_reason);
    }
}

static void follow_lock(struct sudoku_logic *logic, unsigned group, unsigned digit)
{
    uint32_t places = live_places(logic, group, digit);
    FOR_EACH_GROUP_OF (in, logic, cell_of(logic, group, lowest_bit(places))) {
        if (in->group == group || !spend(logic, 1) ||
            places_within(logic, group, places, members_of(logic, in->group)) != places)
            continue;
        uint32_t victims = live_places(logic, in->group, digit);
        victims &= ~places_within(logic, in->group, victims, members_of(logic, group));
        if (!victims)
            continue;
        size_t first_reason = logic->chains->reason_count;
        cite_group(logic, group, digit);
        rule_out(logic, group, first_reason, in->group, victims, bit_of(digit));
    }
}

static void follow_hidden_pair(struct sudoku_logic *logic, unsigned group, unsigned digit)
{
    uint32_t places = live_places(logic, group, digit);
    FOR_EACH_BIT (other, logic->missing[group] & ~bit_of(digit)) {
        if (live_places(logic, group, other) != places)
            continue;
        size_t first_reason = logic->chains->reason_count;
        cite_group(logic, group, digit);
        cite_group(logic, group, other);
        rule_out(logic, group, first_reason, group, places, ~(bit_of(digit) | bit_of(other)));
    }
}

static void follow_naked_pair(struct sudoku_logic *logic, unsigned cell)
{
    uint32_t pair = logic->chains->candidates[cell];
    FOR_EACH_GROUP_OF (in, logic, cell) {
        FOR_EACH_BIT (place, live_places(logic, in->group, lowest_bit(pair)) & ~bit_of(in->place)) {
            unsigned other = cell_of(logic, in->group, place);
            if (logic->chains->candidates[other] != pair || !spend(logic, 4))
                continue;
            size_t first_reason = logic->chains->reason_count;
            cite_cell(logic, cell);
            cite_cell(logic, other);
            uint32_t rest = open_places(logic, in->group) & ~(bit_of(place) | bit_of(in->place));
            rule_out(logic, in->group, first_reason, in->group, rest, pair);
        }
    }
}

/* Only patterns that the chain has brought about can eliminate anything. */
void follow_patterns(struct sudoku_logic *logic)
{
    const struct chain_space *space = logic->chains;
    uint32_t facts_before = space->fact_count;
    for (unsigned group = 0; group < logic->layout->groups && spend(logic, 4); group++) {
        FOR_EACH_BIT (digit, logic->missing[group]) {
            uint32_t places = live_places(logic, group, digit);
            if (size_of(places) >= 2 && places != places_of(logic, group, digit))
                follow_lock(logic, group, digit);
        }
    }
    if (space->fact_count > facts_before)
        return;
    for (unsigned group = 0; group < logic->layout->groups && spend(logic, 4); group++) {
        FOR_EACH_BIT (digit, logic->missing[group]) {
            uint32_t places = live_places(logic, group, digit);
            if (is_pair(places) && places != places_of(logic, group, digit))
                follow_hidden_pair(logic, group, digit);
        }
    }
    for (unsigned cell = 0; cell < logic->layout->cells; cell++)
        if (is_pair(space->candidates[cell]) && space->candidates[cell] != logic->candidates[cell])
            follow_naked_pair(logic, cell);
}
