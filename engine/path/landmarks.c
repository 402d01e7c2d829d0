#include "engine/path/landmarks.h"

#include "engine/path/jump.h"
#include "engine/path/table_memory.h"

enum { CELLS_BETWEEN_POLLS = 8192 };

/* An item in the queue is a cell and the direction in which it was reached. */
enum { ARRIVAL_BITS = 4, NO_ARRIVAL = PATH_DIRECTIONS };

/* Where all cells cost the same, the paths that jump points follow are enough to reach them all. */
static void tabulate_moves(struct landmark_survey *survey, enum path_diagonal rule)
{
    for (unsigned arrival = 0; arrival <= NO_ARRIVAL; arrival++)
        for (direction_set free_cells = 0; free_cells <= ALL_DIRECTIONS; free_cells++)
            survey->onward[arrival][free_cells] =
                (uint8_t)(survey->steps || arrival == NO_ARRIVAL
                              ? path_moves_among(free_cells, rule)
                              : jump_onward(rule, free_cells, 1U << arrival));
}

static struct step_costs steps_into(cell_cost cost, path_cost unit)
{
    path_cost half = straight_step_cost(cost) / 2, diagonal = diagonal_step_cost(cost) - half;
    return (struct step_costs){(uint32_t)MIN_OF(half / unit, (path_cost)LANDMARK_MAX_DISTANCE),
                               (uint32_t)MIN_OF(diagonal / unit, (path_cost)LANDMARK_MAX_DISTANCE)};
}

static inline uint32_t weighted_step(struct step_costs a, struct step_costs b, bool diagonal)
{
    uint32_t across = MIN_OF(a.diagonal, b.diagonal) + MAX_OF(a.half, b.half);
    return diagonal ? across : a.half + b.half;
}

struct landmark_survey *survey_create(const struct path_grid *grid, enum path_diagonal rule,
                                      const struct regions *regions, path_cost unit,
                                      struct budget *budget)
{
    enum { LINE_CELLS = 16 };
    int stride = ((grid->width + LINE_CELLS - 1) / LINE_CELLS | 1) * LINE_CELLS;
    size_t cells = (size_t)stride * (size_t)grid->height;
    uint32_t least_step = grid->costs ? 2 * steps_into(grid->min_cost, unit).half : JUMP_STRAIGHT;
    struct landmark_survey *survey = alloc_array(1, sizeof *survey);
    *survey = (struct landmark_survey){
        .grid = grid,
        .regions = regions,
        .budget = budget,
        .stride = stride,
        .cells = cells,
        .distances = table_alloc(cells * sizeof *survey->distances),
        .to_nearest = alloc_zeroed(cells, sizeof *survey->to_nearest),
        .free_neighbours = table_alloc(cells * sizeof *survey->free_neighbours),
        .steps = grid->costs ? table_alloc(cells * sizeof *survey->steps) : NULL,
        .bucket_shift = 31 - (unsigned)__builtin_clz(least_step | 1),
    };
    tabulate_moves(survey, rule);
    /* If this is cut short, the first round finds the budget spent before it reads a cell. */
    for (int y = 0; y < grid->height && !budget_expired(budget); y++) {
        for (int x = 0; x < grid->width; x++) {
            struct path_point at = path_point_at(x, y);
            uint32_t cell = survey_cell(survey, at);
            survey->free_neighbours[cell] = (uint8_t)path_free_neighbours(grid, at);
            if (survey->steps)
                survey->steps[cell] = steps_into(path_grid_cost(grid, at), unit);
        }
    }
    return survey;
}

void survey_free(struct landmark_survey *survey)
{
    free(survey->distances);
    free(survey->to_nearest);
    free(survey->free_neighbours);
    free(survey->steps);
    queue_free(&survey->queue);
    free(survey);
}

static bool place_landmarks(struct landmark_survey *survey)
{
    const struct regions *regions = survey->regions;
    int64_t farthest[MAX_LARGE_REGIONS];
    for (uint32_t region = 0; region < regions->large_count; region++)
        farthest[region] = -1;
    for (int y = 0; y < regions->height; y++) {
        const uint32_t *row = survey->to_nearest + y * survey->stride;
        for (uint32_t i = regions->row_starts[y]; i < regions->row_starts[y + 1]; i++) {
            struct region_run run = regions->runs[i];
            for (int x = run.first_x; x <= run.last_x && run.region < regions->large_count; x++) {
                if (row[x] <= farthest[run.region])
                    continue;
                farthest[run.region] = row[x];
                survey->landmarks[run.region] = path_point_at(x, y);
            }
        }
        if (y % 16 == 0 && budget_expired(survey->budget))
            return false;
    }
    return true;
}

/* Dijkstra's algorithm from every landmark at once. */
static ALWAYS_INLINE bool spread(struct landmark_survey *survey, bool weighted)
{
    const struct step_costs *steps = survey->steps;
    uint32_t *distances = survey->distances;
    struct queue_entry entry;
    int offsets[PATH_DIRECTIONS];
    for (int direction = 0; direction < PATH_DIRECTIONS; direction++)
        offsets[direction] = path_dy[direction] * survey->stride + path_dx[direction];

    for (unsigned popped = 0; queue_pop(&survey->queue, &entry); popped++) {
        if (popped % CELLS_BETWEEN_POLLS == 0 && budget_expired(survey->budget))
            return false;
        uint32_t cell = entry.item >> ARRIVAL_BITS, arrival = entry.item % (1 << ARRIVAL_BITS);
        if (entry.key != distances[cell])
            continue;
        direction_set moves = survey->onward[arrival][survey->free_neighbours[cell]];
        for (; moves; moves &= moves - 1) {
            enum path_direction direction = first_direction(moves);
            uint32_t next = cell + (uint32_t)offsets[direction];
            uint32_t step = is_diagonal(direction) ? JUMP_DIAGONAL : JUMP_STRAIGHT;
            if (weighted)
                step = weighted_step(steps[cell], steps[next], is_diagonal(direction));
            uint64_t distance = entry.key + step;
            if (distance >= distances[next])
                continue;
            distances[next] = (uint32_t)distance;
            queue_push(&survey->queue, distance, next << ARRIVAL_BITS | direction);
        }
    }
    return true;
}

static bool measure(struct landmark_survey *survey)
{
    for (size_t cell = 0, cells = survey->cells; cell < cells; cell++)
        survey->distances[cell] = LANDMARK_MAX_DISTANCE;
    queue_reset(&survey->queue, 0, survey->bucket_shift);
    for (uint32_t region = 0; region < survey->regions->large_count; region++) {
        uint32_t cell = survey_cell(survey, survey->landmarks[region]);
        survey->distances[cell] = 0;
        queue_push(&survey->queue, 0, cell << ARRIVAL_BITS | NO_ARRIVAL);
    }
    return survey->steps ? spread(survey, true) : spread(survey, false);
}

static bool run_round(struct landmark_survey *survey)
{
    if (!place_landmarks(survey) || !measure(survey))
        return false;
    /* The first round starts anywhere, only to find a far end of the region for the second. */
    size_t cells = survey->cells;
    if (survey->rounds++ < 2)
        memcpy(survey->to_nearest, survey->distances, cells * sizeof *survey->distances);
    for (size_t cell = 0; cell < cells; cell++)
        survey->to_nearest[cell] = MIN_OF(survey->to_nearest[cell], survey->distances[cell]);
    return true;
}

bool survey_next_round(struct landmark_survey *survey)
{
    if (!survey->rounds && !run_round(survey))
        return false;
    return run_round(survey);
}
