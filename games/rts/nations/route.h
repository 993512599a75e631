/* The two layers of a march. An agent moves its troops from city to city, which is the coarse layer. Each
   city keeps a flow field to its hall, which is the fine one. Buildings are not in the field: troops go
   through their own and shoot a way through the enemy's, so only a new bridge changes it. */
#ifndef KUMITE_NATIONS_ROUTE_H
#define KUMITE_NATIONS_ROUTE_H

#include "games/rts/nations/war.h"

#define ROUTE_GRID ((Grid){ROUTE_SIDE, ROUTE_SIDE})

/* Works out a city's route and its `land` from the map. */
void route_survey(War *war, int city);

/* Opens a new bridge in every route that covers it. Each is then as route_survey() would make it. */
void route_add_bridge(War *war, Cell cell);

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

/* From a cell of a route to the next in a direction. */
static inline int route_offset(int direction) {
    Cell offset = direction_offset(direction);
    return offset.y * ROUTE_SIDE + offset.x;
}

/* What route_steps() would be if the cell had a bridge. It lies in the city, or in one around it. */
static inline int route_steps_by_bridge(const War *war, int city, Cell cell) {
    const uint8_t *here = &route_of(war, city)->steps[grid_index(ROUTE_GRID, route_cell(war, city, cell))];
    int fewest = ROUTE_FAR;
    for (int direction = 0; direction < DIRECTIONS; direction++) {
        int steps = 1 + here[route_offset(direction)];
        fewest = steps < fewest ? steps : fewest;
    }
    return fewest;
}

#endif
