#include "handlers/sudoku/order_fields.h"

#include "handlers/sudoku/layout_fields.h"

enum { CLASSIC_9_CELLS = 81, CLASSIC_9_FEWEST_CLUES = 17 };

/* Two symbols that are both absent could be swapped. For 9x9 the least is known. */
static unsigned fewest_possible_clues(const struct sudoku_layout *layout)
{
    return layout->is_classic_9 ? CLASSIC_9_FEWEST_CLUES : layout->symbols - 1;
}

struct placed_order read_sudoku_order(struct fields *fields)
{
    const struct sudoku_layout *layout = read_sudoku_layout(fields);
    if (!layout)
        layout = infer_sudoku_layout(fields->request, CLASSIC_9_CELLS);
    int difficulty = field_choice(fields, "difficulty", sudoku_difficulty_names, -1);
    struct sudoku_order order = {
        .has_difficulty = difficulty >= 0,
        .difficulty = MAX_OF(difficulty, 0),
    };
    order.clues = (unsigned)field_integer(fields, "clues", fewest_possible_clues(layout),
                                          layout->cells - 1, 0);
    order.symmetry = field_choice(fields, "symmetry", sudoku_symmetry_names, SYMMETRY_NONE);
    return (struct placed_order){layout, order};
}

struct complaint explain_unmet_order(struct placed_order placed, struct sudoku_generated result,
                                     bool has_time_ms)
{
    struct complaint why;
    struct sudoku_order order = placed.order;
    bool timed_out = result.status == SUDOKU_GENERATION_TIMEOUT;
    const char *or_wait = timed_out && has_time_ms ? ", or raise time_ms" : "";
    const char *name = placed.layout->name;
    bool too_easy = order.has_difficulty && result.hardest_rating &&
                    result.hardest_rating < sudoku_difficulty_range(order.difficulty).low;
    if (result.status == SUDOKU_NO_GRID)
        complain(&why, "No grid has every symbol in every group of this layout; check the groups.");
    else if (!timed_out && !result.attempts)
        complain(&why, "With %s symmetry, %s cannot have exactly %u clues; change either.",
                 sudoku_symmetry_names[order.symmetry], name, order.clues);
    else if (order.clues && result.fewest_clues > order.clues)
        complain(&why, "The fewest clues on %s in %u attempts were %u; ask for more than %u%s.",
                 name, result.attempts, result.fewest_clues, order.clues, or_wait);
    else if (too_easy)
        complain(&why,
                 "No %s puzzle came up on %s in %u attempts. The hardest was rated %.1f, which is "
                 "%s; ask for that%s%s.",
                 sudoku_difficulty_names[order.difficulty], name, result.attempts,
                 result.hardest_rating / 10.0,
                 sudoku_difficulty_names[sudoku_difficulty_of(result.hardest_rating)],
                 order.clues ? " or for fewer clues" : "", or_wait);
    else if (timed_out)
        complain(&why, "Time ran out; ask for less, or for something easier%s.", or_wait);
    else
        complain(&why, "No such puzzle came up on %s in %u attempts; change difficulty or clues.",
                 name, result.attempts);
    return why;
}
