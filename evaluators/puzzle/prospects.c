#include "evaluators/puzzle/prospects.h"

#include "evaluators/puzzle/digits.h"
#include "games/base/compiler.h"

/* A piece of a digit and an operator hits if its digit does alone, or if both do when stacked on a number. A
   piece of two digits hits if either does. */
static int32_t count_hit_pieces(uint32_t digits, uint64_t stacked) {
    uint64_t sets = stacked | digits * UINT64_C(0x0001000100010001); /* of first digits, for each operator */
    /* Operators come in the ratio 3:2:2:1: the masks count each set that many times. */
    int32_t with_operator = __builtin_popcountll(sets) +
                            __builtin_popcountll(sets & UINT64_C(0xFFFFFFFFFFFF)) +
                            __builtin_popcountll(sets & 0xFFFF);
    int32_t misses = DIGITS - __builtin_popcount(digits);
    /* Of a first digit's lots, each eighth of the operators has 3 * DIGITS, and each second digit 8. */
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
            Completions sets = digits_toward(field, cell, TOWARD_BELOW, target) & -(uint32_t)(row < ROWS);
            if (column + 2 < COLUMNS)
                sets |= digits_toward(field, cell, TOWARD_RIGHT, target);
            if (column >= 2)
                sets |= digits_toward(field, cell, TOWARD_LEFT, target);
            digits |= sets;
            stacked |= digits_stacked[target][field_block(field, cell, TOWARD_BELOW)];
            hit_drops += __builtin_popcount((uint16_t)sets);
            all_drops += __builtin_popcount(sets);
        }
        prospects->hit_drops[move] = hit_drops;
        prospects->calculation_drops[move] = all_drops - hit_drops;
        prospects->hit_digits[move] = __builtin_popcount((uint16_t)digits);
        prospects->hit_pieces[move] = count_hit_pieces((uint16_t)digits, stacked);
    }
}
