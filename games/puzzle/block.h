/* Blocks, their arithmetic, and the targets that a result can meet. */
#ifndef KUMITE_PUZZLE_BLOCK_H
#define KUMITE_PUZZLE_BLOCK_H

#include <stdbool.h>
#include <stdint.h>

/* A block is one byte. From 1 to 99 it is that number. */
enum {
    BLOCK_NONE = 0,
    BLOCK_LARGEST_DIGIT = 9,
    BLOCK_LARGEST_NUMBER = 99,
    BLOCK_ADD,
    BLOCK_SUBTRACT,
    BLOCK_MULTIPLY,
    BLOCK_DIVIDE,
    BLOCK_GARBAGE,
    BLOCK_KINDS,
    OPERATORS = BLOCK_GARBAGE - BLOCK_ADD,
};

/* The signs of the operators and of garbage, in order. */
#define BLOCK_SIGNS "+-*/X"

typedef enum {
    TARGET_MULTIPLE_3,
    TARGET_MULTIPLE_4,
    TARGET_MULTIPLE_5,
    TARGET_MULTIPLE_6,
    TARGET_MULTIPLE_7,
    TARGET_PRIME,
    TARGET_BETWEEN_10_15,
    TARGET_AT_LEAST_20,
    TARGETS
} Target;

extern const char *const target_names[TARGETS + 1];

static inline bool block_is_number(uint32_t block) {
    return block - 1 < BLOCK_LARGEST_NUMBER;
}

static inline bool block_is_operator(uint32_t block) {
    return block - BLOCK_ADD < OPERATORS;
}

/* `first operation second`, or 0 unless both are numbers and the result is a whole number from 1 to 99. */
static inline uint32_t block_result(uint32_t first, uint32_t operation, uint32_t second) {
    if (!block_is_number(first) || !block_is_number(second))
        return 0;
    uint32_t result = operation == BLOCK_ADD        ? first + second
                      : operation == BLOCK_SUBTRACT ? first - second
                      : operation == BLOCK_MULTIPLY ? first * second
                      : first % second == 0         ? first / second
                                                    : 0;
    return block_is_number(result) ? result : 0;
}

bool target_is_met(Target target, uint32_t result);

/* As a position file writes it, in at most two characters. */
void block_name(uint32_t block, char name[3]);

#endif
