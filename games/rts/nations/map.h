/* Draws the world from the seed. Every nation gets a copy of one homeland. The copies stand side by side
   round the world, in one row, or in two that mirror each other, so the world looks the same from each of
   them. */
#ifndef KUMITE_NATIONS_MAP_H
#define KUMITE_NATIONS_MAP_H

#include "games/rts/nations/war.h"

/* The size of the world, in cells. */
Grid map_grid(int nations);

/* Fills in the land and the cities of a war that has its grids and its store. Each nation starts with the
   middle city of a homeland. */
void map_draw(War *war, Random *random);

#endif
