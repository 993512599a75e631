#include "games/rts/nations/wing.h"

#include "games/base/bounds.h"
#include "games/rts/nations/troop.h"

enum {
    VEE_PLACES = 7,
    OVERSHOOT = 8, /* past the hall, so that the last row crosses the city too */
};

static int clamp_row(const War *war, int y) {
    return clamp(y, 0, war->grid.height - 1);
}

uint8_t wing_free_place(War *war, int nation, Cell cell) {
    Wing *wing = &war->nations[nation].wing;
    if (!wing->places) {
        int city = war_city_at(war, cell);
        Cell hall = war->cities[city].hall;
        *wing = (Wing){
            .lead = hall, .goal = hall, .heading = {1, 0}, .city = (uint8_t)city, .rearmed = war_tick(war)};
    }
    return (uint8_t)__builtin_ctz(~(unsigned)wing->places);
}

Cell wing_cell(const War *war, const Wing *wing, int place) {
    int rank = (place % VEE_PLACES + 1) / 2;
    int side = place % VEE_PLACES % 2 ? rank : -rank, back = rank + place / VEE_PLACES * 2;
    Cell heading = wing->heading;
    return cell_at(war_wrap(war, wing->lead.x - back * heading.x + side * heading.y),
                   clamp_row(war, wing->lead.y - back * heading.y + side * heading.x));
}

bool wing_is_ready(const War *war, int nation) {
    const Wing *wing = &war->nations[nation].wing;
    return wing->places && wing->phase == WING_RESTS && wing->rearmed <= war_tick(war);
}

static void set_course(const War *war, Wing *wing, WingPhase phase, int city) {
    wing->phase = (uint8_t)phase;
    wing->city = (uint8_t)city;
    wing->goal = war->cities[city].hall;
    Cell way = war_offset(war, wing->lead, wing->goal);
    if (way.x || way.y)
        wing->heading = flight_step(abs(way.x) >= abs(way.y) ? cell_at(way.x, 0) : cell_at(0, way.y));
}

void wing_launch(War *war, int nation, int city) {
    set_course(war, &war->nations[nation].wing, WING_RAIDS, city);
    for (int id = nation * TROOP_SLOTS; id < (nation + 1) * TROOP_SLOTS; id++)
        if (troop_of(war, id)->kind == TROOP_BOMBER) {
            troop_of(war, id)->bombs = BOMB_LOAD;
            *troop_alarm(war, id) = war_clock(war, 1);
        }
}

/* The nearest city with an airfield, or failing that the nearest of all. */
static int find_base(const War *war, int nation, Cell from) {
    int base = 0, nearest = INT32_MAX;
    for (int city = 0; city < war->city_count; city++) {
        const City *place = &war->cities[city];
        int distance =
            war_distance(war, from, place->hall) + (place->buildings[PLOT_AIRFIELD] ? 0 : MAX_CELLS);
        if (place->owner == nation && distance < nearest) {
            base = city;
            nearest = distance;
        }
    }
    return base;
}

/* The lead point has reached its goal. */
static void arrive(War *war, int nation) {
    Wing *wing = &war->nations[nation].wing;
    const City *city = &war->cities[wing->city];
    if (wing->phase == WING_RAIDS && cell_equals(wing->lead, city->hall)) {
        wing->goal = cell_at(war_wrap(war, city->hall.x + OVERSHOOT * wing->heading.x),
                             clamp_row(war, city->hall.y + OVERSHOOT * wing->heading.y));
    } else if (wing->phase == WING_RAIDS || city->owner != nation) {
        set_course(war, wing, WING_RETURNS, find_base(war, nation, wing->lead));
    } else if (wing->phase == WING_RETURNS) {
        wing->phase = WING_RESTS;
        wing->rearmed = war_tick(war) + REARM_TICKS;
    }
}

TaskResult wing_update(void *state, Slice *slice, Decision *) {
    War *war = state;
    for (uint32_t nation; slice_take(slice, &nation);) {
        Wing *wing = &war->nations[nation].wing;
        if (!wing->places)
            continue;
        wing->lead = war_shift(war, wing->lead, flight_step(war_offset(war, wing->lead, wing->goal)));
        if (cell_equals(wing->lead, wing->goal))
            arrive(war, (int)nation);
    }
    return TASK_DONE;
}
