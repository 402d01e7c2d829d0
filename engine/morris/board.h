/*
 * The board as 24 bits: a byte for each ring, from the outside in, each running clockwise from its
 * top left corner. Even bits are corners; odd bits are midpoints, which the spokes join.
 *
 *      0-------1-------2
 *      |   8---9--10   |
 *      |   |16 17 18   |
 *      7--15-23  19-11-3
 *      |   |22 21 20   |
 *      |  14--13--12   |
 *      6-------5-------4
 *
 * The shifts below also work on two boards at once, one in each half of 64 bits.
 */
#pragma once

#include "engine/core/base.h"

enum { MORRIS_POINTS = 24, MORRIS_BOARD = 0xffffff, MORRIS_SYMMETRIES = 16 };

#define MORRIS_TWICE(points) ((uint64_t)(points)*UINT64_C(0x100000001))
#define MORRIS_CORNERS MORRIS_TWICE(0x555555)
#define MORRIS_MIDPOINTS MORRIS_TWICE(0xaaaaaa)
#define MORRIS_OUTER_MIDPOINTS MORRIS_TWICE(0x0000aa)
#define MORRIS_CROSSINGS MORRIS_TWICE(0x00aa00)
#define MORRIS_INNER_MIDPOINTS MORRIS_TWICE(0xaa0000)

static ALWAYS_INLINE int morris_count(uint32_t points)
{
    return __builtin_popcount(points);
}

/* Removes the lowest point from a set that is not empty, and returns it. */
static ALWAYS_INLINE unsigned morris_pop_point(uint32_t *points)
{
    unsigned point = (unsigned)__builtin_ctz(*points);
    *points &= *points - 1;
    return point;
}

static ALWAYS_INLINE uint64_t morris_clockwise(uint64_t points)
{
    return (points << 1 & MORRIS_TWICE(0xfefefe)) | (points >> 7 & MORRIS_TWICE(0x010101));
}

static ALWAYS_INLINE uint64_t morris_anticlockwise(uint64_t points)
{
    return (points >> 1 & MORRIS_TWICE(0x7f7f7f)) | (points << 7 & MORRIS_TWICE(0x808080));
}

static ALWAYS_INLINE uint64_t morris_inward(uint64_t points)
{
    return points << 8 & (MORRIS_CROSSINGS | MORRIS_INNER_MIDPOINTS);
}

static ALWAYS_INLINE uint64_t morris_outward(uint64_t points)
{
    return points >> 8 & (MORRIS_OUTER_MIDPOINTS | MORRIS_CROSSINGS);
}

static ALWAYS_INLINE uint64_t morris_neighbours(uint64_t points)
{
    return morris_clockwise(points) | morris_anticlockwise(points) | morris_inward(points) |
           morris_outward(points);
}

/* The points, free or not, that have two of the stones in line with them, by kind of line. */
struct morris_pairs {
    uint64_t behind; /* corners, with the pair anticlockwise of them */
    uint64_t ahead;  /* corners, with the pair clockwise of them */
    uint64_t around; /* midpoints between two corners */
    uint64_t spoke;  /* midpoints, with the pair on their spoke */
};

static ALWAYS_INLINE struct morris_pairs morris_pairs_of(uint64_t stones)
{
    uint64_t after = morris_clockwise(stones), before = morris_anticlockwise(stones);
    return (struct morris_pairs){
        .behind = morris_clockwise(stones & after) & MORRIS_CORNERS,
        .ahead = (stones & before) >> 1 & MORRIS_CORNERS,
        .around = after & before & MORRIS_MIDPOINTS,
        .spoke = (stones >> 8 & stones >> 16 & MORRIS_OUTER_MIDPOINTS) |
                 (stones << 8 & stones >> 8 & MORRIS_CROSSINGS) |
                 (stones << 8 & stones << 16 & MORRIS_INNER_MIDPOINTS),
    };
}

/* The points, free or not, on which one more stone would stand in a mill. */
static ALWAYS_INLINE uint64_t morris_mill_points(uint64_t stones)
{
    struct morris_pairs pairs = morris_pairs_of(stones);
    return pairs.behind | pairs.ahead | pairs.around | pairs.spoke;
}

/* Those of the mill points that one of `sliders` reaches in a step from outside the mill's line. */
static ALWAYS_INLINE uint64_t morris_slide_mill_points(uint64_t stones, uint64_t sliders)
{
    struct morris_pairs pairs = morris_pairs_of(stones);
    return ((pairs.behind | pairs.spoke) & morris_anticlockwise(sliders)) |
           ((pairs.ahead | pairs.spoke) & morris_clockwise(sliders)) |
           (pairs.around & (morris_inward(sliders) | morris_outward(sliders)));
}

/* The stones that a mill may take: those outside mills, or all if there are none. */
static ALWAYS_INLINE uint32_t morris_takeable(uint32_t stones)
{
    uint32_t loose = stones & ~(uint32_t)morris_mill_points(stones);
    return loose ? loose : stones;
}

/* Bits 0 and 1 of `symmetry` count quarter turns, bit 2 mirrors, and bit 3 turns inside out. */
static inline uint32_t morris_transform(uint32_t points, unsigned symmetry)
{
    if (symmetry & 1)
        points = (points << 2 & 0xfcfcfc) | (points >> 6 & 0x030303);
    if (symmetry & 2)
        points = (points << 4 & 0xf0f0f0) | (points >> 4 & 0x0f0f0f);
    if (symmetry & 4) /* about the diagonal through points 0 and 4 */
        points = (points & 0x111111) | (points & 0x020202) << 6 | (points & 0x808080) >> 6 |
                 (points & 0x040404) << 4 | (points & 0x404040) >> 4 | (points & 0x080808) << 2 |
                 (points & 0x202020) >> 2;
    if (symmetry & 8)
        points = __builtin_bswap32(points) >> 8;
    return points;
}
