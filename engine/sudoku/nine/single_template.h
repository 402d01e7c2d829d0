/*
 * Solves one 9x9 puzzle. A vector holds one digit's three bands, so that each rule is applied to
 * the whole grid with no branch. Define NINE_SEARCH as the name of the function before including.
 */
#include <string.h>

#include "engine/sudoku/nine/nine.h"

typedef uint32_t words __attribute__((vector_size(16)));
typedef uint64_t word_pairs __attribute__((vector_size(16)));

#include "engine/sudoku/nine/band.h"

enum { POLL_EVERY = 512 };

static const words WHOLE_GRID = {WHOLE_BAND, WHOLE_BAND, WHOLE_BAND, 0};

struct board {
    words digits[DIGITS];
};

/* The cells that have at least so many candidates. */
struct census {
    words one, two, three;
};

static ALWAYS_INLINE bool any(words bits)
{
    return ((word_pairs)bits)[0] | ((word_pairs)bits)[1];
}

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

static ALWAYS_INLINE struct census take_census(const struct board *board)
{
    struct census census = {0};
#pragma GCC unroll 9
    for (int digit = 0; digit < DIGITS; digit++) {
        census.three |= census.two & board->digits[digit];
        census.two |= census.one & board->digits[digit];
        census.one |= board->digits[digit];
    }
    return census;
}

/* Applies the rules until they change nothing. False on a contradiction. */
static bool deduce(struct board *board)
{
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
        if (any(broken & WHOLE_GRID))
            return false;
        if (!any(changed | (taken & census.two)))
            return true;
#pragma GCC unroll 9
        for (int digit = 0; digit < DIGITS; digit++)
            board->digits[digit] &= placed[digit] | ~taken;
    }
}

static unsigned count_open_peers(words open, unsigned band, unsigned bit)
{
    unsigned column = bit % ROW_STRIDE;
    words peers = open & ((uint32_t)FIRST_COLUMN << column);
    peers[band] = open[band] & (FIRST_ROW << (bit - column) | FIRST_BOX << column / 3 * 3);
    return (unsigned)(__builtin_popcountll(((word_pairs)peers)[0]) + __builtin_popcount(peers[2]));
}

/* Of the cells with two candidates, or failing that of all open ones, the best connected. */
static words choose_cell(struct census census)
{
    words pairs = census.two & ~census.three;
    words choices = any(pairs) ? pairs : census.two;
    unsigned best = 0;
    for (unsigned band = 0; band < BANDS; band++) {
        for (uint32_t left = choices[band]; left; left &= left - 1) {
            unsigned bit = (unsigned)__builtin_ctz(left);
            unsigned ranked = count_open_peers(census.two, band, bit) << 8 | band << 5 | bit;
            best = MAX_OF(best, ranked);
        }
    }
    return (words)((words){0, 1, 2, 3} == (best >> 5 & 3)) & (UINT32_C(1) << (best & 31));
}

/* Gives the cell its lowest candidate on `board`, and all its others on `alternative`. */
static void split(struct board *board, struct board *alternative, words cell)
{
    words unclaimed = cell;
#pragma GCC unroll 9
    for (int digit = 0; digit < DIGITS; digit++) {
        words claimed = board->digits[digit] & unclaimed;
        alternative->digits[digit] = board->digits[digit] ^ claimed;
        board->digits[digit] = (board->digits[digit] & ~cell) | claimed;
        unclaimed ^= claimed;
    }
}

static void load(struct board *board, const uint8_t *grid, struct sudoku_candidate struck)
{
    uint32_t holding[1 + DIGITS][4] = {0};
    for (unsigned band = 0; band < BANDS; band++)
#pragma GCC unroll 27
        for (unsigned cell = 0; cell < 27; cell++)
            holding[grid[band * 27 + cell]][band] |= UINT32_C(1) << bit_of_cell(cell);
    words blanks;
    memcpy(&blanks, holding[0], sizeof blanks);
    memcpy(board->digits, holding + 1, sizeof board->digits);
    for (int digit = 0; digit < DIGITS; digit++)
        board->digits[digit] |= blanks;
    if (struck.symbol)
        board->digits[struck.symbol - 1][struck.cell / 27] &=
            ~(UINT32_C(1) << bit_of_cell(struck.cell % 27));
}

static void store(const struct board *board, uint8_t *solution)
{
    for (unsigned digit = 0; digit < DIGITS; digit++)
        for (unsigned band = 0; band < BANDS; band++)
            for (uint32_t left = board->digits[digit][band]; left; left &= left - 1)
                solution[band * 27 + cell_of_bit((unsigned)__builtin_ctz(left))] =
                    (uint8_t)(digit + 1);
}

void NINE_SEARCH(struct sudoku_search *search)
{
    /* Each guess on the stack has settled a cell. */
    struct board board, alternatives[NINE_CELLS];
    unsigned depth = 0;
    load(&board, search->grid, search->query->struck);
    for (;;) {
        if (deduce(&board)) {
            struct census census = take_census(&board);
            if (any(census.two)) {
                if (!sudoku_search_try(search, POLL_EVERY))
                    return;
                search->effort.guesses++;
                split(&board, &alternatives[depth++], choose_cell(census));
                continue;
            }
            uint8_t *solution = sudoku_search_add_solution(search);
            if (solution)
                store(&board, solution);
        }
        if (depth == 0 || sudoku_search_is_over(search))
            return;
        search->effort.backtracks++;
        board = alternatives[--depth];
    }
}
