/*
 * The `auto` search: PVS with move ordering by history, late move reductions and futility pruning.
 * kernel_scalar.c and kernel_avx2.c each include this file, to build it for their instruction set.
 *
 * Nothing is reduced or pruned in a window of decisive scores, and no move is skipped while all
 * those tried lose, so a proved score is a real proof.
 */
#pragma once

#include "engine/morris/movegen.h"
#include "engine/morris/searcher.h"

enum {
    HISTORY_LIMIT = 8192,
    FUTILITY_DEPTH = 4,
    FUTILITY_MARGIN = 40, /* a ply */
};

static int evaluate(const struct morris_searcher *searcher, struct morris_position position)
{
    return morris_evaluate(position, &searcher->context.rules, searcher->context.weights);
}

static ALWAYS_INLINE bool is_decisive(int score)
{
    return score > MORRIS_DECISIVE || score < -MORRIS_DECISIVE;
}

/* Hands out moves best first, and generates none until the table's move has failed to cut. */
struct picker {
    morris_move table_move;
    bool generated;
    unsigned next, count;
    int32_t ranked[MORRIS_MAX_MOVES]; /* a rank in the high half, the move in the low */
};

static ALWAYS_INLINE int16_t *history_of(struct morris_searcher *searcher, unsigned side,
                                         morris_move move)
{
    return morris_move_takes(move) ? &searcher->victim_history[side][morris_move_taken(move)]
                                   : &searcher->step_history[side][move & 0x3ff];
}

static void rank_moves(struct picker *picker, struct morris_searcher *searcher,
                       struct morris_position position, int ply)
{
    enum { CAPTURE = 20000, BLOCK = 10000, KILLER = 5000 };
    const struct morris_rules *rules = &searcher->context.rules;
    morris_move moves[MORRIS_MAX_MOVES];
    morris_move *end = morris_add_mill_moves(moves, position, rules);
    end = morris_add_plain_moves(end, position, rules);

    uint32_t free_points = morris_free_points(position);
    uint32_t threats =
        free_points &
        (position.other_hand ? morris_mill_points(position.other)
                             : morris_slide_mill_points(position.other, position.other));
    morris_move killer = searcher->frames[ply].killer;
    for (const morris_move *move = moves; move < end; move++) {
        int rank = *history_of(searcher, position.side, *move);
        if (morris_move_takes(*move))
            rank += CAPTURE;
        else
            rank +=
                (int)(threats >> morris_move_to(*move) & 1) * BLOCK + (*move == killer) * KILLER;
        picker->ranked[picker->count] = rank * 0x10000 + *move;
        picker->count += *move != picker->table_move;
    }
    picker->generated = true;
}

static ALWAYS_INLINE morris_move pick_move(struct picker *picker, struct morris_searcher *searcher,
                                           struct morris_position position, int ply)
{
    if (!picker->generated)
        rank_moves(picker, searcher, position, ply);
    if (picker->next == picker->count)
        return MORRIS_NO_MOVE;
    /* One pass carries the best to the end of its run, with no branch to mispredict. */
    int32_t best = picker->ranked[picker->next++];
    for (unsigned i = picker->next; i < picker->count; i++) {
        int32_t other = picker->ranked[i];
        picker->ranked[i] = MIN_OF(best, other);
        best = MAX_OF(best, other);
    }
    picker->ranked[picker->next - 1] = best;
    return (morris_move)best;
}

static ALWAYS_INLINE void nudge_history(int16_t *history, int change)
{
    *history += change - *history * (change < 0 ? -change : change) / HISTORY_LIMIT;
}

/* Rewards the move that cut, at the cost of those that were tried before it. */
static ALWAYS_INLINE void learn_from_cutoff(struct morris_searcher *searcher,
                                            const struct picker *picker, unsigned side, int ply,
                                            int depth, morris_move move)
{
    int reward = MIN_OF(depth * depth * 16, HISTORY_LIMIT / 4);
    nudge_history(history_of(searcher, side, move), reward);
    for (unsigned i = 0; i + 1 < picker->next; i++)
        nudge_history(history_of(searcher, side, (morris_move)picker->ranked[i]), -reward);
    if (!morris_move_takes(move))
        searcher->frames[ply].killer = move;
}

static ALWAYS_INLINE int late_move_reduction(int depth, unsigned tried, bool principal)
{
    if (depth < 3 || tried < 3)
        return 0;
    return 1 + (tried >= 6 && depth >= 5) + (tried >= 12 && depth >= 7) - principal;
}

static int search_moves(struct morris_searcher *searcher, struct morris_position position, int ply,
                        int depth, int alpha, int beta);

static ALWAYS_INLINE int search_node(struct morris_searcher *searcher,
                                     struct morris_position position, int ply, int depth, int alpha,
                                     int beta)
{
    int value;
    if (morris_is_settled(searcher, position, ply, &value))
        return value;
    if (depth <= 0 || ply >= MORRIS_MAX_PLY)
        return evaluate(searcher, position);
    return search_moves(searcher, position, ply, depth, alpha, beta);
}

static int search(struct morris_searcher *searcher, struct morris_position position, int ply,
                  int depth, int alpha, int beta)
{
    return search_node(searcher, position, ply, depth, alpha, beta);
}

static int search_moves(struct morris_searcher *searcher, struct morris_position position, int ply,
                        int depth, int alpha, int beta)
{
    if (alpha >= MORRIS_WIN - ply - 1)
        return MORRIS_WIN - ply - 1; /* no win from here is quicker than one already found */
    bool principal = beta - alpha > 1;
    bool selective = principal || !is_decisive(beta);
    struct morris_entry entry = morris_recall(searcher, ply);
    if (morris_entry_cuts(entry, depth, alpha, beta))
        return entry.value;
    if (!principal && selective && depth <= FUTILITY_DEPTH) {
        int standing = evaluate(searcher, position);
        if (standing - FUTILITY_MARGIN * depth >= beta)
            return standing;
    }

    struct picker picker;
    picker.table_move = entry.move;
    picker.generated = false;
    picker.next = picker.count = 0;
    int first_alpha = alpha, best = -MORRIS_INFINITE;
    morris_move best_move = entry.move;
    morris_move move = entry.move ? entry.move : pick_move(&picker, searcher, position, ply);
    for (unsigned tried = 0; move; tried++, move = pick_move(&picker, searcher, position, ply)) {
        struct morris_position child = morris_descend(searcher, position, ply, move);
        int value = alpha + 1;
        int reduction = is_decisive(alpha) || morris_move_takes(move)
                            ? 0
                            : late_move_reduction(depth, tried, principal);
        if (reduction > 0)
            value = -search(searcher, child, ply + 1, depth - 1 - reduction, -alpha - 1, -alpha);
        if (value > alpha && principal && tried > 0 && depth > 1)
            value = -search(searcher, child, ply + 1, depth - 1, -alpha - 1, -alpha);
        if (value > alpha)
            value = -search_node(searcher, child, ply + 1, depth - 1, -beta, -alpha);
        if (searcher->stopped)
            return 0;
        best = MAX_OF(best, value);
        if (value <= alpha)
            continue;
        alpha = value;
        best_move = move;
        if (principal)
            morris_keep_line(searcher, ply, move);
        if (value >= beta) {
            learn_from_cutoff(searcher, &picker, position.side, ply, depth, move);
            break;
        }
    }
    morris_remember(searcher, ply, depth, first_alpha, beta, best, best_move);
    return best;
}
