/* What each plot of a city is worth, worked out for all the plots at once. */
#ifndef KUMITE_NATIONS_LAYOUT_H
#define KUMITE_NATIONS_LAYOUT_H

#include "games/rts/nations/war.h"

enum { LAYOUT_ROOM = 128 }; /* CITY_PLOTS, in whole vectors */

typedef struct {
    /* The gold a payday that a new building would add, by plot. A factory's smoke takes some away. */
    int8_t house[LAYOUT_ROOM], market[LAYOUT_ROOM], street[LAYOUT_ROOM], factory[LAYOUT_ROOM];
    /* Of the nine plots at and around each, the free ones that have no market near, or no street. */
    int8_t market_room[LAYOUT_ROOM], street_room[LAYOUT_ROOM];
    int8_t hall_distance[LAYOUT_ROOM];
} Layout;

void layout_init(Layout *layout, const City *city);

#endif
