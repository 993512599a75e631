/* Where a digit could land and start a chain. */
#ifndef KUMITE_PUZZLE_TRIGGERS_H
#define KUMITE_PUZZLE_TRIGGERS_H

#include "evaluators/puzzle/digits.h"

/* Digits that would fire the same operators from one cell, and hit with the same ones. */
typedef struct {
    uint8_t field, cell;
    uint16_t digits;
} Trigger;

enum { MOST_TRIGGERS = FIELD_MOVES * COLUMNS * DIGITS };

/* Lists those after which a second step is possible, and returns their number: MOST_TRIGGERS at most.
   `wanted` has a bit for each of up to FIELD_MOVES fields. */
uint32_t triggers_list(const Field *fields, uint32_t wanted, Target target, Trigger *triggers);

#endif
