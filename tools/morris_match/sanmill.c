/* Sanmill as a player, over UCI on a pair of pipes. */
#include <err.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#include "engine/core/clock.h"
#include "engine/morris/notation.h"
#include "tools/common/child.h"
#include "tools/morris_match/match.h"

enum { MAX_TRIES = 8 };

struct sanmill {
    struct player player;
    unsigned cpu_ms;
    struct child child;
    clockid_t cpu_clock;
    char line[4096];
};

static void await_line(struct sanmill *sanmill, const char *start)
{
    do
        child_read_line(&sanmill->child, sanmill->line, sizeof sanmill->line);
    while (strncmp(sanmill->line, start, strlen(start)) != 0);
}

/* Where the value of a member of the reply's flat JSON begins, or NULL. */
static const char *value_after(const struct sanmill *sanmill, const char *label)
{
    const char *found = strstr(sanmill->line, label);
    return found ? found + strlen(label) : NULL;
}

/* There a capture is a move of its own: "d6-d5 xb4". */
static void send_position(struct sanmill *sanmill, const struct record *record)
{
    fputs(record->plies ? "position startpos moves" : "position startpos", sanmill->child.input);
    for (unsigned i = 0; i < record->plies; i++) {
        struct morris_text move = morris_move_text(record->moves[i]);
        int step_length = (int)strcspn(move.text, "x");
        fprintf(sanmill->child.input, " %.*s %s", step_length, move.text, move.text + step_length);
    }
    fputs("\n", sanmill->child.input);
}

static morris_move choose(struct player *player, const struct record *record, uint64_t seed)
{
    struct sanmill *sanmill = CONTAINER_OF(player, struct sanmill, player);
    fprintf(sanmill->child.input, "setoption name SearchShuffleSeed value %u\n", (unsigned)seed);
    send_position(sanmill, record);
    fputs("isready\n", sanmill->child.input);
    await_line(sanmill, "readyok");

    /* Its budget can end before it has chosen what to take. It then gets more, and no penalty. */
    uint64_t nodes = nodes_for(&player->effort, sanmill->cpu_ms);
    for (unsigned try = 0; try < MAX_TRIES; try++, nodes += nodes / 2) {
        int64_t before_ns = clock_read_ns(sanmill->cpu_clock);
        fprintf(sanmill->child.input, "go logical nodes %llu depth 30\n",
                (unsigned long long)nodes);
        await_line(sanmill, "info string sanmill_");
        const char *text = value_after(sanmill, "\"logical_move_id\":\"");
        const char *spent = value_after(sanmill, "\"total_nodes\":");
        if (!text || !spent)
            continue;
        player->effort.cpu_ns += clock_read_ns(sanmill->cpu_clock) - before_ns;
        player->effort.nodes += strtoull(spent, NULL, 10);
        struct morris_text word;
        morris_move move;
        snprintf(word.text, sizeof word.text, "%.*s", (int)strcspn(text, "\""), text);
        if (morris_parse_move(word.text, &move, NULL))
            return move;
    }
    errx(1, "Sanmill gave no move: %s", sanmill->line);
}

struct player *sanmill_start(const char *program, unsigned cpu_ms)
{
    static const char *const settings[][2] = {
        {"SkillLevel", "30"},
        {"DeveloperMode", "false"},
        {"DrawOnHumanExperience", "false"},
        {"UsePerfectDatabase", "false"},
        {"StrictFailurePolicy", "true"},
        {"IDSEnabled", "true"},
        {"Threads", "1"},
    };
    struct sanmill *sanmill = alloc_zeroed(1, sizeof *sanmill);
    sanmill->player.choose = choose;
    sanmill->cpu_ms = cpu_ms;
    sanmill->child = child_start((char *[]){(char *)program, "uci", NULL});
    if (clock_getcpuclockid(sanmill->child.process, &sanmill->cpu_clock) != 0)
        errx(1, "cannot read the CPU time of %s", program);
    fputs("uci\n", sanmill->child.input);
    await_line(sanmill, "uciok");
    for (size_t i = 0; i < COUNT_OF(settings); i++)
        fprintf(sanmill->child.input, "setoption name %s value %s\n", settings[i][0],
                settings[i][1]);
    return &sanmill->player;
}

void sanmill_stop(struct player *player)
{
    struct sanmill *sanmill = CONTAINER_OF(player, struct sanmill, player);
    fputs("quit\n", sanmill->child.input);
    child_stop(&sanmill->child);
    free(sanmill);
}
