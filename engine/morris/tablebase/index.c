#include "engine/morris/tablebase/index.h"

#include <assert.h>
#include <stdlib.h>

/* How many sets of each size differ under the symmetries. */
static const uint32_t row_counts[MORRIS_TABLEBASE_MAX_STONES + 1] = {
    [3] = 158, [4] = 757, [5] = 2830, [6] = 8774, [7] = 22188, [8] = 46879, [9] = 82880};

static uint32_t choose(unsigned from, unsigned count)
{
    if (count > from)
        return 0;
    uint32_t ways = 1;
    for (unsigned i = 0; i < count; i++)
        ways = ways * (from - i) / (i + 1);
    return ways;
}

uint32_t tablebase_column_count(unsigned mover, unsigned other)
{
    return choose(MORRIS_POINTS - mover, other);
}

uint64_t tablebase_entry_count(unsigned mover, unsigned other)
{
    return (uint64_t)row_counts[mover] * tablebase_column_count(mover, other);
}

/* What `points` add to the rank of a set that has `below` lower points. */
static uint32_t share_of_rank(uint32_t points, unsigned below)
{
    uint32_t share = 0;
    while (points)
        share += choose(morris_pop_point(&points), ++below);
    return share;
}

static void fill_ranks(struct tablebase_sets *sets)
{
    for (uint32_t half = 0; half < TABLEBASE_HALF_SETS; half++) {
        unsigned count = (unsigned)morris_count(half);
        if (count > sets->size)
            continue;
        sets->rank_of_low[half] = (uint16_t)share_of_rank(half, 0);
        sets->rank_of_high[half] = share_of_rank(half << TABLEBASE_HALF_BITS, sets->size - count);
    }
}

/* The next larger number with as many bits set. */
static uint32_t next_set(uint32_t set)
{
    uint32_t carried = set + (set & -set);
    return carried | (set ^ carried) >> 2 >> __builtin_ctz(set);
}

static unsigned inverse_of(unsigned symmetry)
{
    const uint32_t lopsided = 0x3; /* only the identity leaves these two points in place */
    unsigned inverse = 0;
    while (morris_transform(morris_transform(lopsided, symmetry), inverse) != lopsided)
        inverse++;
    return inverse;
}

static bool is_least_image(uint32_t set)
{
    for (unsigned symmetry = 1; symmetry < MORRIS_SYMMETRIES; symmetry++) {
        if (morris_transform(set, symmetry) < set)
            return false;
    }
    return true;
}

static void add_row(struct tablebase_sets *sets, uint32_t stones)
{
    assert(sets->row_count < row_counts[sets->size]);
    struct tablebase_row row = {stones, 0};
    for (unsigned symmetry = 0; symmetry < MORRIS_SYMMETRIES; symmetry++) {
        uint32_t image = morris_transform(stones, symmetry);
        row.symmetries |= (image == stones) << symmetry;
        sets->homes[tablebase_rank(sets, image)] =
            (struct tablebase_home){sets->row_count, inverse_of(symmetry)};
    }
    sets->rows[sets->row_count++] = row;
}

static struct tablebase_sets *create_sets(unsigned size)
{
    uint32_t count = choose(MORRIS_POINTS, size);
    struct tablebase_sets *sets = alloc_zeroed(1, sizeof *sets);
    sets->size = size;
    sets->by_rank = alloc_array(count, sizeof *sets->by_rank);
    sets->homes = alloc_array(count, sizeof *sets->homes);
    sets->rows = alloc_array(row_counts[size], sizeof *sets->rows);
    fill_ranks(sets);
    for (uint32_t rank = 0, set = (1U << size) - 1; rank < count; rank++, set = next_set(set)) {
        sets->by_rank[rank] = set;
        if (is_least_image(set))
            add_row(sets, set);
    }
    assert(sets->row_count == row_counts[size]);
    return sets;
}

void tablebase_index_extend(struct tablebase_index *index, unsigned stones)
{
    for (unsigned size = MORRIS_MIN_STONES; size <= stones; size++) {
        if (!index->sets[size])
            index->sets[size] = create_sets(size);
    }
}

void tablebase_index_free(struct tablebase_index *index)
{
    for (size_t size = 0; size < COUNT_OF(index->sets); size++) {
        struct tablebase_sets *sets = index->sets[size];
        if (!sets)
            continue;
        free(sets->by_rank);
        free(sets->homes);
        free(sets->rows);
        free(sets);
    }
    *index = (struct tablebase_index){0};
}
