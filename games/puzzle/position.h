/* Position files. docs/puzzle.md has the format. */
#ifndef KUMITE_PUZZLE_POSITION_H
#define KUMITE_PUZZLE_POSITION_H

#include "games/game.h"

/* Game.read_position for the puzzle. */
bool position_read(void *state, const char *file, const char *text, Problem *problem);

#endif
