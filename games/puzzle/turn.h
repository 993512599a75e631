/* The steps of a turn of the puzzle. */
#ifndef KUMITE_PUZZLE_TURN_H
#define KUMITE_PUZZLE_TURN_H

#include "games/puzzle/puzzle.h"

enum { STREAM_PIECES, STREAM_TARGETS, STREAM_GARBAGE, STREAM_INTENT };

/* Starts the streams of pieces, targets and garbage. */
void turn_seed(Puzzle *puzzle, uint64_t seed);

/* Draws piece `number` (from 0) as NEXT, and makes the one before it current. */
void turn_deal(Puzzle *puzzle, int32_t number);

/* Drops a side's piece, then the garbage that is due on it. Returns the garbage that it sends. */
int32_t turn_drop(Puzzle *puzzle, PuzzleSide *side, uint32_t site);

/* What the two sides send cancels out, and the rest joins the other's pending garbage. */
void turn_exchange(Puzzle *puzzle, const int32_t sent[PUZZLE_SEATS]);

/* Solo only: adds this turn's garbage to the player's pending blocks. */
void turn_raise_tide(Puzzle *puzzle);

/* Moves on to the next turn. False if that would pass the turn limit. */
bool turn_finish(Puzzle *puzzle);

#endif
