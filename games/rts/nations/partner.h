/* What each partner does when a nation calls on it in a city. */
#ifndef KUMITE_NATIONS_PARTNER_H
#define KUMITE_NATIONS_PARTNER_H

#include "games/rts/nations/city.h"

/* Whether the nation's partner can act in a city, once it has rested. It tells nothing that is hidden. */
bool partner_can_act(const War *war, int nation, int city);

void partner_act(War *war, int nation, int city);

/* The free plots on which the engineer would put walls. */
static inline Plots partner_wall_plots(const City *city) {
    return city_yard(city) & ~city->built;
}

#endif
