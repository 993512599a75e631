#include "evaluators/puzzle/prospects.h"

#include "games/base/compiler.h"

enum { DIGITS = BLOCK_LARGEST_DIGIT, ACROSS = LANE_BITS, SET_BITS = 16, NO_OPERATOR = OPERATORS };
enum { DIGIT_FIRST, DIGIT_SECOND };

/* The tables are filled before main(), and then read-only. A set of digits is a bit for each, in 16 bits. */

/* By target, the digit's side, the operator and the other operand: the digits that make a hit, and above
   them the digits that make any result. */
static uint32_t completions[TARGETS][2][(OPERATORS + 1) * BLOCK_KINDS];

/* By target and number: for each operator, the digits that make a hit when both are stacked on it. */
static uint64_t stackings[TARGETS][BLOCK_KINDS];

/* Where a block's row of completions starts. Every block but an operator gets an empty one. */
static uint32_t row_of_block[BLOCK_KINDS];

static void fill_completions(Target target) {
    uint32_t flags[BLOCK_LARGEST_NUMBER + 1] = {0};
    for (uint32_t result = 1; result <= BLOCK_LARGEST_NUMBER; result++)
        flags[result] = 1U << SET_BITS | target_is_met(target, result);
    for (uint32_t number = 1; number <= BLOCK_LARGEST_NUMBER; number++)
        for (uint32_t operation = 0; operation < OPERATORS; operation++) {
            uint32_t as_first = 0, as_second = 0;
            for (uint32_t digit = 1; digit <= DIGITS; digit++) {
                as_first |= flags[block_result(digit, BLOCK_ADD + operation, number)] << digit;
                as_second |= flags[block_result(number, BLOCK_ADD + operation, digit)] << digit;
            }
            completions[target][DIGIT_FIRST][operation * BLOCK_KINDS + number] = as_first;
            completions[target][DIGIT_SECOND][operation * BLOCK_KINDS + number] = as_second;
            stackings[target][number] |= (uint64_t)(uint16_t)as_first << operation * SET_BITS;
        }
}

__attribute__((constructor)) static void fill_tables(void) {
    for (uint32_t block = 0; block < BLOCK_KINDS; block++)
        row_of_block[block] = BLOCK_KINDS * (block_is_operator(block) ? block - BLOCK_ADD : NO_OPERATOR);
    for (Target target = 0; target < TARGETS; target++)
        fill_completions(target);
}

/* The completions of an empty cell, with the two blocks that lie one way from it. */
static uint32_t completions_toward(const Field *field, uint32_t cell, int32_t step, int side, Target target) {
    return completions[target][side]
                      [field_block(field, cell, 2 * step) + row_of_block[field_block(field, cell, step)]];
}

/* A piece of a digit and an operator hits if its digit does alone, or if both do when stacked on a number. A
   piece of two digits hits if either does. */
static int32_t count_hit_pieces(uint32_t digits, uint64_t stacked) {
    uint64_t sets = stacked | digits * UINT64_C(0x0001000100010001);
    /* Operators come in the ratio 3:2:2:1: the masks count each set that many times. */
    int32_t with_operator = __builtin_popcountll(sets) +
                            __builtin_popcountll(sets & UINT64_C(0xFFFFFFFFFFFF)) +
                            __builtin_popcountll(sets & 0xFFFF);
    int32_t misses = DIGITS - __builtin_popcount(digits);
    return 3 * DIGITS * with_operator + 8 * (DIGITS * DIGITS - misses * misses);
}

/* Looks in every direction from every column. That is quicker than finding out which are worth a look. */
VECTORISED void prospects_find(const Field *fields, uint32_t count, Target target, Prospects *prospects) {
    for (uint32_t move = 0; move < count; move++) {
        const Field *field = &fields[move];
        uint32_t digits = 0;
        uint64_t stacked = 0;
        int32_t hit_drops = 0, all_drops = 0;
#pragma GCC unroll 7
        for (uint32_t column = 0; column < COLUMNS; column++) {
            uint32_t row = field->heights[column] % LANE_BITS, cell = cell_at(column, row);
            uint32_t sets =
                completions_toward(field, cell, -1, DIGIT_FIRST, target) & -(uint32_t)(row < ROWS);
            if (column + 2 < COLUMNS)
                sets |= completions_toward(field, cell, ACROSS, DIGIT_FIRST, target);
            if (column >= 2)
                sets |= completions_toward(field, cell, -ACROSS, DIGIT_SECOND, target);
            digits |= sets;
            stacked |= stackings[target][field_block(field, cell, -1)];
            hit_drops += __builtin_popcount((uint16_t)sets);
            all_drops += __builtin_popcount(sets);
        }
        prospects->hit_drops[move] = hit_drops;
        prospects->calculation_drops[move] = all_drops - hit_drops;
        prospects->hit_digits[move] = __builtin_popcount((uint16_t)digits);
        prospects->hit_pieces[move] = count_hit_pieces((uint16_t)digits, stacked);
    }
}
