#include "games/rts/nations/route.h"

#include "games/rts/path.h"

/* Copies the city's surroundings out of the round world, into a flat grid that paths and sight can work on.
 */
static void trace_barriers(const War *war, const City *city, uint8_t *barriers) {
    memset(barriers, 1, ROUTE_CELLS);
    for (int row = 1; row < ROUTE_SIDE - 1; row++) {
        int y = city->corner.y - CITY_SIZE - 1 + row;
        if (y < 0 || y >= war->grid.height)
            continue;
        for (int part = 0; part < 3; part++) {
            Cell start = cell_at(war_wrap(war, city->corner.x + (part - 1) * CITY_SIZE), y);
            const uint8_t *plots = &war->plots[grid_index(war->grid, start)];
            for (int x = 0; x < CITY_SIZE; x++)
                barriers[row * ROUTE_SIDE + 1 + part * CITY_SIZE + x] =
                    (plots[x] == PLOT_RIVER) | (plots[x] == PLOT_MOUNTAIN);
        }
    }
}

void route_survey(War *war, int city) {
    City *place = &war->cities[city];
    Route *route = store_request(&war->store, OBJECT_ROUTE, (uint32_t)city, NULL);
    trace_barriers(war, place, route->barriers);

    uint8_t costs[ROUTE_CELLS];
    uint16_t field[ROUTE_CELLS], scratch[ROUTE_CELLS];
    for (int cell = 0; cell < ROUTE_CELLS; cell++)
        costs[cell] = route->barriers[cell] ? PATH_BLOCKED : 1;
    uint16_t hall = (uint16_t)grid_index(ROUTE_GRID, route_cell(war, city, place->hall));
    path_build((Layer){ROUTE_GRID, costs}, &hall, 1, ROUTE_FAR - 1, field, scratch);
    for (int cell = 0; cell < ROUTE_CELLS; cell++)
        route->steps[cell] = field[cell] == PATH_FAR ? ROUTE_FAR : (uint8_t)field[cell];

    place->land = 0;
    for (int plot = 0; plot < CITY_PLOTS; plot++)
        if (route_steps(war, city, city_cell(place, plot)) != ROUTE_FAR)
            place->land |= plots_only(plot);
}

void route_survey_around(War *war, int city) {
    for (int other = 0; other < war->city_count; other++) {
        Cell offset = war_offset(war, war->cities[city].corner, war->cities[other].corner);
        if (abs(offset.x) <= CITY_SIZE && abs(offset.y) <= CITY_SIZE)
            route_survey(war, other);
    }
}
