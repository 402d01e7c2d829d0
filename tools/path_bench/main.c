/*
 * Times the path engine on a Moving AI map: each scenario once, on one thread, with every cell of
 * its path. Prints one line of JSON. tools/path_peer/compare.mjs runs it beside the peers.
 */
#include <math.h>
#include <stdio.h>

#include "engine/core/clock.h"
#include "engine/core/rng.h"
#include "engine/path/find.h"
#include "engine/path/prepared.h"

enum { LINE_BYTES = PATH_MAX_SIDE + 8 };

static _Noreturn void give_up(const char *complaint, const char *subject)
{
    fprintf(stderr, "%s: %s\n", complaint, subject);
    fputs("usage: path_bench MAP SCENARIOS stored|unprepared|astar DIAGONAL [weighted]\n", stderr);
    exit(2);
}

static FILE *open_file(const char *path)
{
    FILE *file = fopen(path, "r");
    if (!file)
        give_up("cannot open", path);
    return file;
}

/* Squares of terrain that cost 1 to 9. */
static cell_cost terrain_at(int x, int y)
{
    enum { SQUARE = 16 };
    uint64_t square = (uint64_t)(y / SQUARE) * PATH_MAX_SIDE + (uint64_t)(x / SQUARE);
    return (cell_cost)(1 + rng_mix(square) % 9) * PATH_COST_ONE;
}

static struct path_grid *read_map(const char *path, bool weighted)
{
    FILE *file = open_file(path);
    char line[LINE_BYTES];
    long width = 0, height = 0;
    while (fgets(line, sizeof line, file) && strncmp(line, "map", 3) != 0) {
        if (strncmp(line, "width", 5) == 0)
            width = strtol(line + 5, NULL, 10);
        if (strncmp(line, "height", 6) == 0)
            height = strtol(line + 6, NULL, 10);
    }
    if (MIN_OF(width, height) < 1 || MAX_OF(width, height) > PATH_MAX_SIDE)
        give_up("not a Moving AI map", path);

    struct path_grid *grid = path_grid_create((int)width, (int)height);
    cell_cost row[PATH_MAX_SIDE];
    for (int y = 0; y < height; y++) {
        if (!fgets(line, sizeof line, file) || (long)strlen(line) < width)
            give_up("a row is too short", path);
        for (int x = 0; x < width; x++)
            row[x] = !strchr(".GS", line[x]) ? PATH_WALL
                     : weighted              ? terrain_at(x, y)
                                             : PATH_COST_ONE;
        path_grid_set_row(grid, y, row);
    }
    fclose(file);
    path_grid_finish(grid);
    return grid;
}

struct scenario {
    struct path_query query;
    double length;
};

static bool read_scenario(const char *line, const struct path_grid *grid, struct scenario *scenario)
{
    int skipped = 0;
    long numbers[4];
    if (sscanf(line, "%*s %*s %*s %*s %n", &skipped) < 0 || !skipped)
        return false;
    char *rest = (char *)line + skipped;
    for (int i = 0; i < 4; i++) {
        numbers[i] = strtol(rest, &rest, 10);
        if (numbers[i] < 0 || numbers[i] >= (i % 2 ? grid->height : grid->width))
            give_up("a point is outside the map", line);
    }
    *scenario = (struct scenario){{path_point_at((int)numbers[0], (int)numbers[1]),
                                   path_point_at((int)numbers[2], (int)numbers[3])},
                                  strtod(rest, NULL)};
    return true;
}

/* Only `no_corners` without weights can meet the scenarios' lengths; for the rest, compare sums. */
static void run_scenarios(const char *path, const struct path_grid *grid,
                          struct path_finder *finder)
{
    FILE *file = open_file(path);
    char line[LINE_BYTES];
    struct scenario scenario;
    double count = 0, met = 0, total_ns = 0, expanded = 0, cost = 0;
    while (fgets(line, sizeof line, file)) {
        if (!read_scenario(line, grid, &scenario))
            continue;
        int64_t before_ns = clock_now_ns();
        struct path_result result =
            path_find(finder, scenario.query.start, &scenario.query.goal, 1);
        total_ns += (double)(clock_now_ns() - before_ns);
        count++;
        met += fabs(result.cost - scenario.length) <= 1e-6 + 5e-6 * scenario.length;
        expanded += (double)result.expanded;
        cost += result.cost;
    }
    fclose(file);
    printf("\"queries\": %.0f, \"met\": %.0f, \"us\": %.3f, \"expanded\": %.1f, \"cost\": %.4f",
           count, met, total_ns / NS_PER_US / count, expanded / count, cost);
}

static enum path_diagonal rule_named(const char *name)
{
    for (int rule = 0; path_diagonal_names[rule]; rule++) {
        if (strcmp(name, path_diagonal_names[rule]) == 0)
            return (enum path_diagonal)rule;
    }
    give_up("unknown diagonal rule", name);
}

int main(int argc, char **argv)
{
    if (argc < 5)
        give_up("too few arguments", argv[0]);
    struct path_options options = path_default_options(rule_named(argv[4]));
    struct path_grid *grid = read_map(argv[1], argc > 5);
    struct path_prepared *prepared = NULL;
    struct worker worker = {0};
    struct budget budget;
    budget_init(&budget, &worker, NULL);
    budget_start(&budget, (struct budget_limits){0});

    if (strcmp(argv[3], "stored") == 0)
        prepared = path_prepare(grid, options.diagonal, &budget);
    else if (strcmp(argv[3], "astar") == 0)
        options.algorithm = PATH_ASTAR;
    else if (strcmp(argv[3], "unprepared") != 0)
        give_up("unknown mode", argv[3]);
    printf("{\"prepare_ms\": %.1f, \"prepared_mb\": %.2f, ",
           (double)budget_usage(&budget).cpu_us / 1e3,
           prepared ? (double)path_prepared_bytes(prepared) / 1e6 : 0);

    struct path_finder *finder =
        path_finder_create((struct path_map){grid, prepared}, &options, &budget, &worker);
    run_scenarios(argv[2], grid, finder);
    puts("}");

    path_finder_free(finder);
    path_prepared_free(prepared);
    path_grid_free(grid);
    worker_release(&worker);
    return 0;
}
