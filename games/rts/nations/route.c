#include "games/rts/nations/route.h"

#include "games/rts/path.h"

/* Copies the city's surroundings out of the round world, into a flat grid for paths and sight. */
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

/* The city's own plots are the middle of its route. */
static void survey_land(City *city, const Route *route) {
    city->land = 0;
    for (int row = 0; row < CITY_SIZE; row++) {
        const uint8_t *steps = &route->steps[(CITY_SIZE + 1 + row) * ROUTE_SIDE + CITY_SIZE + 1];
        unsigned reached = 0;
        for (int x = 0; x < CITY_SIZE; x++)
            reached |= (unsigned)(steps[x] != ROUTE_FAR) << x;
        city->land |= (Plots)reached << row * CITY_SIZE;
    }
}

void route_survey(War *war, int city) {
    City *place = &war->cities[city];
    Route *route = store_request(&war->store, OBJECT_ROUTE, (uint32_t)city, nullptr);
    trace_barriers(war, place, route->barriers);

    uint8_t costs[ROUTE_CELLS];
    uint16_t field[ROUTE_CELLS], scratch[ROUTE_CELLS];
    for (int cell = 0; cell < ROUTE_CELLS; cell++)
        costs[cell] = route->barriers[cell] ? PATH_BLOCKED : 1;
    uint16_t hall = (uint16_t)grid_index(ROUTE_GRID, route_cell(war, city, place->hall));
    path_build((Layer){ROUTE_GRID, costs}, &hall, 1, ROUTE_FAR - 1, field, scratch);
    for (int cell = 0; cell < ROUTE_CELLS; cell++)
        route->steps[cell] = field[cell] == PATH_FAR ? ROUTE_FAR : (uint8_t)field[cell];

    survey_land(place, route);
}

/* A bridge only ever shortens a way, so a wave spreads from it for as long as it finds a shorter one. */
static void spread_from_bridge(Route *route, uint16_t bridge) {
    uint16_t queue[ROUTE_CELLS] = {bridge};
    for (int next = 0, count = 1; next < count; next++) {
        int steps = route->steps[queue[next]] + 1;
        for (int direction = 0; direction < DIRECTIONS; direction++) {
            int cell = queue[next] + route_offset(direction);
            if (steps < route->steps[cell] && !route->barriers[cell]) {
                route->steps[cell] = (uint8_t)steps;
                queue[count++] = (uint16_t)cell;
            }
        }
    }
}

void route_add_bridge(War *war, Cell cell) {
    Cell corner = war->cities[war_city_at(war, cell)].corner;
    for (int city = 0; city < war->city_count; city++) {
        Cell offset = war_offset(war, corner, war->cities[city].corner);
        if (abs(offset.x) > CITY_SIZE || abs(offset.y) > CITY_SIZE)
            continue;
        Route *route = store_request(&war->store, OBJECT_ROUTE, (uint32_t)city, nullptr);
        uint16_t bridge = (uint16_t)grid_index(ROUTE_GRID, route_cell(war, city, cell));
        route->barriers[bridge] = false;
        route->steps[bridge] = (uint8_t)route_steps_by_bridge(war, city, cell);
        spread_from_bridge(route, bridge);
        survey_land(&war->cities[city], route);
    }
}
