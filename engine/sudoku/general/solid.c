/*
 * Take the nine points of the plane over the integers mod 3, and give each axis of the cube its own
 * direction in that plane. Label each axis's nine slices with the nine points, so that a band of
 * three slices lies along the axis's direction. Then the sum of a cell's three labels differs from
 * every other in its lines and boxes, and naming the nine sums with symbols fills the cube.
 *
 * The search is over those 27 labels and 9 names. Shifting an axis's labels, or negating all
 * labels, only renames the sums; both are ruled out, so that no grid is found twice.
 */
#include "engine/sudoku/general/solid.h"

#include <string.h>

enum { SIDE = 9, AXES = 3, SLICES = AXES * SIDE, CELLS = SIDE * SIDE * SIDE, POLL_EVERY = 1024 };
enum { NONE = 0xff };

struct labelling {
    uint8_t label_of[SLICES]; /* a point is 3 * first + second */
    uint8_t symbol_of[SIDE];  /* by sum; 0 until it is named */
    uint16_t symbols_used;
};

struct family {
    struct sudoku_search *search;
    uint8_t *sample;
    uint8_t order[SLICES];
    /* The clues, by the step that labels the last of their three slices. */
    uint16_t clues[CELLS], first_clue[SLICES + 1];
};

static unsigned slice_of(unsigned cell, unsigned axis)
{
    return axis * SIDE + (axis == 0 ? cell / 81 : axis == 1 ? cell / 9 % 9 : cell % 9);
}

static uint32_t slices_of(unsigned cell)
{
    return 1u << slice_of(cell, 0) | 1u << slice_of(cell, 1) | 1u << slice_of(cell, 2);
}

bool sudoku_is_solid_cube(const struct sudoku_layout *layout)
{
    if (layout->symbols != SIDE || layout->cells != CELLS)
        return false;
    for (unsigned group = 0; group < layout->groups; group++) {
        uint32_t slices = 0;
        for (unsigned place = 0; place < SIDE; place++)
            slices |= slices_of(sudoku_group_cells(layout, group)[place]);
        int count = __builtin_popcount(slices);
        int bands = __builtin_popcount((slices | slices >> 1 | slices >> 2) & 0111111111);
        bool line = count == 9 + 1 + 1 && bands == 3 + 1 + 1,
             box = count == 3 + 3 + 1 && bands == 3;
        if (!line && !box)
            return false;
    }
    return true;
}

static unsigned add_points(unsigned a, unsigned b)
{
    return (a / 3 + b / 3) % 3 * 3 + (a + b) % 3;
}

/* Which of the three parallels in the axis's direction the point is on. */
static unsigned parallel_of(unsigned point, unsigned axis)
{
    return (axis == 0 ? point : axis == 1 ? point / 3 : point / 3 + point) % 3;
}

static unsigned sum_at(const struct labelling *labelling, unsigned cell)
{
    const uint8_t *labels = labelling->label_of;
    return add_points(add_points(labels[slice_of(cell, 0)], labels[slice_of(cell, 1)]),
                      labels[slice_of(cell, 2)]);
}

/* The slice to label next: of the clue that is nearest to being checked, or else any. */
static unsigned most_urgent_slice(const uint8_t *grid, uint32_t ordered, unsigned symbols_seen)
{
    uint32_t wanted = ~ordered;
    int best = 2 * SLICES;
    for (unsigned cell = 0; cell < CELLS; cell++) {
        uint32_t missing = grid[cell] ? slices_of(cell) & ~ordered : 0;
        int cost = missing ? 2 * __builtin_popcount(missing) + 3 * !(symbols_seen >> grid[cell] & 1)
                           : best;
        if (cost < best) {
            best = cost;
            wanted = missing;
        }
    }
    return (unsigned)__builtin_ctz(wanted);
}

static void plan(struct family *family)
{
    const uint8_t *grid = family->search->grid;
    uint32_t ordered = 0;
    unsigned symbols_seen = 0, clues = 0;
    for (unsigned step = 0; step < SLICES; step++) {
        unsigned slice = most_urgent_slice(grid, ordered, symbols_seen);
        family->order[step] = (uint8_t)slice;
        ordered |= 1u << slice;
        for (unsigned cell = 0; cell < CELLS; cell++) {
            if (grid[cell] && slices_of(cell) >> slice & 1 && !(slices_of(cell) & ~ordered)) {
                family->clues[clues++] = (uint16_t)cell;
                symbols_seen |= 1u << grid[cell];
            }
        }
        family->first_clue[step + 1] = (uint16_t)clues;
    }
}

