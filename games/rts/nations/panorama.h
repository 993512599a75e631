/* How a war looks: the layers of the picture, each drawn by a task, and the hooks of the Stage. */
#ifndef KUMITE_NATIONS_PANORAMA_H
#define KUMITE_NATIONS_PANORAMA_H

#include "games/game.h"

extern const char panorama_legend[];

void panorama_land(const void *state, Canvas *canvas);
void panorama_troops(const void *state, Canvas *canvas);

/* A line for each nation, beside the map. */
void panorama_ledger(const void *state, Canvas *canvas);

Decider panorama_identify(const void *state, Decision decision);
Spot panorama_locate(const void *state, Decision decision, uint32_t site);

#endif
