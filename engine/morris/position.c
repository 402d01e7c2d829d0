#include "engine/morris/position.h"

#include "engine/morris/movegen.h"

#define FOR_4(item, at) item(at), item((at) + 1), item((at) + 2), item((at) + 3)
#define FOR_RING(item, at) FOR_4(item, at), FOR_4(item, (at) + 4)
#define FOR_BOARD(item) FOR_RING(item, 0), FOR_RING(item, 8), FOR_RING(item, 16)

#define ALONG_RING(point, steps) (((point) & ~7) | (((point) + (steps)) & 7))
#define SPOKE_ENDS(point) ((1U << (point) << 8 | 1U << (point) >> 8) & 0xaaaaaa)
#define ADJACENT(point)                                                                            \
    (1U << ALONG_RING(point, 1) | 1U << ALONG_RING(point, 7) | SPOKE_ENDS(point))

const uint32_t morris_adjacent[MORRIS_POINTS] = {FOR_BOARD(ADJACENT)};

#define SLIDE(from, to) ((to) | (from) << 5 | MORRIS_NO_POINT << 10)
#define CLOCKWISE_TO(point) SLIDE(ALONG_RING(point, 7), point)
#define ANTICLOCKWISE_TO(point) SLIDE(ALONG_RING(point, 1), point)
#define ALONG_SPOKE(bit) ((bit) % 2 ? SLIDE(bit, (bit) + 8) : SLIDE((bit) + 9, (bit) + 1))

const morris_move morris_slide_of_bit[64] = {
    FOR_BOARD(CLOCKWISE_TO),
    FOR_BOARD(ANTICLOCKWISE_TO),
    FOR_RING(ALONG_SPOKE, 0),
    FOR_RING(ALONG_SPOKE, 8),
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
