#include "games/rts/nations/city.h"

#include "games/rts/nations/troop.h"

static int income_of(const City *city) {
    return HALL_INCOME + HOUSE_INCOME * plots_count(city->houses) +
           STREET_BONUS * plots_count(city->houses & plots_around(city->streets)) +
           MARKET_BONUS * plots_count(city->houses & plots_around(city->markets)) -
           SMOKE_PENALTY * plots_count(city->houses & plots_around(city->factories));
}

/* The set that holds buildings of this kind, if there is one. */
static Plots *set_of(City *city, int kind) {
    switch (kind) {
    case PLOT_HOUSE:
        return &city->houses;
    case PLOT_MARKET:
        return &city->markets;
    case PLOT_FORTRESS:
    case PLOT_ANTI_AIR:
        return &city->guns;
    case PLOT_ROAD:
    case PLOT_BRIDGE:
        return &city->streets;
    default:
        return plot_is_factory(kind) ? &city->factories : nullptr;
    }
}

/* Opens (1) or closes (-1) the factory on a cell. */
static void register_factory(War *war, City *city, uint32_t index, int sign) {
    int slot = 0;
    while (sign > 0 ? city->factory_free[slot] != 0
                    : city->factory_cell[slot] != index || !city->factory_free[slot])
        slot++;
    city->factory_cell[slot] = (uint16_t)(sign > 0 ? index : 0);
    city->factory_free[slot] = sign > 0 ? war_tick(war) + plot_rules[war->plots[index]].work_ticks : 0;
}

/* Counts the building on a cell into (1) or out of (-1) its city. */
static void register_building(War *war, Cell cell, int sign) {
    City *city = &war->cities[war_city_at(war, cell)];
    Nation *owner = &war->nations[city->owner];
    uint32_t index = grid_index(war->grid, cell);
    int kind = war->plots[index];
    Plots plot = plots_only(city_plot(city, cell)), *set = set_of(city, kind);

    city->built ^= plot;
    city->river &= ~plot;
    if (set)
        *set ^= plot;
    if (set == &city->guns)
        presence_flip(war, city->owner, TIER_GUNS, cell);
    if (set == &city->factories)
        register_factory(war, city, index, sign);
    city->buildings[kind] = (uint8_t)(city->buildings[kind] + sign);
    owner->buildings[kind] += sign;

    int income = income_of(city);
    owner->income += income - city->income;
    city->income = income;
}

void city_raise(War *war, Cell cell, PlotKind kind) {
    uint32_t index = grid_index(war->grid, cell);
    war->plots[index] = (uint8_t)kind;
    war->plot_hp[index] = plot_rules[kind].hp;
    register_building(war, cell, 1);
}

void city_damage(War *war, Cell cell, int damage) {
    uint32_t index = grid_index(war->grid, cell);
    if (damage < war->plot_hp[index]) {
        war->plot_hp[index] = (uint8_t)(war->plot_hp[index] - damage);
    } else if (war->plots[index] == PLOT_HALL) {
        war->plot_hp[index] = 1;
    } else {
        register_building(war, cell, -1);
        war->plots[index] = PLOT_OPEN;
        war->plot_hp[index] = 0;
    }
}

/* Counts a whole city into (1) or out of (-1) its owner's holdings. */
static void register_city(War *war, const City *city, int sign) {
    Nation *owner = &war->nations[city->owner];
    owner->cities += sign;
    owner->income += sign * city->income;
    for (int kind = 0; kind < PLOT_KINDS; kind++)
        owner->buildings[kind] += sign * city->buildings[kind];
    for (Plots guns = city->guns; guns; guns &= guns - 1)
        presence_flip(war, city->owner, TIER_GUNS, city_cell(city, plots_first(guns)));
}

static void update_watchers(War *war, City *city) {
    unsigned watchers = 1U << city->owner;
    for (int direction = 0; direction < DIRECTIONS; direction++)
        watchers |= 1U << war->cities[city->neighbours[direction]].owner;
    city->watchers = (uint8_t)watchers; /* NOBODY's bit drops off */
}

static void fall(War *war, int nation) {
    war->nations[nation].fell = true;
    for (int id = nation * TROOP_SLOTS; id < (nation + 1) * TROOP_SLOTS; id++)
        if (troop_of(war, id)->hp)
            troop_remove(war, id);
}

static void transfer(War *war, int city, int nation) {
    City *place = &war->cities[city];
    register_city(war, place, -1);
    place->owner = (uint8_t)nation;
    register_city(war, place, 1);

    update_watchers(war, place);
    for (int direction = 0; direction < DIRECTIONS; direction++)
        update_watchers(war, &war->cities[place->neighbours[direction]]);
    if (war->nations[nation].target == city)
        war->nations[nation].target = -1;
}

void city_capture(War *war, int city, int nation) {
    int loser = war->cities[city].owner;
    bool surrenders = city_brings_surrender(war, city, nation);
    transfer(war, city, nation);
    war->nations[loser].aggressor = nation;
    if (!surrenders)
        return;
    for (int other = 0; other < war->city_count; other++)
        if (war->cities[other].owner == loser)
            transfer(war, other, nation);
    fall(war, loser);
}
