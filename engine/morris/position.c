#include "engine/morris/position.h"

#include "engine/morris/movegen.h"

#define ALONG_RING(point, steps) (1U << (((point) & ~7) | (((point) + (steps)) & 7)))
#define ALONG_SPOKE(point) ((1U << (point) << 8 | 1U << (point) >> 8) & 0xaaaaaa)
#define ADJACENT(point) (ALONG_RING(point, 1) | ALONG_RING(point, 7) | ALONG_SPOKE(point))
#define ADJACENT_4(at) ADJACENT(at), ADJACENT((at) + 1), ADJACENT((at) + 2), ADJACENT((at) + 3)

const uint32_t morris_adjacent[MORRIS_POINTS] = {
    ADJACENT_4(0), ADJACENT_4(4), ADJACENT_4(8), ADJACENT_4(12), ADJACENT_4(16), ADJACENT_4(20),
};

uint64_t morris_canonical_key(struct morris_position position)
{
    uint64_t least = UINT64_MAX;
    for (unsigned symmetry = 0; symmetry < MORRIS_SYMMETRIES; symmetry++) {
        struct morris_position image = position;
        image.own = morris_transform(position.own, symmetry);
        image.other = morris_transform(position.other, symmetry);
        least = MIN_OF(least, morris_key(image));
    }
    return least;
}

void morris_list_moves(struct morris_position position, const struct morris_rules *rules,
                       struct morris_moves *moves)
{
    morris_move *end = moves->items;
    if (!morris_mover_lacks_stones(position)) {
        end = morris_add_mill_moves(end, position, rules);
        end = morris_add_plain_moves(end, position, rules);
    }
    moves->count = (unsigned)(end - moves->items);
}

uint64_t morris_perft(struct morris_position position, const struct morris_rules *rules,
                      unsigned depth)
{
    if (depth == 0)
        return 1;
    struct morris_moves moves;
    morris_list_moves(position, rules, &moves);
    if (depth == 1)
        return moves.count;
    uint64_t leaves = 0;
    for (unsigned i = 0; i < moves.count; i++)
        leaves += morris_perft(morris_after(position, moves.items[i]), rules, depth - 1);
    return leaves;
}
