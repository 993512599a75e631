/* Which digits would make a result if they landed in a cell. The tables are filled before main(), and are
   then read-only. */
#ifndef KUMITE_PUZZLE_DIGITS_H
#define KUMITE_PUZZLE_DIGITS_H

#include "games/puzzle/field.h"

/* A set of digits is a bit for each, in 16 bits. */
enum { DIGITS = BLOCK_LARGEST_DIGIT, DIGIT_SET_BITS = 16 };

/* Two sets in one word: the digits that make a hit, and above them the digits that make any result. */
typedef uint32_t Completions;

/* The way from a cell to an operator that a digit in it could fire. */
typedef enum { TOWARD_BELOW = -1, TOWARD_RIGHT = LANE_BITS, TOWARD_LEFT = -LANE_BITS } Toward;

enum { DIGIT_FIRST, DIGIT_SECOND };

/* By target, the digit's side, and the operator's row + the other operand. */
extern Completions digits_completions[TARGETS][2][(OPERATORS + 1) * BLOCK_KINDS];

/* Where a block's row starts. Every block but an operator gets an empty one. */
extern uint32_t digits_row[BLOCK_KINDS];

/* By target and number: for each operator, the digits that make a hit when both are stacked on it. */
extern uint64_t digits_stacked[TARGETS][BLOCK_KINDS];

/* The completions of an empty cell, with the two blocks that lie one way from it. */
static inline Completions digits_toward(const Field *field, uint32_t cell, Toward way, Target target) {
    return digits_completions[target][way == TOWARD_LEFT ? DIGIT_SECOND : DIGIT_FIRST]
                             [field_block(field, cell, 2 * way) + digits_row[field_block(field, cell, way)]];
}

/* The digits that are on the same side of a set, in it or out of it, as the one whose bit is `digit`. */
static inline uint32_t digits_alike(uint32_t set, uint32_t digit) {
    return set ^ ((uint32_t)((set & digit) != 0) - 1);
}

/* The planes of a field once a digit has landed in a cell. The heights are left as they were. */
static inline Outline digits_landed(const Field *field, Plane cell) {
    return (Outline){field->filled | cell, field->numbers | cell, field->operators, field->heights};
}

/* The cells in which a number would land and complete number, operator, number, whatever the arithmetic. */
static inline Plane digits_openings(const Field *field) {
    Plane above = plane_up(field->operators & plane_up(field->numbers));
    Plane right = plane_right(field->operators & plane_right(field->numbers));
    Plane left = plane_left(field->operators & plane_left(field->numbers));
    return (above | right | left) & (field->filled + 1) & plane_field();
}

#endif
