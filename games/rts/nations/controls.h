/* How a person rules a nation. */
#ifndef KUMITE_NATIONS_CONTROLS_H
#define KUMITE_NATIONS_CONTROLS_H

#include "games/game.h"

extern const Controls nations_controls;

#endif
