#include "games/rts/nations/map.h"

#include "games/rts/nations/city.h"
#include "games/rts/nations/route.h"
#include "games/rts/nations/troop.h"

enum {
    RIVER_SWAY = 2, /* rivers keep this close to a border between cities, and so clear of the halls */
    RIDGES = 7,
    RIDGE_LENGTH = 9,
    HALL_CLEARING = 2,
    LONGEST_DETOUR = 32, /* between neighbouring halls; a longer one gets a bridge or a pass */
    VILLAGE_HOUSES = 4,
    STARTING_INFANTRY = 4,
};

Grid map_grid(int nations) {
    int rows = nations >= 4 && nations % 2 == 0 ? 2 : 1;
    return (Grid){nations / rows * HOMELAND_SIZE, rows * HOMELAND_SIZE};
}

/* The cell that stands for this one in a given homeland. */
static Cell twin(const War *war, Cell cell, int homeland) {
    int across = war->grid.width / HOMELAND_SIZE;
    int y = cell.y < HOMELAND_SIZE ? cell.y : war->grid.height - 1 - cell.y;
    return cell_at(homeland % across * HOMELAND_SIZE + (cell.x + HOMELAND_SIZE) % HOMELAND_SIZE,
                   homeland < across ? y : war->grid.height - 1 - y);
}

static int plot_at(const War *war, Cell cell) {
    return war->plots[grid_index(war->grid, twin(war, cell, 0))];
}

/* Changes a cell in every homeland. */
static void put(War *war, Cell cell, PlotKind kind) {
    for (int homeland = 0; homeland < war->nation_count; homeland++) {
        Cell copy = twin(war, cell, homeland);
        City *city = &war->cities[war_city_at(war, copy)];
        if (kind >= PLOT_HALL)
            city_raise(war, copy, kind);
        else
            war->plots[grid_index(war->grid, copy)] = (uint8_t)kind;
        if (kind == PLOT_RIVER)
            city->river |= plots_only(city_plot(city, copy));
        if (kind == PLOT_HALL)
            city->hall = copy;
    }
}

/* The nth city of the first homeland. */
static int home_city(const War *war, int nth) {
    return nth / HOMELAND_SIDE * war->city_grid.width + nth % HOMELAND_SIDE;
}

static void found_cities(War *war, Random *random) {
    for (int city = 0; city < war->city_count; city++) {
        City *place = &war->cities[city];
        Cell block = grid_cell(war->city_grid, (uint32_t)city);
        place->corner = cell_at(block.x * CITY_SIZE, block.y * CITY_SIZE);
        place->owner = NOBODY;
        for (int direction = 0; direction < DIRECTIONS; direction++) {
            Cell offset = direction_offset(direction);
            Cell next = war_shift(war, place->corner, cell_at(offset.x * CITY_SIZE, offset.y * CITY_SIZE));
            place->neighbours[direction] =
                (uint8_t)(grid_contains(war->grid, next) ? war_city_at(war, next) : city);
        }
    }
    war->nations[NOBODY].cities = war->city_count;
    for (int nth = 0; nth < HOMELAND_CITIES; nth++) {
        int shift = (int)random_below(random, 4), middle = CITY_SIZE / 2 - 1;
        Cell corner = war->cities[home_city(war, nth)].corner;
        put(war, war_shift(war, corner, cell_at(middle + shift % 2, middle + shift / 2)), PLOT_HALL);
    }
}

/* A river winds along a border between cities, and ends in line with its start, so that copies join up. */
static void run_river(War *war, Random *random, bool eastward) {
    int border = CITY_SIZE * (1 + (int)random_below(random, eastward ? HOMELAND_SIDE - 1 : HOMELAND_SIDE));
    int sway = 0;
    for (int along = 0; along < HOMELAND_SIZE; along++) {
        int turn = (int)random_below(random, 5) - 2, next = sway + (abs(turn) == 1 ? turn : 0);
        if (abs(next) >= HOMELAND_SIZE - along)
            next = sway - (sway > 0) + (sway < 0);
        next = next < -RIVER_SWAY || next >= RIVER_SWAY ? sway : next;
        put(war, eastward ? cell_at(along, border + sway) : cell_at(border + sway, along), PLOT_RIVER);
        put(war, eastward ? cell_at(along, border + next) : cell_at(border + next, along), PLOT_RIVER);
        sway = next;
    }
}

