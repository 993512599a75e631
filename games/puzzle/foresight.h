/* The puzzle's hooks for lookahead: what an agent guesses, and how it plays a line on. */
#ifndef KUMITE_PUZZLE_FORESIGHT_H
#define KUMITE_PUZZLE_FORESIGHT_H

#include "games/game.h"

void foresight_forget(void *state, int32_t seat, uint64_t seed);

/* With `still` foresight, only the seat's own field moves. With `greedy`, the opponent also makes the guessed
   move in the line's first turn, and garbage passes between the two. */
Line foresight_play(void *state, Decision *decision, Move move);

#endif
