/* Nodes a second, on positions from all along a few games between middling players. */
#include <stdio.h>
#include <stdlib.h>

#include "engine/core/clock.h"
#include "tools/morris_match/match.h"

enum { GAMES = 4, GAME_LEVEL = 7, MAX_PLIES = 60, PLIES_APART = 7 };

/* Timed by the wall clock, so that `cpu_ns` here is elapsed time. */
static void search_on(struct worker *worker, unsigned threads, const struct morris_game *game,
                      struct effort *effort)
{
    struct budget budget;
    budget_init(&budget, worker, NULL);
    budget_start(&budget, (struct budget_limits){MORRIS_DEFAULT_TIME_MS, 0, threads});
    struct morris_search_options options = morris_default_options();
    effort->nodes += morris_search(game, &options, &budget).nodes;
    effort->cpu_ns += budget_usage(&budget).time_us * NS_PER_US;
    effort->moves++;
}

void measure_speed(struct player *peer)
{
    struct pool_options one_helper = {.threads = {[LANE_LONG] = 1}};
    struct worker worker = {.pool = pool_create(&one_helper), .lane = LANE_LONG};
    struct engine_player engine = engine_player(GAME_LEVEL, 0);
    struct effort alone = {0}, paired = {0};
    struct record record = {0};
    for (unsigned game = 0; game < GAMES; game++) {
        record_start(&record);
        while (record.plies < MAX_PLIES &&
               morris_game_verdict(&record.game).status == MORRIS_PLAYING) {
            if (record.plies % PLIES_APART == game) {
                search_on(&worker, 1, &record.game, &alone);
                search_on(&worker, 2, &record.game, &paired);
                if (peer)
                    peer->choose(peer, &record, game);
            }
            record_play(&record, engine.player.choose(&engine.player, &record,
                                                      rng_derive_seed(game, record.plies)));
        }
    }

    double speed = million_nodes_a_second(&alone), paired_speed = million_nodes_a_second(&paired);
    printf("%u positions\none thread:  %.1f M nodes/s\n", (unsigned)alone.moves, speed);
    printf("two threads: %.1f M nodes/s, %.2f times one\n", paired_speed, paired_speed / speed);
    if (peer)
        printf("Sanmill:     %.1f M nodes/s; one thread is %.2f times that\n",
               million_nodes_a_second(&peer->effort),
               speed / million_nodes_a_second(&peer->effort));
    free(record.moves);
    worker_release(&engine.worker);
    worker_release(&worker);
    pool_destroy(worker.pool);
}
