/* The two layers of a march. An agent moves its troops from city to city, which is the coarse layer. Each
   city keeps a flow field to its hall, which is the fine one. Buildings are not in the field: troops go
   through their own and shoot a way through the enemy's, so only a new bridge changes it. */
#ifndef KUMITE_NATIONS_ROUTE_H
#define KUMITE_NATIONS_ROUTE_H

#include "games/rts/nations/war.h"

#define ROUTE_GRID ((Grid){ROUTE_SIDE, ROUTE_SIDE})

/* Works out a city's route and its `land` from the map. */
void route_survey(War *war, int city);

/* The same for every city whose route covers this one. */
void route_survey_around(War *war, int city);

static inline const Route *route_of(const War *war, int city) {
    return (const Route *)store_all(&war->store, OBJECT_ROUTE) + city;
}

/* Where a cell of the world lies in a city's route. It may be outside ROUTE_GRID. */
static inline Cell route_cell(const War *war, int city, Cell cell) {
    Cell corner = war->cities[city].corner;
    return cell_at(war_wrap(war, war_wrap(war, cell.x - corner.x) + CITY_SIZE + 1),
                   cell.y - corner.y + CITY_SIZE + 1);
}

/* From a cell to a city's hall, or ROUTE_FAR. */
static inline int route_steps(const War *war, int city, Cell cell) {
    Cell within = route_cell(war, city, cell);
    return grid_contains(ROUTE_GRID, within) ? route_of(war, city)->steps[grid_index(ROUTE_GRID, within)]
                                             : ROUTE_FAR;
}

#endif
