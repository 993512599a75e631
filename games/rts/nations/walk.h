/* How troops move on the ground. One always stands on a cell from which its route leads to its post. */
#ifndef KUMITE_NATIONS_WALK_H
#define KUMITE_NATIONS_WALK_H

#include "games/rts/nations/actor.h"

/* Makes for the hall of its post, and attacks any enemy building that bars the way, that hall included. Near
   a hall of its own it rests. `at_peace`: it sees no enemy. Never returns 0. */
int walk_to_post(const Actor *actor, bool at_peace);

/* Closes with the enemy at an offset, unless a river or a mountain lies between. */
int walk_toward(const Actor *actor, Cell offset);

#endif
