/* The protection map: the cells that shield a unit worth guarding. */
#ifndef KUMITE_TACTICS_PROTECTION_H
#define KUMITE_TACTICS_PROTECTION_H

#include "evaluators/tactics/map.h"

#define PROTECTION_FEATURES(X) X(protection, 0, "how well the cell shields allies who are worth more")
enum { PROTECTION_FEATURES(FEATURE_NUMBER) PROTECTION_FEATURE_COUNT };

enum { SHIELD_REACH = 3 }; /* steps from the best cell for shielding a unit, at which protection ends */

static int sign_of(int value) {
    return (value > 0) - (value < 0);
}

/* A unit is best shielded from the next cell towards the enemies in sight, taken together. */
static void map_protection(const Sites *sites, Map *map) {
    const Battle *battle = sites->battle;
    const Crowd *enemies = &sites->view->enemies;
    int count = (int)enemies->count, sum_x = 0, sum_y = 0;
    for (int i = 0; i < count; i++) {
        sum_x += enemies->cells[i].x;
        sum_y += enemies->cells[i].y;
    }
    Crowd allies;
    battle_find_allies(battle, sites->id, &allies);
    Cell shields[TACTICS_MAX_UNITS];
    int16_t worths[TACTICS_MAX_UNITS];
    uint32_t wards = 0;
    for (uint32_t i = 0; i < allies.count; i++) {
        Cell ward = allies.cells[i];
        shields[wards] =
            cell_at(ward.x + sign_of(sum_x - count * ward.x), ward.y + sign_of(sum_y - count * ward.y));
        worths[wards] = battle_class(battle, allies.ids[i])->worth;
        bool is_worth_more = worths[wards] > battle_class(battle, sites->id)->worth;
        bool is_near = cell_distance(shields[wards], sites->view->centre) < sites->view->move + SHIELD_REACH;
        wards += is_worth_more & is_near;
    }
    map_clear(sites, map);
    for (uint32_t i = 0; i < wards; i++)
        for (int part = 0; part < map_parts(sites); part++) {
            Lanes closeness = SHIELD_REACH - part_distance(sites, part, shields[i]);
            map->parts[part] += (closeness > 0) & closeness * worths[i];
        }
}

/* There is an enemy in sight. */
static void protection_fill(const Sites *sites, Columns columns) {
    MAP_FILL(sites, columns, protection);
}

#endif
