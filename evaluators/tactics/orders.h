/* The choices that have no cell: a unit's action skill, and the order to a group. */
#ifndef KUMITE_TACTICS_ORDERS_H
#define KUMITE_TACTICS_ORDERS_H

#include "evaluators/tactics/family.h"
#include "games/base/bounds.h"

// clang-format off
#define SKILL_FEATURES(X) \
    X(skill, NONE, "the action skill", .labels = tactics_skill_names)

#define ORDER_FEATURES(X) \
    X(place,          NONE, "where an order leaves the group heading", .labels = tactics_place_names) \
    X(new_order,      0,    "1 to march the group and all under it there, 0 to carry on") \
    X(march_distance, 0,    "from its captain to the place, in percent of the field's width") \
    X(banner,         0,    "1 if the place has a banner") \
    X(banner_to_take, 0,    "1 if it has a banner that the side does not hold") \
    X(place_enemies,  0,    "enemies reported there, in percent of an army") \
    X(place_allies,   0,    "units of other groups sent there, in percent of an army") \
    X(outmatched,     0,    "by how much place_enemies exceeds place_allies and the group together, or 0")
// clang-format on
enum { SKILL_FEATURES(FEATURE_NUMBER) SKILL_FEATURE_COUNT };
enum { ORDER_FEATURES(FEATURE_NUMBER) ORDER_FEATURE_COUNT };

static void skills_fill(const Candidates *candidates, Columns columns) {
    for (uint32_t deed = 0; deed < candidates->deed_count; deed++)
        column_put(columns[F_skill], deed, (int)candidates->deeds[deed]);
}

/* Numbers of units are in percent of an army, so that the same weights suit every size. */
static void orders_fill(const Battle *battle, Decision decision, const Candidates *candidates,
                        Columns columns) {
    const Side *side = &battle->sides[decision.seat];
    uint32_t group = (uint32_t)decision.actor;
    int others[PLACE_COUNT] = {}, units = (int)battle->units;
    for (uint32_t squad = FIRST_SQUAD; squad < battle->group_count; squad++)
        if (side->groups[squad].parent < FIRST_SQUAD && !group_is_under(side, squad, group))
            others[side->groups[squad].place] += side->groups[squad].living;
    Cell captain = battle_body(battle, groups_captain(battle, decision.seat, group))->cell;

    for (uint32_t deed = 0; deed < candidates->deed_count; deed++) {
        bool marches = candidates->deeds[deed] != ORDER_CARRY_ON;
        uint32_t place = marches ? candidates->deeds[deed] - ORDER_MARCH : side->groups[group].place;
        uint32_t on_field = place_for(decision.seat, place);
        bool is_to_take = place_has_banner(place) && battle->places[on_field].owner != decision.seat;
        int shortfall = side->reported[place] - others[place] - side->groups[group].living;
        column_put(columns[F_place], deed, (int)place);
        column_put(columns[F_new_order], deed, marches);
        column_put(columns[F_march_distance], deed,
                   battle_route_steps(battle, on_field, captain) * 100 / battle->grid.width);
        column_put(columns[F_banner], deed, place_has_banner(place));
        column_put(columns[F_banner_to_take], deed, is_to_take);
        column_put(columns[F_place_enemies], deed, side->reported[place] * 100 / units);
        column_put(columns[F_place_allies], deed, others[place] * 100 / units);
        column_put(columns[F_outmatched], deed, most(shortfall, 0) * 100 / units);
    }
}

#endif
