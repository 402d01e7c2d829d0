/*
 * A 9x9 grid's candidates as 27 words, one for each digit in each band of three rows. A word has
 * ten bits a row. The tenth is a guard that stays clear, so that one subtraction works on three
 * rows at once. A triad is the three cells that a row shares with a box.
 */
#pragma once

#include "engine/sudoku/grid.h"

enum {
    DIGITS = 9,
    BANDS = 3,
    BAND_CELLS = 27,
    NINE_CELLS = 81,
    ROW_STRIDE = 10,
    FIRST_ROW = 0777,
    FIRST_COLUMN = 1 | 1 << ROW_STRIDE | 1 << 2 * ROW_STRIDE,
    FIRST_BOX = 7 * FIRST_COLUMN,
    WHOLE_BAND = FIRST_ROW * FIRST_COLUMN,
    ROW_GUARDS = 01000 * FIRST_COLUMN,
    TRIAD_STARTS = 0111 * FIRST_COLUMN,
};

/* A set of cells: a word for each band, and a fourth that is always 0. */
typedef uint32_t cell_set __attribute__((vector_size(16)));
typedef uint64_t cell_set_halves __attribute__((vector_size(16)));

struct board {
    cell_set digits[DIGITS];
};

/* The cells that have at least so many candidates. */
struct census {
    cell_set one, two, three;
};

/* The bit of a cell that is counted within its band. */
static ALWAYS_INLINE unsigned bit_of_cell(unsigned cell)
{
    return cell + cell / 9;
}

static ALWAYS_INLINE bool any_cell(cell_set cells)
{
    return ((cell_set_halves)cells)[0] | ((cell_set_halves)cells)[1];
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

/* Each cell gets its given as its only candidate, or all nine. */
static inline void board_load(struct board *board, const uint8_t *grid)
{
    /* First the cells whose value has each of its four bits, then the digits from those. */
    cell_set planes[4] = {0};
    for (unsigned band = 0; band < BANDS; band++) {
#pragma GCC unroll 3
        for (unsigned row = 0; row < 3; row++) {
            const uint8_t *cells = grid + band * BAND_CELLS + row * 9;
            uint64_t eight = 0;
#pragma GCC unroll 8
            for (unsigned column = 0; column < 8; column++)
                eight |= (uint64_t)cells[column] << 8 * column;
#pragma GCC unroll 4
            for (unsigned plane = 0; plane < 4; plane++) {
                /* The product gathers the lowest bit of each byte in its top byte. */
                uint64_t low_bits = eight >> plane & UINT64_C(0x0101010101010101);
                uint32_t bits = (uint32_t)(low_bits * UINT64_C(0x0102040810204080) >> 56);
                planes[plane][band] |= (bits | (cells[8] >> plane & 1) << 8) << row * ROW_STRIDE;
            }
        }
    }
    const cell_set whole_grid = {WHOLE_BAND, WHOLE_BAND, WHOLE_BAND, 0};
    cell_set blanks = whole_grid & ~(planes[0] | planes[1] | planes[2] | planes[3]);
#pragma GCC unroll 9
    for (unsigned value = 1; value <= DIGITS; value++) {
        cell_set given = whole_grid;
#pragma GCC unroll 4
        for (unsigned plane = 0; plane < 4; plane++)
            given &= value >> plane & 1 ? planes[plane] : ~planes[plane];
        board->digits[value - 1] = given | blanks;
    }
}

/* For a solved board, where each word has one candidate a row. */
static inline void board_store(const struct board *board, uint8_t *restrict solution)
{
    for (unsigned digit = 0; digit < DIGITS; digit++) {
#pragma GCC unroll 9
        for (unsigned row = 0; row < 9; row++) {
            uint32_t from_row = board->digits[digit][row / 3] >> row % 3 * ROW_STRIDE;
            solution[row * 9 + (unsigned)__builtin_ctz(from_row)] = (uint8_t)(digit + 1);
        }
    }
}
