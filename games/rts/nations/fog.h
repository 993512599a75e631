/* The fog of war. Land and buildings are on every map. A nation does not know the troops in cities that it
   does not see, nor any other nation's gold, orders and timers. */
#ifndef KUMITE_NATIONS_FOG_H
#define KUMITE_NATIONS_FOG_H

#include "games/rts/nations/war.h"

/* The Game's `forget`. */
void fog_redraw(void *state, int32_t seat, uint64_t seed);

#endif
