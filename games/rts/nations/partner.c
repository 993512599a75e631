#include "games/rts/nations/partner.h"

#include "games/rts/nations/city.h"
#include "games/rts/nations/troop.h"

/* If the city has no room for him, the call is wasted. */
static void send_commando(War *war, int nation, const City *city) {
    Cell room;
    if (troop_find_room(war, nation, TROOP_COMMANDO, city->hall, &room))
        troop_create(war, nation, TROOP_COMMANDO, room);
}

/* Repairs every building, and rings the hall with one fortress and walls. */
static void fortify(War *war, const City *city) {
    for (Plots built = city->built; built; built &= built - 1) {
        uint32_t index = grid_index(war->grid, city_cell(city, plots_first(built)));
        war->plot_hp[index] = plot_rules[war->plots[index]].hp;
    }
    PlotKind kind = PLOT_FORTRESS;
    for (Plots ring = partner_wall_plots(city); ring; ring &= ring - 1) {
        city_raise(war, city_cell(city, plots_first(ring)), kind);
        kind = PLOT_WALL;
    }
}

static void raise_storm(War *war, int nation, const City *city) {
    for (int plot = 0; plot < CITY_PLOTS; plot++)
        for (int tier = TIER_GROUND; tier <= TIER_AIR; tier++) {
            int id = troop_at(war, tier, city_cell(city, plot));
            if (id && troop_nation(id) != nation)
                troop_hurt(war, id, troop_rules[troop_of(war, id)->kind].hp * STORM_PERCENT / 100);
        }
}

bool partner_can_act(const War *war, int nation, int city) {
    const City *place = &war->cities[city];
    switch (war->nations[nation].partner) {
    case PARTNER_NINJA:
        return place->owner != nation;
    case PARTNER_WITCH:
        return city_is_seen(place, nation) && city_foreign_worth(place, nation) > 0;
    case PARTNER_NONE:
        return false;
    default:
        return place->owner == nation;
    }
}

void partner_act(War *war, int nation, int city) {
    Nation *caller = &war->nations[nation];
    const City *place = &war->cities[city];
    caller->partner_free = war_tick(war) + partner_rest_ticks[caller->partner];
    switch (caller->partner) {
    case PARTNER_NINJA:
        send_commando(war, nation, place);
        break;
    case PARTNER_ENGINEER:
        fortify(war, place);
        break;
    case PARTNER_WITCH:
        raise_storm(war, nation, place);
        break;
    default:
        caller->gold += WINDFALL_PAYDAYS * place->income;
    }
}
