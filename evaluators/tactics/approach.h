/* Where a cell lies towards the enemies in sight. */
#ifndef KUMITE_TACTICS_APPROACH_H
#define KUMITE_TACTICS_APPROACH_H

#include <limits.h>

#include "evaluators/tactics/map.h"
#include "games/base/bounds.h"

// clang-format off
#define APPROACH_FEATURES(X) \
    X(weakest_gap,     0, "steps still to walk to strike the enemy in sight with least HP") \
    X(enemy_gap,       0, "steps still to walk to strike any enemy in sight") \
    X(range_error,     0, "how far the nearest enemy is from the class's preferred range") \
    X(enemy_distance,  0, "steps to the nearest enemy in sight, as the crow flies") \
    X(melee_distance,  0, "enemy_distance for a knight or a rider, and otherwise 0") \
    X(retreat,         0, "enemy_distance times the odds in sight, from -1 (all allies) to 1 (all enemies)")
// clang-format on
enum { APPROACH_FEATURES(FEATURE_NUMBER) APPROACH_FEATURE_COUNT };

/* Where the main action reaches an enemy from. One beyond the fine layer is taken to be at its edge. */
WINDOW_FUNCTION Window striking_cells(const Sites *sites, Cell enemy) {
    Cell own = sites->view->centre;
    uint32_t action = battle_class(sites->battle, sites->id)->main_action;
    int radius = WINDOW_RADIUS + tactics_actions[action].range.radius / 2;
    Cell near = cell_at(own.x + clamp(enemy.x - own.x, -radius, radius),
                        own.y + clamp(enemy.y - own.y, -radius, radius));
    return stencil_window(&sites->battle->stencils.range[action], near, window_corner(own));
}

static void map_weakest_gap(const Sites *sites, Map *map) {
    const Crowd *enemies = &sites->view->enemies;
    /* The nearer of equals, and then by ID: the order of the list would favour one side of the field. The
       three are packed into one number, so that the least is found without a branch. */
    enum { ID_BITS = 11, DISTANCE_BITS = 5 };
    static_assert(2 * TACTICS_MAX_UNITS <= 1 << ID_BITS && 2 * STENCIL_MAX_RADIUS < 1 << DISTANCE_BITS,
                  "they fit");
    int32_t weakest = INT_MAX;
    for (uint32_t i = 0; i < enemies->count; i++) {
        int hp = battle_vitals(sites->battle, enemies->ids[i])->hp;
        int distance = cell_distance(enemies->cells[i], sites->view->centre);
        weakest = least(weakest, (hp << DISTANCE_BITS | distance) << ID_BITS | enemies->ids[i]);
    }
    uint32_t id = (uint32_t)weakest % (1U << ID_BITS);
    map_walk(sites, map, striking_cells(sites, battle_body(sites->battle, id)->cell));
}

static void map_enemy_gap(const Sites *sites, Map *map) {
    Window goals = {};
    for (uint32_t i = 0; i < sites->view->enemies.count; i++)
        goals |= striking_cells(sites, sites->view->enemies.cells[i]);
    map_walk(sites, map, goals);
}

static void map_enemy_distance(const Sites *sites, Map *map) {
    const Crowd *enemies = &sites->view->enemies;
    map_distance(sites, map, enemies->cells[0]);
    for (uint32_t i = 1; i < enemies->count; i++)
        for (int part = 0; part < map_parts(sites); part++)
            map->parts[part] = lanes_min(map->parts[part], part_distance(sites, part, enemies->cells[i]));
}

/* Both sides are counted within the unit's own circle of sight, even if allies report enemies beyond it. A
   wounded enemy counts for the share of its HP that it has left. */
static float odds_against(const Sites *sites) {
    const Battle *battle = sites->battle;
    const Crowd *enemies = &sites->view->enemies;
    Cell own = sites->view->centre;
    Range sight = tactics_scenarios[battle->scenario].sight;
    bool has_reports = battle->sides[sites->seat].sight == SIGHT_SHARED;
    int allies = 100 * battle_count_in_sight(battle, sites->seat, own), against = 0;
    for (uint32_t i = 0; i < enemies->count; i++)
        if (!has_reports || range_covers(sight, own, enemies->cells[i]))
            against += battle_hp_percent(battle, enemies->ids[i]);
    return (float)(against - allies) / (float)(against + allies);
}

static void fill_enemy_distances(const Sites *sites, Columns columns) {
    uint32_t class_id = battle_body(sites->battle, sites->id)->class_id;
    Map distance, error;
    map_enemy_distance(sites, &distance);
    for (int part = 0; part < map_parts(sites); part++)
        error.parts[part] = lanes_abs(distance.parts[part] - tactics_classes[class_id].preferred_range);
    map_store(sites, &error, 1, columns[F_range_error]);
    map_store(sites, &distance, 1, columns[F_enemy_distance]);
    map_store(sites, &distance, (class_id == KNIGHT) | (class_id == RIDER), columns[F_melee_distance]);
    if (columns[F_retreat])
        map_store(sites, &distance, odds_against(sites), columns[F_retreat]);
}

/* There is an enemy in sight. */
static void approach_fill(const Sites *sites, Columns columns) {
    MAP_FILL(sites, columns, weakest_gap);
    MAP_FILL(sites, columns, enemy_gap);
    if (columns_any(columns, F_range_error, F_retreat))
        fill_enemy_distances(sites, columns);
}

#endif
