/* How a battle would go, worked out from the tables of rules.c. */
#ifndef KUMITE_NATIONS_FORECAST_H
#define KUMITE_NATIONS_FORECAST_H

#include "games/rts/nations/war.h"

/* The worth of a nation's troops, by their post and kind. Bombers have no post. */
typedef struct {
    uint16_t posted[MAX_CITIES][TROOP_KINDS];
} Muster;

void muster_init(Muster *muster, const War *war, int nation);

/* Compares how long each side would take to destroy the other, from -1 (hopeless for `nation`) to 1. The
   sides are a worth for each kind of troop. The city's guns fight for its owner, and an attacker must also
   bring down the hall and the fortresses. Bombers are left out, since they only pass over. */
float forecast_battle(const War *war, const City *city, int nation, const int *ours, const int *theirs);

#endif
