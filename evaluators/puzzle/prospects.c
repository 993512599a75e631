#include "evaluators/puzzle/prospects.h"

#include "games/base/compiler.h"

enum { DIGITS = BLOCK_LARGEST_DIGIT, ANY_RESULT = TARGETS, ACROSS = LANE_BITS };
enum { DIGIT_FIRST, DIGIT_SECOND };

/* A set of digits for each operator, in 16 bits each. */
typedef uint64_t DigitSets;

/* Which digits make a hit with which operator, by target, by the digit's side, and by the other operand. */
static DigitSets completions[TARGETS + 1][2][BLOCK_KINDS];

__attribute__((constructor)) static void fill_completions(void) {
    uint32_t targets_met[BLOCK_LARGEST_NUMBER + 1] = {0};
    for (uint32_t result = 1; result <= BLOCK_LARGEST_NUMBER; result++)
        for (uint32_t target = 0; target <= ANY_RESULT; target++)
            targets_met[result] |= (uint32_t)(target == ANY_RESULT || target_is_met(target, result))
                                   << target;
    for (uint32_t number = 1; number <= BLOCK_LARGEST_NUMBER; number++)
        for (uint32_t operation = 0; operation < OPERATORS; operation++)
            for (uint32_t digit = 1; digit <= DIGITS; digit++) {
                uint32_t as_first = targets_met[block_result(digit, BLOCK_ADD + operation, number)];
                uint32_t as_second = targets_met[block_result(number, BLOCK_ADD + operation, digit)];
                for (uint32_t target = 0, bit = operation * 16 + digit; target <= ANY_RESULT; target++) {
                    completions[target][DIGIT_FIRST][number] |= (DigitSets)(as_first >> target & 1) << bit;
                    completions[target][DIGIT_SECOND][number] |= (DigitSets)(as_second >> target & 1) << bit;
                }
            }
}

/* The digits that would meet the target from this cell, with the two blocks that lie one way from it. */
static uint32_t digits_toward(const Field *field, uint32_t cell, int32_t step, int side, uint32_t target) {
    uint32_t block = field_block(field, cell, step);
    DigitSets sets = completions[target][side][field_block(field, cell, 2 * step)];
    return (uint16_t)(sets >> (block - BLOCK_ADD) % OPERATORS * 16) & -(uint32_t)block_is_operator(block);
}

static uint32_t digits_at(const Field *field, uint32_t cell, uint32_t target) {
    return digits_toward(field, cell, -1, DIGIT_FIRST, target) |
           digits_toward(field, cell, ACROSS, DIGIT_FIRST, target) |
           digits_toward(field, cell, -ACROSS, DIGIT_SECOND, target);
}

/* A piece of a digit and an operator hits if its digit does alone, or if both together do with a number that
   is on the surface. A piece of two digits hits if either does. */
static int32_t count_hit_pieces(const Field *field, Target target, uint32_t digits) {
    DigitSets sets = digits * UINT64_C(0x0001000100010001);
    for (uint32_t column = 0; column < COLUMNS; column++)
        sets |=
            completions[target][DIGIT_FIRST][field_block(field, cell_at(column, field->heights[column]), -1)];

    /* Operators come in the ratio 3:2:2:1: the masks count each set that many times. */
    int32_t with_operator = __builtin_popcountll(sets) +
                            __builtin_popcountll(sets & UINT64_C(0xFFFFFFFFFFFF)) +
                            __builtin_popcountll(sets & 0xFFFF);
    int32_t misses = DIGITS - __builtin_popcount(digits);
    return 3 * DIGITS * with_operator + 8 * (DIGITS * DIGITS - misses * misses);
}

VECTORISED void prospects_find(const Drop *drops, uint32_t count, Target target, Prospects *prospects) {
    for (uint32_t i = 0; i < count; i++) {
        const Field *field = &drops[i].field;
        Prospects found = {0};
        uint32_t digits = 0;
        for (Plane openings = prospects_openings(field); plane_any(openings);) {
            uint32_t cell = plane_last(openings), hits = digits_at(field, cell, target);
            openings ^= plane_of_cell[cell];
            digits |= hits;
            found.hit_drops += __builtin_popcount(hits);
            found.calculation_drops += __builtin_popcount(digits_at(field, cell, ANY_RESULT));
        }
        found.hit_digits = __builtin_popcount(digits);
        found.hit_pieces = count_hit_pieces(field, target, digits);
        prospects[i] = found;
    }
}
