/* Runs that touch are joined by union-find, in which a run's `region` is at first its parent. */
#include "engine/path/regions.h"

enum { ROWS_BETWEEN_POLLS = 16, RUNS_BETWEEN_POLLS = 1 << 15 };

/* A bit for each cell of the word that differs from the cell before it. */
static uint64_t edges_in(const uint8_t *line, int first_x)
{
    uint64_t cells = load_bits(line + first_x / 8);
    return cells ^ (cells << 1 | bit_is_set(line, first_x - 1));
}

static size_t count_runs(const struct path_grid *grid)
{
    size_t edges = 0;
    for (int y = 0; y < grid->height; y++)
        for (int x = 0; x <= grid->width; x += 64)
            edges += (size_t)__builtin_popcountll(edges_in(bit_plane_line(&grid->rows, y), x));
    return edges / 2;
}

static size_t bytes_for(const struct path_grid *grid, size_t run_count)
{
    return run_count * sizeof(struct region_run) + (size_t)(grid->height + 1) * sizeof(uint32_t);
}

size_t regions_estimate(const struct path_grid *grid)
{
    return bytes_for(grid, count_runs(grid));
}

static void list_runs(struct regions *regions, const struct path_grid *grid, int y)
{
    uint32_t next = regions->row_starts[y];
    bool in_run = false;
    for (int first_x = 0; first_x <= grid->width; first_x += 64) {
        uint64_t edges = edges_in(bit_plane_line(&grid->rows, y), first_x);
        for (; edges; edges &= edges - 1, in_run = !in_run) {
            int x = first_x + __builtin_ctzll(edges);
            if (in_run)
                regions->runs[next++].last_x = (int16_t)(x - 1);
            else
                regions->runs[next] = (struct region_run){.first_x = (int16_t)x, .region = next};
        }
    }
    regions->row_starts[y + 1] = next;
}

static uint32_t root_of(struct region_run *runs, uint32_t run)
{
    for (; runs[run].region != run; run = runs[run].region)
        runs[run].region = runs[runs[run].region].region;
    return run;
}

/* A parent always comes before its child. */
static void join_to_row_above(struct regions *regions, int y, int reach)
{
    struct region_run *runs = regions->runs;
    uint32_t above = regions->row_starts[y - 1], below = regions->row_starts[y];
    while (above < regions->row_starts[y] && below < regions->row_starts[y + 1]) {
        if (runs[above].first_x <= runs[below].last_x + reach &&
            runs[below].first_x <= runs[above].last_x + reach) {
            uint32_t one = root_of(runs, above), other = root_of(runs, below);
            runs[MAX_OF(one, other)].region = MIN_OF(one, other);
        }
        if (runs[above].last_x < runs[below].last_x)
            above++;
        else
            below++;
    }
}

static bool number_regions(struct regions *regions, uint32_t run_count, struct budget *budget)
{
    struct region_run *runs = regions->runs;
    uint32_t *sizes = alloc_zeroed(run_count, sizeof *sizes), free_cells = 0;
    for (uint32_t i = 0; i < run_count; i++) {
        if (i % RUNS_BETWEEN_POLLS == 0 && budget_expired(budget)) {
            free(sizes);
            return false;
        }
        uint32_t length = (uint32_t)(runs[i].last_x - runs[i].first_x + 1);
        runs[i].region = runs[i].region == i ? regions->count++ : runs[runs[i].region].region;
        sizes[runs[i].region] += length;
        free_cells += length;
    }
    uint32_t *numbers = sizes, small_count = 0;
    for (uint32_t region = 0; region < regions->count; region++)
        numbers[region] = sizes[region] > free_cells / MAX_LARGE_REGIONS
                              ? regions->large_count++
                              : regions->count - ++small_count;
    for (uint32_t i = 0; i < run_count; i++)
        runs[i].region = numbers[runs[i].region];
    free(sizes);
    return true;
}

bool regions_find(struct regions *regions, const struct path_grid *grid, enum path_diagonal rule,
                  struct budget *budget)
{
    size_t run_count = count_runs(grid);
    *regions = (struct regions){
        .height = grid->height,
        .row_starts = alloc_zeroed((size_t)grid->height + 1, sizeof *regions->row_starts),
        .runs = alloc_array(run_count, sizeof *regions->runs),
        .bytes = bytes_for(grid, run_count),
    };
    for (int y = 0; y < grid->height; y++) {
        if (y % ROWS_BETWEEN_POLLS == 0 && budget_expired(budget))
            return false;
        list_runs(regions, grid, y);
        if (y)
            join_to_row_above(regions, y, rule == DIAGONAL_ALWAYS);
    }
    return number_regions(regions, (uint32_t)run_count, budget);
}

void regions_free(struct regions *regions)
{
    free(regions->row_starts);
    free(regions->runs);
    *regions = (struct regions){0};
}
