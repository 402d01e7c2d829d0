#include "engine/morris/tablebase/check.h"

#include <limits.h>

#include "engine/morris/notation.h"

/* Greater is better for the mover: a quick win, then a slow one, a draw, and a slow loss. */
static int worth_of(struct morris_verdict verdict)
{
    return verdict.result * (INT_MAX - (int)verdict.plies);
}

static struct morris_verdict verdict_from_moves(const struct morris_tablebase *tablebase,
                                                struct morris_position position)
{
    struct morris_rules rules = MORRIS_STANDARD_RULES;
    rules.flying = tablebase->flying;
    struct morris_moves moves;
    morris_list_moves(position, &rules, &moves);

    const struct morris_verdict lost = {-1, 0};
    struct morris_verdict best = lost;
    for (unsigned i = 0; i < moves.count; i++) {
        struct morris_position after = morris_after(position, moves.items[i]);
        struct morris_verdict reply =
            morris_mover_lacks_stones(after) ? lost : morris_tablebase_probe(tablebase, after);
        struct morris_verdict verdict = {-reply.result, reply.result ? reply.plies + 1 : 0};
        if (worth_of(verdict) > worth_of(best))
            best = verdict;
    }
    return best;
}

bool tablebase_check_position(const struct morris_tablebase *tablebase,
                              struct morris_position position, struct complaint *complaint)
{
    static const char *const names[] = {"loss", "draw", "win"};
    struct morris_verdict held = morris_tablebase_probe(tablebase, position);
    struct morris_verdict derived = verdict_from_moves(tablebase, position);
    if (worth_of(held) == worth_of(derived))
        return true;
    return complain(complaint, "\"%s\" is held as a %s in %u, but its moves give a %s in %u.",
                    morris_position_text(position).text, names[held.result + 1], held.plies,
                    names[derived.result + 1], derived.plies);
}

static uint32_t random_stones(struct rng *rng, unsigned count, uint32_t taken)
{
    uint32_t stones = 0;
    while ((unsigned)morris_count(stones) < count)
        stones |= 1U << rng_below(rng, MORRIS_POINTS) & ~taken;
    return stones;
}

bool tablebase_check_samples(const struct morris_tablebase *tablebase, unsigned mover,
                             unsigned other, uint64_t samples, struct rng *rng,
                             struct complaint *complaint)
{
    for (uint64_t sample = 0; sample < samples; sample++) {
        struct morris_position position = {.own = random_stones(rng, mover, 0)};
        position.other = random_stones(rng, other, position.own);
        if (!tablebase_check_position(tablebase, position, complaint))
            return false;
    }
    return true;
}
