/* Measures the Morris engine: its levels, and its strength and speed beside Sanmill. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "engine/morris/tablebase/memory.h"
#include "tools/morris_match/match.h"

enum { MAX_COUNT = 1000000 };

static const char usage[] = "usage: morris_match levels FIRST LAST GAMES\n"
                            "       morris_match sanmill PROGRAM GAMES CPU_MS_A_MOVE [SEED]\n"
                            "       morris_match speed [PROGRAM]\n"
                            "PROGRAM is Sanmill's UCI engine, tgf.\n";

static unsigned read_count(const char *text, unsigned most)
{
    char *end;
    unsigned long count = strtoul(text, &end, 10);
    if (*end || count == 0 || count > most) {
        fputs(usage, stderr);
        exit(2);
    }
    return (unsigned)count;
}

/* Each against the one below, with the endgame tables that a new daemon has. */
static void match_levels(unsigned first, unsigned last, unsigned games)
{
    struct morris_tablebase *tablebase = morris_tablebase_in_memory(4, true);
    struct player beginner = beginner_player();
    for (unsigned level = first; level <= last; level++) {
        struct engine_player upper = engine_player(level, 0), lower = engine_player(level - 1, 0);
        upper.options.tablebase = lower.options.tablebase = tablebase;
        char title[64];
        snprintf(title, sizeof title, "level %u against %s", level,
                 level == 1 ? "a beginner" : "the one below");
        play_match(title, &upper.player, level == 1 ? &beginner : &lower.player, games, 0);
        worker_release(&upper.worker);
        worker_release(&lower.worker);
    }
    morris_tablebase_free(tablebase);
}

static void match_sanmill(const char *program, unsigned games, unsigned cpu_ms, unsigned seed)
{
    struct engine_player engine = engine_player(0, cpu_ms);
    struct player *sanmill = sanmill_start(program, cpu_ms);
    play_match("against Sanmill", &engine.player, sanmill, games, seed);
    printf("%.1f and %.1f M nodes/s\n", million_nodes_a_second(&engine.player.effort),
           million_nodes_a_second(&sanmill->effort));
    sanmill_stop(sanmill);
    worker_release(&engine.worker);
}

static void compare_speed(const char *program)
{
    struct player *sanmill = program ? sanmill_start(program, MORRIS_DEFAULT_TIME_MS) : NULL;
    measure_speed(sanmill);
    if (sanmill)
        sanmill_stop(sanmill);
}

int main(int argc, char **argv)
{
    if (argc == 5 && strcmp(argv[1], "levels") == 0) {
        match_levels(read_count(argv[2], MORRIS_MAX_LEVEL), read_count(argv[3], MORRIS_MAX_LEVEL),
                     read_count(argv[4], MAX_COUNT));
    } else if ((argc == 5 || argc == 6) && strcmp(argv[1], "sanmill") == 0) {
        match_sanmill(argv[2], read_count(argv[3], MAX_COUNT), read_count(argv[4], MAX_COUNT),
                      argc == 6 ? read_count(argv[5], MAX_COUNT) : 0);
    } else if ((argc == 2 || argc == 3) && strcmp(argv[1], "speed") == 0) {
        compare_speed(argv[2]);
    } else {
        fputs(usage, stderr);
        return 2;
    }
    return 0;
}
