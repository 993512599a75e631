#include "evaluators/puzzle/digits.h"

Completions digits_completions[TARGETS][2][(OPERATORS + 1) * BLOCK_KINDS];
uint32_t digits_row[BLOCK_KINDS];
uint64_t digits_stacked[TARGETS][BLOCK_KINDS];

static void fill_target(Target target) {
    Completions flags[BLOCK_LARGEST_NUMBER + 1] = {};
    for (uint32_t result = 1; result <= BLOCK_LARGEST_NUMBER; result++)
        flags[result] = 1U << DIGIT_SET_BITS | target_is_met(target, result);
    for (uint32_t number = 1; number <= BLOCK_LARGEST_NUMBER; number++)
        for (uint32_t operation = 0; operation < OPERATORS; operation++) {
            Completions as_first = 0, as_second = 0;
            for (uint32_t digit = 1; digit <= DIGITS; digit++) {
                as_first |= flags[block_result(digit, BLOCK_ADD + operation, number)] << digit;
                as_second |= flags[block_result(number, BLOCK_ADD + operation, digit)] << digit;
            }
            digits_completions[target][DIGIT_FIRST][operation * BLOCK_KINDS + number] = as_first;
            digits_completions[target][DIGIT_SECOND][operation * BLOCK_KINDS + number] = as_second;
            digits_stacked[target][number] |= (uint64_t)(uint16_t)as_first << operation * DIGIT_SET_BITS;
        }
}

[[gnu::constructor]] static void fill_tables() {
    for (uint32_t block = 0; block < BLOCK_KINDS; block++)
        digits_row[block] = BLOCK_KINDS * (block_is_operator(block) ? block - BLOCK_ADD : OPERATORS);
    for (Target target = 0; target < TARGETS; target++)
        fill_target(target);
}
