#include "tools/morris_match/match.h"

#include <stdio.h>
#include <stdlib.h>

#include "engine/arena/statistics.h"
#include "engine/core/clock.h"
#include "engine/morris/notation.h"

enum { FIRST_GUESS_NODES_A_MS = 4000, PAIRS_BETWEEN_REPORTS = 10 };

void record_start(struct record *record)
{
    morris_game_start(&record->game, &MORRIS_STANDARD_RULES, morris_start(&MORRIS_STANDARD_RULES));
    record->plies = 0;
}

void record_play(struct record *record, morris_move move)
{
    struct complaint complaint;
    if (!morris_game_allows(&record->game, move, &complaint)) {
        fprintf(stderr, "morris_match: %s in %s: %s\n", morris_move_text(move).text,
                morris_position_text(record->game.position).text, complaint.text);
        exit(1);
    }
    morris_game_play(&record->game, move);
    record->moves =
        alloc_grow(record->moves, &record->capacity, record->plies + 1, sizeof *record->moves);
    record->moves[record->plies++] = move;
}

/* White's result: 0, 1 or 2 half points. */
static unsigned play_game(struct player *white, struct player *black, uint64_t seed)
{
    struct record record = {0};
    struct rng rng = rng_seeded(seed);
    record_start(&record);
    for (;;) {
        struct morris_moves moves;
        morris_game_moves(&record.game, &moves);
        if (!moves.count)
            break;
        struct player *mover = record.game.position.side == MORRIS_WHITE ? white : black;
        if (record.plies < MORRIS_OPENING_PLIES || moves.count == 1) {
            record_play(&record, moves.items[rng_below(&rng, moves.count)]);
        } else {
            record_play(&record, mover->choose(mover, &record, rng_next(&rng)));
            mover->effort.moves++;
        }
    }
    free(record.moves);
    enum morris_status status = morris_game_verdict(&record.game).status;
    return status == MORRIS_DRAW ? 1 : status == MORRIS_WHITE_WINS ? 2 : 0;
}

static double cpu_ms_a_move(const struct effort *effort)
{
    return (double)effort->cpu_ns / NS_PER_MS / (double)effort->moves;
}

void play_match(const char *title, struct player *first, struct player *second, unsigned games,
                unsigned seed)
{
    unsigned by_half_points[3] = {0};
    struct tally pairs = {0};
    for (unsigned pair = 0; pair < games / 2; pair++) {
        unsigned as_white = play_game(first, second, seed + pair);
        unsigned as_black = 2 - play_game(second, first, seed + pair);
        by_half_points[as_white]++;
        by_half_points[as_black]++;
        tally_add(&pairs, 25.0 * (as_white + as_black));
        if (pairs.count % PAIRS_BETWEEN_REPORTS == 0)
            fprintf(stderr, "after %u games: +%u =%u -%u\r", 2 * pair + 2, by_half_points[2],
                    by_half_points[1], by_half_points[0]);
    }
    printf("%s: +%u =%u -%u, %.1f%% ± %.1f; %.2f and %.2f ms of CPU a move\n", title,
           by_half_points[2], by_half_points[1], by_half_points[0], pairs.mean,
           tally_margin95(&pairs), cpu_ms_a_move(&first->effort), cpu_ms_a_move(&second->effort));
    fflush(stdout);
}

double million_nodes_a_second(const struct effort *effort)
{
    return (double)effort->nodes * NS_PER_US / (double)effort->cpu_ns;
}

uint64_t nodes_for(const struct effort *effort, unsigned cpu_ms)
{
    if (!effort->nodes)
        return (uint64_t)cpu_ms * FIRST_GUESS_NODES_A_MS;
    return (uint64_t)(million_nodes_a_second(effort) * 1000 * cpu_ms) + 1;
}

static morris_move choose_by_search(struct player *player, const struct record *record,
                                    uint64_t seed)
{
    struct engine_player *engine = CONTAINER_OF(player, struct engine_player, player);
    struct budget budget;
    budget_init(&budget, &engine->worker, NULL);
    uint64_t nodes = engine->cpu_ms ? nodes_for(&player->effort, engine->cpu_ms) : 0;
    budget_start(&budget, (struct budget_limits){.nodes = nodes});
    engine->options.seed = seed;
    struct morris_analysis analysis = morris_search(&record->game, &engine->options, &budget);
    player->effort.nodes += analysis.nodes;
    player->effort.cpu_ns += budget_usage(&budget).cpu_us * NS_PER_US;
    return analysis.lines[0].moves[0];
}

struct engine_player engine_player(unsigned level, unsigned cpu_ms)
{
    struct engine_player engine = {{choose_by_search}, morris_default_options(), cpu_ms};
    engine.options.level = level;
    return engine;
}

static morris_move choose_as_beginner(struct player *player, const struct record *record,
                                      uint64_t seed)
{
    (void)player;
    struct morris_moves moves;
    morris_game_moves(&record->game, &moves);
    struct rng rng = rng_seeded(seed);
    rng_shuffle(&rng, moves.items, moves.count, sizeof *moves.items);
    uint64_t threats = morris_mill_points(record->game.position.other);
    morris_move chosen = moves.items[0];
    for (unsigned i = 0; i < moves.count; i++) {
        if (morris_move_takes(moves.items[i]))
            return moves.items[i];
        if (threats >> morris_move_to(moves.items[i]) & 1)
            chosen = moves.items[i];
    }
    return chosen;
}

struct player beginner_player(void)
{
    return (struct player){choose_as_beginner};
}
