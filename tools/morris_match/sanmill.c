/* Sanmill as a player, over UCI on a pair of pipes. */
#include <fcntl.h>
#include <spawn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#include "engine/core/clock.h"
#include "engine/morris/notation.h"
#include "tools/morris_match/match.h"

enum { MAX_TRIES = 8 };

struct sanmill {
    struct player player;
    unsigned cpu_ms;
    pid_t process;
    clockid_t cpu_clock;
    FILE *commands, *replies;
    char line[4096];
};

static _Noreturn void give_up(const char *what, const char *detail)
{
    fprintf(stderr, "morris_match: %s: %s\n", what, detail);
    exit(1);
}

static void await_line(struct sanmill *sanmill, const char *start)
{
    fflush(sanmill->commands);
    do {
        if (!fgets(sanmill->line, sizeof sanmill->line, sanmill->replies))
            give_up("Sanmill ended before it said", start);
    } while (strncmp(sanmill->line, start, strlen(start)) != 0);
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
    fputs(record->plies ? "position startpos moves" : "position startpos", sanmill->commands);
    for (unsigned i = 0; i < record->plies; i++) {
        struct morris_text move = morris_move_text(record->moves[i]);
        int step_length = (int)strcspn(move.text, "x");
        fprintf(sanmill->commands, " %.*s %s", step_length, move.text, move.text + step_length);
    }
    fputs("\n", sanmill->commands);
}

static morris_move choose(struct player *player, const struct record *record, uint64_t seed)
{
    struct sanmill *sanmill = CONTAINER_OF(player, struct sanmill, player);
    fprintf(sanmill->commands, "setoption name SearchShuffleSeed value %u\n", (unsigned)seed);
    send_position(sanmill, record);
    fputs("isready\n", sanmill->commands);
    await_line(sanmill, "readyok");

    /* Its budget can end before it has chosen what to take. It then gets more, and no penalty. */
    uint64_t nodes = nodes_for(&player->effort, sanmill->cpu_ms);
    for (unsigned try = 0; try < MAX_TRIES; try++, nodes += nodes / 2) {
        int64_t before_ns = clock_read_ns(sanmill->cpu_clock);
        fprintf(sanmill->commands, "go logical nodes %llu depth 30\n", (unsigned long long)nodes);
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
    give_up("Sanmill gave no move", sanmill->line);
}

static void spawn(struct sanmill *sanmill, const char *program)
{
    int down[2], up[2];
    if (pipe2(down, O_CLOEXEC) != 0 || pipe2(up, O_CLOEXEC) != 0)
        give_up("cannot make pipes for", program);
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, down[0], STDIN_FILENO);
    posix_spawn_file_actions_adddup2(&actions, up[1], STDOUT_FILENO);
    char *arguments[] = {(char *)program, "uci", NULL};
    if (posix_spawn(&sanmill->process, program, &actions, NULL, arguments, environ) != 0 ||
        clock_getcpuclockid(sanmill->process, &sanmill->cpu_clock) != 0)
        give_up("cannot run", program);
    posix_spawn_file_actions_destroy(&actions);
    close(down[0]);
    close(up[1]);
    sanmill->commands = fdopen(down[1], "w");
    sanmill->replies = fdopen(up[0], "r");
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
    spawn(sanmill, program);
    fputs("uci\n", sanmill->commands);
    await_line(sanmill, "uciok");
    for (size_t i = 0; i < COUNT_OF(settings); i++)
        fprintf(sanmill->commands, "setoption name %s value %s\n", settings[i][0], settings[i][1]);
    return &sanmill->player;
}

void sanmill_stop(struct player *player)
{
    struct sanmill *sanmill = CONTAINER_OF(player, struct sanmill, player);
    fputs("quit\n", sanmill->commands);
    fclose(sanmill->commands);
    fclose(sanmill->replies);
    waitpid(sanmill->process, NULL, 0);
    free(sanmill);
}
