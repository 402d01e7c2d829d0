/* Matches between two players, from random openings that are each played with both colours. */
#pragma once

#include "engine/morris/search.h"

struct effort {
    uint64_t moves, nodes;
    int64_t cpu_ns;
};

/* The game so far, from the start. */
struct record {
    struct morris_game game;
    unsigned plies;
    morris_move *moves;
    size_t capacity;
};

/* Embed it in the player's own struct. */
struct player {
    /* Adds the nodes and the CPU time that it spends to `effort`. */
    morris_move (*choose)(struct player *player, const struct record *record, uint64_t seed);
    struct effort effort;
};

void record_start(struct record *record);
void record_play(struct record *record, morris_move move);

/*
 * Plays `games` (an even number) and prints the first player's result as a line. The openings are
 * numbered from `seed`, so a match can be played in parts.
 */
void play_match(const char *title, struct player *first, struct player *second, unsigned games,
                unsigned seed);

/* A node budget that will take `cpu_ms` at the speed shown so far. CPU time ignores other load. */
uint64_t nodes_for(const struct effort *effort, unsigned cpu_ms);
double million_nodes_a_second(const struct effort *effort);

struct engine_player {
    struct player player;
    struct morris_search_options options;
    unsigned cpu_ms; /* a move; 0 to leave it to the level */
    struct worker worker;
};

struct engine_player engine_player(unsigned level, unsigned cpu_ms);
/* Closes a mill if it can, else blocks one, else moves at random. */
struct player beginner_player(void);

/* Starts Sanmill's UCI program at full strength. Exits on failure. */
struct player *sanmill_start(const char *program, unsigned cpu_ms);
void sanmill_stop(struct player *player);

/* Prints nodes a second on one and two threads, and the peer's if there is one. */
void measure_speed(struct player *peer);