static void raise_ridge(War *war, Random *random) {
    Cell cell =
        grid_cell((Grid){HOMELAND_SIZE, HOMELAND_SIZE}, random_below(random, HOMELAND_SIZE * HOMELAND_SIZE));
    for (int step = 0; step < RIDGE_LENGTH && cell.y >= 0 && cell.y < HOMELAND_SIZE; step++) {
        Range clearing = {RANGE_SQUARE, HALL_CLEARING};
        if (plot_at(war, cell) == PLOT_OPEN &&
            !range_covers(clearing, war->cities[war_city_at(war, cell)].hall, cell))
            put(war, cell, PLOT_MOUNTAIN);
        cell = war_shift(war, cell, direction_offset((int)random_below(random, DIRECTIONS)));
    }
}

/* Opens a straight way between two halls, with one bend at most. */
static void cut_way(War *war, Cell from, Cell to) {
    for (Cell left = war_offset(war, from, to); left.x || left.y; left = war_offset(war, from, to)) {
        from =
            war_shift(war, from, left.x ? cell_at(left.x > 0 ? 1 : -1, 0) : cell_at(0, left.y > 0 ? 1 : -1));
        if (plot_at(war, from) == PLOT_RIVER)
            put(war, from, PLOT_BRIDGE);
        if (plot_at(war, from) == PLOT_MOUNTAIN)
            put(war, from, PLOT_OPEN);
    }
}

/* Makes sure that troops can march into each city from each of its neighbours. */
static void connect_cities(War *war, Random *random) {
    int start = (int)random_below(random, HOMELAND_CITIES);
    for (int nth = 0; nth < HOMELAND_CITIES; nth++) {
        int city = home_city(war, (start + nth) % HOMELAND_CITIES);
        route_survey(war, city);
        for (int direction = 0; direction < DIRECTIONS; direction++) {
            Cell hall = war->cities[war->cities[city].neighbours[direction]].hall;
            if (route_steps(war, city, hall) > LONGEST_DETOUR) {
                cut_way(war, hall, war->cities[city].hall);
                route_survey(war, city);
            }
        }
    }
    for (int city = 0; city < war->city_count; city++)
        route_survey(war, city);
}

/* Builds on a random plot near the hall. Mountains and rivers keep clear of it, so there always is one. */
static void build_near_hall(War *war, Random *random, const City *city, PlotKind kind) {
    Plots room = plots_around(city_yard(city)) & city_room_for(city, (int)kind);
    for (uint32_t skip = random_below(random, (uint32_t)plots_count(room)); skip > 0; skip--)
        room &= room - 1;
    put(war, city_cell(city, plots_first(room)), kind);
}

/* Homelands are dealt at random, so that a seat's neighbours differ from seed to seed. */
static void settle(War *war, Random *random) {
    const City *capital = &war->cities[home_city(war, HOMELAND_CITIES / 2)];
    build_near_hall(war, random, capital, PLOT_BARRACKS);
    int homelands[MAX_NATIONS] = {};
    for (int nation = 0; nation < war->nation_count; nation++) {
        uint32_t other = random_below(random, (uint32_t)nation + 1);
        homelands[nation] = homelands[other];
        homelands[other] = nation;
    }
    for (int nation = 0; nation < war->nation_count; nation++) {
        Cell hall = twin(war, capital->hall, homelands[nation]);
        city_capture(war, war_city_at(war, hall), nation);
        for (int soldier = 0; soldier < STARTING_INFANTRY; soldier++)
            troop_create(war, nation, TROOP_INFANTRY, war_shift(war, hall, direction_offset(soldier)));
    }
}

void map_draw(War *war, Random *random) {
    found_cities(war, random);
    run_river(war, random, false);
    run_river(war, random, true);
    for (int ridge = 0; ridge < RIDGES; ridge++)
        raise_ridge(war, random);
    connect_cities(war, random);
    for (int house = 0; house < HOMELAND_CITIES * VILLAGE_HOUSES; house++)
        build_near_hall(war, random, &war->cities[home_city(war, house / VILLAGE_HOUSES)], PLOT_HOUSE);
    settle(war, random);
    for (const City *city = war->cities; city < war->cities + war->city_count; city++)
        if (city->owner == NOBODY)
            war->plot_hp[grid_index(war->grid, city->hall)] = FREE_HALL_HP;
}
