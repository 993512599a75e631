/* How aircraft move: straight over anything, and round each other. */
#ifndef KUMITE_NATIONS_FLIGHT_H
#define KUMITE_NATIONS_FLIGHT_H

#include "games/rts/nations/actor.h"

/* Takes a step towards an offset: straight, or else veering to either side, or else over whoever is in the
   way. */
int flight_toward(const Actor *actor, Cell offset);

/* A bomber keeps its place in the wing, and drops its bombs on the wing's target. Never returns 0. */
int flight_in_formation(const Actor *actor);

/* A fighter makes for the hall of its post, or rests near it. `at_peace`: it sees no enemy.
   Never returns 0. */
int flight_to_post(const Actor *actor, bool at_peace);

#endif
