/*
 * Solves one 9x9 puzzle. A vector holds one digit's three bands, so that each rule is applied to
 * the whole grid with no branch. Define NINE_DESCEND as the name of the function before including.
 */
#include "engine/sudoku/nine/nine.h"

typedef cell_set words;

#include "engine/sudoku/nine/band_rules.h"

static ALWAYS_INLINE words next_band(words bands)
{
    return (words){bands[1], bands[2], bands[0], bands[3]};
}

/* As match_rows_to_boxes(), for the three columns and three bands of each stack. */
static ALWAYS_INLINE words match_columns_to_bands(words digit)
{
    words second = next_column(columns_of(digit)), third = next_column(second);
    words shared = (second & next_band(third)) | (third & next_band(second));
    return digit & cells_of_columns(next_band(shared));
}

/* Applies the rules until they change nothing. False on a contradiction. */
static bool deduce(struct board *board)
{
    const words whole_grid = {WHOLE_BAND, WHOLE_BAND, WHOLE_BAND, 0};
    for (;;) {
        struct census census = take_census(board);
        words placed[DIGITS], taken = {0}, changed = {0}, broken = ~census.one;
#pragma GCC unroll 9
        for (int digit = 0; digit < DIGITS; digit++) {
            words kept = place_naked_singles(board->digits[digit], ~census.two);
            kept = match_columns_to_bands(match_rows_to_boxes(kept));
            placed[digit] = alone_in_row(kept);
            broken |= (words)(kept == 0) | (taken & placed[digit]);
            taken |= placed[digit];
            changed |= kept ^ board->digits[digit];
            board->digits[digit] = kept;
        }
        if (any_cell(broken & whole_grid))
            return false;
        if (!any_cell(changed | (taken & census.two)))
            return true;
#pragma GCC unroll 9
        for (int digit = 0; digit < DIGITS; digit++)
            board->digits[digit] &= placed[digit] | ~taken;
    }
}

void NINE_DESCEND(struct descent *descent, struct sudoku_search *search)
{
    for (bool going = true; going;)
        going = deduce(&descent->board) ? descent_advance(descent, search)
                                        : descent_retreat(descent, search);
}
