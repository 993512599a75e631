/* A real-time battle between two armies. docs/tactics.md has the rules. */
#ifndef KUMITE_TACTICS_H
#define KUMITE_TACTICS_H

#include "games/game.h"

extern const Game tactics_game;

#endif