static bool may_label(const struct labelling *labelling, unsigned slice, unsigned point)
{
    unsigned axis = slice / SIDE;
    bool first_of_axis = true;
    for (unsigned other = axis * SIDE; other < (axis + 1) * SIDE; other++) {
        unsigned label = labelling->label_of[other];
        if (label == NONE)
            continue;
        bool same_parallel = parallel_of(label, axis) == parallel_of(point, axis);
        if (label == point || same_parallel != (other / 3 == slice / 3))
            return false;
        first_of_axis = false;
    }
    return !first_of_axis || point == 0;
}

static bool name_sum(struct labelling *labelling, unsigned sum, unsigned symbol)
{
    if (labelling->symbol_of[sum] || labelling->symbols_used >> symbol & 1)
        return labelling->symbol_of[sum] == symbol;
    labelling->symbol_of[sum] = (uint8_t)symbol;
    labelling->symbols_used |= (uint16_t)(1u << symbol);
    return true;
}

static bool name_clues(const struct family *family, struct labelling *labelling, unsigned step)
{
    for (unsigned i = family->first_clue[step]; i < family->first_clue[step + 1]; i++) {
        unsigned cell = family->clues[i];
        if (!name_sum(labelling, sum_at(labelling, cell), family->search->grid[cell]))
            return false;
    }
    return true;
}

static void add_solution(const struct family *family, const struct labelling *labelling)
{
    struct sudoku_search *search = family->search;
    struct sudoku_candidate struck = search->query->struck;
    if (labelling->symbol_of[sum_at(labelling, struck.cell)] == struck.symbol)
        return;
    uint8_t *solution = sudoku_search_add_solution(search);
    for (unsigned cell = 0; (solution || search->count == 1) && cell < CELLS; cell++)
        family->sample[cell] = labelling->symbol_of[sum_at(labelling, cell)];
    if (solution)
        memcpy(solution, family->sample, CELLS);
}

static bool may_guess(struct sudoku_search *search)
{
    if (sudoku_search_is_over(search) || !sudoku_search_try(search, POLL_EVERY))
        return false;
    search->effort.guesses++;
    return true;
}

static void name_rest(const struct family *family, const struct labelling *labelling)
{
    struct sudoku_search *search = family->search;
    const uint8_t *unnamed = memchr(labelling->symbol_of, 0, SIDE);
    if (!unnamed) {
        add_solution(family, labelling);
        return;
    }
    for (unsigned symbol = 1; symbol <= SIDE; symbol++) {
        struct labelling next = *labelling;
        if (name_sum(&next, (unsigned)(unnamed - labelling->symbol_of), symbol) &&
            may_guess(search)) {
            name_rest(family, &next);
            search->effort.backtracks += !sudoku_search_is_over(search);
        }
    }
}

/* Until some label is not 0, a point stands for its negative too. */
static void label_from(const struct family *family, const struct labelling *labelling,
                       unsigned step, bool all_zero)
{
    struct sudoku_search *search = family->search;
    if (step == SLICES) {
        name_rest(family, labelling);
        return;
    }
    unsigned slice = family->order[step];
    for (unsigned point = 0; point < SIDE; point++) {
        if ((all_zero && add_points(point, point) < point) || !may_label(labelling, slice, point))
            continue;
        struct labelling next = *labelling;
        next.label_of[slice] = (uint8_t)point;
        if (name_clues(family, &next, step) && may_guess(search)) {
            label_from(family, &next, step + 1, all_zero && point == 0);
            search->effort.backtracks += !sudoku_search_is_over(search);
        }
    }
}

void sudoku_search_solid_family(struct sudoku_search *search, uint8_t *sample)
{
    struct family family = {search, sample};
    plan(&family);
    struct labelling unlabelled = {0};
    memset(unlabelled.label_of, NONE, sizeof unlabelled.label_of);
    label_from(&family, &unlabelled, 0, true);
}
