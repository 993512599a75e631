/* What the next piece, whichever it turns out to be, could set off on a field. */
#ifndef KUMITE_PUZZLE_PROSPECTS_H
#define KUMITE_PUZZLE_PROSPECTS_H

#include "games/puzzle/field.h"

/* An array for each figure, with an entry for each field. */
typedef struct {
    int32_t hit_drops[FIELD_PADDED_MOVES];         /* (digit, column) pairs that would make a hit */
    int32_t calculation_drops[FIELD_PADDED_MOVES]; /* the same, for any result */
    int32_t hit_digits[FIELD_PADDED_MOVES];        /* digits that would make a hit in some column */
    int32_t hit_pieces[FIELD_PADDED_MOVES]; /* of PROSPECT_PIECES equally likely ones, those that could hit */
} Prospects;

/* Each first digit has 8 lots for each second digit, and three times as many for the operators. */
enum { PROSPECT_PIECES = BLOCK_LARGEST_DIGIT * 4 * 8 * BLOCK_LARGEST_DIGIT };

/* Looks one calculation deep, at the surface only. A piece counts as a hit if one of its digits makes one
   alone, or if it does when it stands on a number with its operator in between. */
void prospects_find(const Field *fields, uint32_t count, Target target, Prospects *prospects);

#endif
