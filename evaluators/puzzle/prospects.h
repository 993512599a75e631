/* What the next piece, whichever it turns out to be, could set off on a field. */
#ifndef KUMITE_PUZZLE_PROSPECTS_H
#define KUMITE_PUZZLE_PROSPECTS_H

#include "games/puzzle/field.h"

typedef struct {
    int32_t hit_drops;         /* (digit, column) pairs that would make a hit */
    int32_t calculation_drops; /* the same, for any result */
    int32_t hit_digits;        /* digits that would make a hit in some column */
    int32_t hit_pieces;        /* of PROSPECT_PIECES equally likely pieces, those that could hit at once */
} Prospects;

enum { PROSPECT_PIECES = 9 * 9 * 32 };

/* Looks one calculation deep, at the surface only. */
void prospects_find(const Drop *drops, uint32_t count, Target target, Prospects *prospects);

/* The empty cells in which a number would complete a line of number, operator, number. */
static inline Plane prospects_openings(const Field *field) {
    Plane above = plane_up(field->operators & plane_up(field->numbers));
    Plane right = plane_right(field->operators & plane_right(field->numbers));
    Plane left = plane_left(field->operators & plane_left(field->numbers));
    return (above | right | left) & (field->filled + 1) & plane_field();
}

#endif
