/* The steps of a turn of the puzzle. */
#ifndef KUMITE_PUZZLE_TURN_H
#define KUMITE_PUZZLE_TURN_H

#include "games/puzzle/puzzle.h"

/* Draws piece `number` (from 0) as NEXT, and makes the one before it current. */
void turn_deal(Puzzle *puzzle, int32_t number);

/* Drops a side's piece, then the garbage that is due on it. Returns the garbage that it sends. */
int32_t turn_drop(Puzzle *puzzle, PuzzleSide *side, uint32_t site);

/* Solo only: adds this turn's garbage to the player's pending blocks. */
void turn_raise_tide(Puzzle *puzzle);

/* Moves on to the next turn. False if that would pass the turn limit. */
bool turn_finish(Puzzle *puzzle);

#endif
