/* Where a cell lies: towards the unit's goal, and among its own side. */
#ifndef KUMITE_TACTICS_DISTANCES_H
#define KUMITE_TACTICS_DISTANCES_H

#include "evaluators/tactics/map.h"
#include "games/base/bounds.h"

// clang-format off
#define DISTANCE_FEATURES(X) \
    X(goal_distance,    0, "steps to the place that the squad is ordered to") \
    X(captain_distance, 0, "steps to the squad's captain, as the crow flies") \
    X(steps,            0, "from where the unit stands, as the crow flies") \
    X(crowding,         0, "allies in the eight cells around") \
    X(lagging,          0, "goal_distance with no enemy in sight, and otherwise 0") \
    X(straying,         0, "captain_distance with no enemy in sight, and otherwise 0")
// clang-format on
enum { DISTANCE_FEATURES(FEATURE_NUMBER) DISTANCE_FEATURE_COUNT };

enum { NEAR_GOAL = 10 }; /* steps, from where on the fine layer takes over */

/* A row of the coarse layer, with each block's value in both of its columns. */
WINDOW_FUNCTION Lanes route_row(const Sites *sites, uint32_t place, int y) {
    static_assert(BLOCK_SHIFT == 1, "the shuffles double each value");
    Grid coarse = path_coarse_grid(sites->battle->grid, BLOCK_SHIFT);
    int row = clamp((sites->corner.y + y) >> BLOCK_SHIFT, 0, coarse.height - 1);
    Window blocks;
    memcpy(&blocks,
           battle_route(sites->battle, place) + row * coarse.width + (sites->corner.x >> BLOCK_SHIFT),
           sizeof blocks);
    Window cells =
        sites->corner.x & 1
            ? __builtin_shufflevector(blocks, blocks, 0, 1, 1, 2, 2, 3, 3, 4, 4, 5, 5, 6, 6, 7, 7, 8)
            : __builtin_shufflevector(blocks, blocks, 0, 0, 1, 1, 2, 2, 3, 3, 4, 4, 5, 5, 6, 6, 7, 7);
    return (Lanes)(cells << BLOCK_SHIFT);
}

WINDOW_FUNCTION Lanes route_part(const Sites *sites, uint32_t place, int part) {
    return sites->is_short
               ? part_of_rows(route_row(sites, place, 2 * part), route_row(sites, place, 2 * part + 1))
               : route_row(sites, place, part);
}

static void map_goal_distance(const Sites *sites, Map *map) {
    const Battle *battle = sites->battle;
    const Group *squad = &battle->sides[sites->seat].groups[battle_squad(battle, sites->id)];
    uint32_t place = place_for(sites->seat, squad->place);
    if (battle_route_steps(battle, place, sites->view->centre) > NEAR_GOAL) {
        for (int part = 0; part < map_parts(sites); part++)
            map->parts[part] = route_part(sites, place, part);
        return;
    }
    /* Where the fine layer finds no way, the coarse one still says which way to go. */
    Cell corner = window_corner(sites->view->centre);
    map_walk(sites, map, place_window(&battle->places[place], &battle->stencils.place, corner));
    for (int part = 0; part < map_parts(sites); part++)
        map->parts[part] += (map->parts[part] == WAVE_FAR) & route_part(sites, place, part);
}

static void map_captain_distance(const Sites *sites, Map *map) {
    const Group *groups = sites->battle->sides[sites->seat].groups;
    uint32_t squad = battle_squad(sites->battle, sites->id);
    while (groups[squad].parent >= FIRST_SQUAD)
        squad = groups[squad].parent;
    uint32_t captain = groups_captain(sites->battle, sites->seat, squad);
    if (captain == sites->id)
        map_clear(sites, map);
    else
        map_distance(sites, map, battle_body(sites->battle, captain)->cell);
}

static void map_steps(const Sites *sites, Map *map) {
    map_distance(sites, map, sites->view->centre);
}

/* Counts the allies in each square of nine cells, and takes the unit itself off again. */
static void map_crowding(const Sites *sites, Map *map) {
    const Battle *battle = sites->battle;
    map_clear(sites, map);
    for (int down = -1; down <= 1; down++) {
        for (int across = -1; across <= 1; across++) {
            Cell corner = cell_at(sites->corner.x + across, sites->corner.y + down);
            map_add(sites, map, battle_window(battle, sites->seat, corner), 1);
        }
    }
    const Stencil *square = &battle->stencils.range[ACTION_SWORD];
    map_add(sites, map, stencil_window(square, sites->view->centre, sites->corner), -1);
}

static void distances_fill(const Sites *sites, Columns columns) {
    bool is_calm = sites->view->enemies.count == 0;
    if (columns[F_goal_distance] || columns[F_lagging]) {
        Map map;
        map_goal_distance(sites, &map);
        map_store(sites, &map, 1, columns[F_goal_distance]);
        map_store(sites, &map, is_calm, columns[F_lagging]);
    }
    if (columns[F_captain_distance] || columns[F_straying]) {
        Map map;
        map_captain_distance(sites, &map);
        map_store(sites, &map, 1, columns[F_captain_distance]);
        map_store(sites, &map, is_calm, columns[F_straying]);
    }
    MAP_FILL(sites, columns, steps);
    MAP_FILL(sites, columns, crowding);
}

#endif
