#include "games/rts/nations/panorama.h"

#include "games/rts/nations/council.h"
#include "games/rts/nations/order.h"
#include "games/rts/nations/troop.h"

static_assert(CANVAS_MAX_SPRITES >= MAX_NATIONS * TROOP_SLOTS, "a troop's ID is its sprite's number");

const char panorama_legend[] = "The picture:\n"
                               "  I infantry  T tank  F fighter  B bomber  N commando, with their nation\n"
                               "  @ city hall  ^ house  $ market  ba barracks  tw tank works  af airfield\n"
                               "  ## wall  [] fortress  aa anti-air gun  :: road  == bridge\n"
                               "  The east and west edges of the world meet.\n";

static int ink_of(int nation) {
    return nation == NOBODY ? INK_FAINT : INK_SEAT + nation;
}

static void draw_plot(const War *war, Canvas *canvas, Cell cell) {
    int owner = war_owner_at(war, cell), kind = war->plots[grid_index(war->grid, cell)];
    const char hall[] = {'@', (char)(owner == NOBODY ? '@' : '0' + owner), 0};
    int ink = kind == PLOT_RIVER      ? INK_WATER
              : kind == PLOT_MOUNTAIN ? INK_OBSTACLE
              : kind >= PLOT_ROAD     ? INK_ROAD
                                      : ink_of(owner);
    canvas_tint(canvas, cell.x, cell.y,
                kind == PLOT_RIVER || kind == PLOT_BRIDGE ? INK_WATER : ink_of(owner));
    canvas_mark(canvas, cell.x, cell.y, kind == PLOT_HALL ? hall : plot_rules[kind].glyph, ink,
                kind == PLOT_HALL);
}

void panorama_land(const void *state, Canvas *canvas) {
    const War *war = state;
    for (uint32_t index = 0; index < grid_size(war->grid); index++)
        draw_plot(war, canvas, grid_cell(war->grid, index));
}

static bool is_revealed(const War *war, const Canvas *canvas, const City *city) {
    for (int seat = 0; seat < war->nation_count; seat++)
        if (canvas_reveals(canvas, seat) && city_is_seen(city, seat))
            return true;
    return false;
}

void panorama_troops(const void *state, Canvas *canvas) {
    const War *war = state;
    for (int id = 0; id < war->nation_count * TROOP_SLOTS; id++) {
        const Troop *troop = troop_of(war, id);
        const TroopRule *rule = &troop_rules[troop->kind];
        if (troop->hp && is_revealed(war, canvas, &war->cities[war_city_at(war, troop_cell(troop))]))
            canvas->sprites[id] = (Sprite){.spot = {troop->x, troop->y},
                                           .text = {rule->glyph[0], (char)('0' + troop_nation(id))},
                                           .ink = (uint8_t)ink_of(troop_nation(id)),
                                           .wounds = (uint8_t)(100 - 100 * troop->hp / rule->hp),
                                           .slide_ticks = rule->step_ticks};
    }
}

void panorama_ledger(const void *state, Canvas *canvas) {
    const War *war = state;
    for (int seat = 0; seat < war->nation_count; seat++) {
        const Nation *nation = &war->nations[seat];
        const char *partner = partner_name(nation->partner);
        const char *cities = nation->cities == 1 ? "city" : "cities";
        if (nation->fell)
            canvas_say(canvas, SPOT_ASIDE, INK_FAINT, "%d has fallen", seat);
        else if (canvas_reveals(canvas, seat))
            canvas_say(canvas, SPOT_ASIDE, ink_of(seat), "%d %s: %d %s, %d troops, %d gold +%d", seat,
                       partner, nation->cities, cities, nation->troops, nation->gold, nation_income(nation));
        else
            canvas_say(canvas, SPOT_ASIDE, ink_of(seat), "%d %s: %d %s", seat, partner, nation->cities,
                       cities);
    }
}

/* Each topic of each nation is one decider. */
Decider panorama_identify(const void *, Decision decision) {
    Decider decider = {.id = CANVAS_MAX_SPRITES + decision.topic * MAX_NATIONS + decision.seat};
    snprintf(decider.name, sizeof decider.name, "nation %d: %s", decision.seat, topic_names[decision.topic]);
    return decider;
}

Spot panorama_locate(const void *state, Decision decision, uint32_t site) {
    Cell cell = order_site_cell(state, decision, site);
    return (Spot){cell.x, cell.y};
}
