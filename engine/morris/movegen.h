/*
 * Move generation, inline so that each build of the search gets its own copy. Each function
 * appends at `end` and returns the new end. The side to move must have three stones or more.
 */
#pragma once

#include "engine/morris/position.h"

extern const uint32_t morris_adjacent[MORRIS_POINTS];

static ALWAYS_INLINE bool morris_mover_may_move_stones(struct morris_position position,
                                                       const struct morris_rules *rules)
{
    return !position.own_hand || rules->move_while_placing;
}

static ALWAYS_INLINE morris_move *morris_add_moves(morris_move *end, unsigned from,
                                                   uint32_t targets)
{
    while (targets)
        *end++ = morris_move_of(from, morris_pop_point(&targets), MORRIS_NO_POINT);
    return end;
}

static ALWAYS_INLINE morris_move *morris_add_takes(morris_move *end, unsigned from,
                                                   uint32_t targets, uint32_t victims)
{
    while (targets) {
        unsigned to = morris_pop_point(&targets);
        for (uint32_t left = victims; left;)
            *end++ = morris_move_of(from, to, morris_pop_point(&left));
    }
    return end;
}

/* The moves that close a mill. */
static ALWAYS_INLINE morris_move *morris_add_mill_moves(morris_move *end,
                                                        struct morris_position position,
                                                        const struct morris_rules *rules)
{
    uint32_t gaps = (uint32_t)morris_mill_points(position.own) & morris_free_points(position);
    if (!gaps)
        return end;
    /* With no enemy stone on the board, a mill takes nothing. */
    uint32_t victims = position.other ? morris_takeable(position.other) : 1U << MORRIS_NO_POINT;
    if (position.own_hand)
        end = morris_add_takes(end, MORRIS_NO_POINT, gaps, victims);
    if (!morris_mover_may_move_stones(position, rules))
        return end;

    bool flies = morris_mover_flies(position, rules);
    uint32_t movers = flies ? position.own : position.own & (uint32_t)morris_neighbours(gaps);
    while (movers) {
        unsigned from = morris_pop_point(&movers);
        uint32_t reached = flies ? gaps : gaps & morris_adjacent[from];
        uint32_t closing = reached & (uint32_t)morris_mill_points(position.own ^ 1U << from);
        end = morris_add_takes(end, from, closing, victims);
    }
    return end;
}

/* The moves that close no mill. */
static ALWAYS_INLINE morris_move *morris_add_plain_moves(morris_move *end,
                                                         struct morris_position position,
                                                         const struct morris_rules *rules)
{
    uint32_t free_points = morris_free_points(position);
    uint32_t gaps = (uint32_t)morris_mill_points(position.own) & free_points;
    if (position.own_hand)
        end = morris_add_moves(end, MORRIS_NO_POINT, free_points & ~gaps);
    if (!morris_mover_may_move_stones(position, rules))
        return end;

    bool flies = morris_mover_flies(position, rules);
    uint32_t movers =
        flies ? position.own : position.own & (uint32_t)morris_neighbours(free_points);
    while (movers) {
        unsigned from = morris_pop_point(&movers);
        uint32_t reached = flies ? free_points : free_points & morris_adjacent[from];
        if (reached & gaps)
            reached &= ~(uint32_t)morris_mill_points(position.own ^ 1U << from);
        end = morris_add_moves(end, from, reached);
    }
    return end;
}
