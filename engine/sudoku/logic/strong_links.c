/*
 * Short chains on one digit: skyscrapers, kites, turbot fish and empty rectangles. A link splits
 * the digit's places in a group into two ends, one of which holds it. The far end of one link
 * shares a group with the near end of the next, so the digit is at the chain's first end or at its
 * last.
 */
#include "engine/sudoku/logic/techniques.h"
#include "engine/sudoku/logic/wording.h"

enum { MAX_LINKS = 4, GROUPED_SURCHARGE = 3 };

struct link {
    unsigned group;
    uint32_t near, far;
};

struct link_chain {
    const struct technique *technique;
    unsigned digit;
    struct link links[MAX_LINKS];
    struct cell_set targets; /* the digit's candidates that see the first end */
    struct cell_set reach;   /* the cells that see one of those, where the last end must lie */
};

struct chain_shape {
    bool grouped, has_block, lines_cross;
};

static struct chain_shape shape_of(const struct sudoku_logic *logic, const struct link_chain *chain,
                                   unsigned count)
{
    struct chain_shape shape = {0};
    for (const struct link *link = chain->links; link < chain->links + count; link++) {
        shape.grouped |= !is_pair(link->near | link->far);
        shape.has_block |= is_block(logic, link->group);
        for (const struct link *other = chain->links; other < link; other++)
            shape.lines_cross |= !is_block(logic, link->group) && !is_block(logic, other->group) &&
                                 groups_meet(logic, link->group, other->group);
    }
    return shape;
}

static const char *name_of(const struct technique *technique, struct chain_shape shape)
{
    if (technique->size > 2 || shape.has_block)
        return technique->name;
    return shape.lines_cross ? "kite" : "skyscraper";
}

static void explain(struct sudoku_logic *logic, const struct link_chain *chain)
{
    const struct link *first = chain->links, *last = first + chain->technique->size - 1;
    SAY("If %c is not in %s,", DIGIT(chain->digit), PLACES(first->group, first->near, "or"));
    for (const struct link *link = first; link <= last; link++) {
        highlight(logic, link->group, link->near | link->far);
        if (link > first)
            SAY(" That rules out %s, so", PLACES(link->group, link->near, "and"));
        SAY(" %s has it in %s.", GROUP(link->group), PLACES(link->group, link->far, "or"));
    }
    SAY(" So one end of this chain is %c, and no cell that sees both ends can be.",
        DIGIT(chain->digit));
}

static void conclude(struct sudoku_logic *logic, const struct link_chain *chain)
{
    const struct technique *technique = chain->technique;
    const struct link *last = &chain->links[technique->size - 1];
    struct cell_set targets;
    for (unsigned word = 0; word < logic->words; word++)
        targets.words[word] = chain->targets.words[word];
    keep_peers_of_places(logic, &targets, last->group, last->far);
    strike_cells(logic, &targets, chain->digit);
    if (!logic->draft.count)
        return;
    struct chain_shape shape = shape_of(logic, chain, technique->size);
    unsigned surcharge = shape.grouped ? GROUPED_SURCHARGE : shape.has_block + shape.lines_cross;
    if (keep_draft(logic, name_of(technique, shape), technique->rating + surcharge))
        explain(logic, chain);
}

static void extend(struct sudoku_logic *logic, struct link_chain *chain, unsigned count);

/* Whether the link shares no candidate with the chain so far. */
static bool is_fresh(const struct sudoku_logic *logic, const struct link_chain *chain,
                     unsigned count, unsigned group)
{
    uint32_t places = places_of(logic, group, chain->digit);
    for (unsigned i = 0; i < count; i++)
        if (places_within(logic, group, places, members_of(logic, chain->links[i].group)))
            return false;
    return true;
}

static bool is_worth_linking(const struct sudoku_logic *logic, const struct link_chain *chain,
                             uint32_t places)
{
    return wants(logic, chain->technique->rating + (is_pair(places) ? 0 : GROUPED_SURCHARGE));
}

/* Whether each of the group's `places` is in one of the two sets. */
static bool all_within(const struct sudoku_logic *logic, unsigned group, uint32_t places,
                       const uint64_t *some, const uint64_t *others)
{
    FOR_EACH_BIT (place, places) {
        unsigned cell = cell_of(logic, group, place);
        if (!set_has(some, cell) && !set_has(others, cell))
            return false;
    }
    return true;
}

