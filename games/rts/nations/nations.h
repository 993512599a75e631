/* `nations`: a war between two to eight nations, which build cities and take each other's. */
#ifndef KUMITE_NATIONS_H
#define KUMITE_NATIONS_H

#include "games/game.h"

extern const Game nations_game;

#endif
