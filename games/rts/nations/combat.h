/* Shots, and the guns of the cities. */
#ifndef KUMITE_NATIONS_COMBAT_H
#define KUMITE_NATIONS_COMBAT_H

#include "games/rts/nations/war.h"

void combat_hit_troop(War *war, const Weapon *weapon, int id);

/* A troop on the ground hits the building on a cell. If it brings a hall down, its nation takes the city. */
void combat_storm(War *war, const Weapon *weapon, int nation, Cell cell);

/* Harms the enemy's ground troops and buildings on a cell and on the four beside it. */
void combat_bomb(War *war, int nation, Cell cell);

/* A task over the cities: the hall, the fortresses and the anti-air guns fire. A hall mends at peace, and
   wears down under siege. */
TaskResult combat_update_guns(void *state, Slice *slice, Decision *next);

#endif