/* Adds each link whose near end is in `bridge`, which holds the chain's far end. */
static void cross(struct sudoku_logic *logic, struct link_chain *chain, unsigned count,
                  unsigned bridge)
{
    bool is_last = count + 1 == chain->technique->size;
    FOR_EACH_BIT (place, places_of(logic, bridge, chain->digit)) {
        unsigned cell = cell_of(logic, bridge, place);
        if (set_has(members_of(logic, chain->links[count - 1].group), cell))
            continue;
        FOR_EACH_GROUP_OF (in, logic, cell) {
            uint32_t places = places_of(logic, in->group, chain->digit);
            if (in->group == bridge || !is_worth_linking(logic, chain, places) || !spend(logic, 3))
                continue;
            if (is_last && !all_within(logic, in->group, places, members_of(logic, bridge),
                                       chain->reach.words))
                continue;
            uint32_t near = places_within(logic, in->group, places, members_of(logic, bridge));
            if (near == places || lowest_bit(near) != in->place ||
                !is_fresh(logic, chain, count, in->group))
                continue;
            chain->links[count] = (struct link){in->group, near, places & ~near};
            extend(logic, chain, count + 1);
        }
    }
}

static void extend(struct sudoku_logic *logic, struct link_chain *chain, unsigned count)
{
    if (count == chain->technique->size) {
        conclude(logic, chain);
        return;
    }
    struct link last = chain->links[count - 1];
    FOR_EACH_GROUP_OF (in, logic, cell_of(logic, last.group, lowest_bit(last.far)))
        if (in->group != last.group && spend(logic, 1) &&
            places_within(logic, last.group, last.far, members_of(logic, in->group)) == last.far)
            cross(logic, chain, count, in->group);
}

static bool aim(const struct sudoku_logic *logic, struct link_chain *chain,
                const struct cell_set *candidates)
{
    const struct link *first = chain->links;
    unsigned words = logic->words;
    bool any = false;
    for (unsigned word = 0; word < words; word++)
        chain->targets.words[word] =
            candidates->words[word] & ~members_of(logic, first->group)[word];
    keep_peers_of_places(logic, &chain->targets, first->group, first->near);
    for (unsigned word = 0; word < words; word++) {
        for (uint64_t left = chain->targets.words[word]; left; left &= left - 1, any = true) {
            const uint64_t *peers = peers_of(logic, word * 64 + (unsigned)__builtin_ctzll(left));
            for (unsigned i = 0; i < words; i++)
                chain->reach.words[i] = (any ? chain->reach.words[i] : 0) | peers[i];
        }
    }
    return any;
}

static void start_in(struct sudoku_logic *logic, struct link_chain *chain, unsigned group,
                     const struct cell_set *candidates)
{
    uint32_t places = places_of(logic, group, chain->digit);
    FOR_EACH_BIT (place, places) {
        FOR_EACH_GROUP_OF (in, logic, cell_of(logic, group, place)) {
            if (in->group == group || !is_worth_linking(logic, chain, places) || !spend(logic, 3))
                continue;
            uint32_t far = places_within(logic, group, places, members_of(logic, in->group));
            chain->links[0] = (struct link){group, places & ~far, far};
            if (far != places && lowest_bit(far) == place && aim(logic, chain, candidates))
                cross(logic, chain, 1, in->group);
        }
    }
}

static void find_links_of(struct sudoku_logic *logic, const struct technique *technique,
                          unsigned digit)
{
    struct link_chain chain = {technique, digit};
    struct cell_set candidates = {0};
    for (unsigned cell = 0; cell < logic->layout->cells; cell++)
        candidates.words[cell / 64] |= (uint64_t)(logic->candidates[cell] >> digit & 1)
                                       << cell % 64;
    for (unsigned group = 0; group < logic->layout->groups && !logic->stopped; group++)
        start_in(logic, &chain, group, &candidates);
}

void find_strong_links(struct sudoku_logic *logic, const struct technique *technique)
{
    search_each_digit(logic, technique, find_links_of);
}
