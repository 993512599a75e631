/* What a cell is worth to the unit that decides: distances, the threat map and the protection map. */
#include <limits.h>

#include "evaluators/tactics/features.h"

enum {
    MAX_ROWS = 2 * WINDOW_RADIUS + 1,
    NEAR_GOAL = 10,   /* steps, from where on the fine layer takes over */
    SHIELD_REACH = 3, /* steps from the best cell for shielding a unit, at which protection ends */
};

typedef struct {
    const Battle *battle;
    const View *view;
    uint32_t id;
    int32_t seat;
    Cell corner; /* of the sites */
    int rows, width;
} Sites;

typedef struct {
    Lanes rows[MAX_ROWS];
} Map;

static void map_clear(const Sites *sites, Map *map) {
    for (int y = 0; y < sites->rows; y++)
        map->rows[y] = lanes_of(0);
}

static void map_store(const Sites *sites, const Map *map, float *column) {
    if (!column)
        return;
    if (sites->width == LANES)
        for (int y = 0; y < sites->rows; y++)
            lanes_store(column + y * LANES, map->rows[y]);
    else
        for (int y = 0; y < sites->rows; y++)
            for (int x = 0; x < SHORT_WIDTH; x++)
                column[y * SHORT_WIDTH + x] = map->rows[y][x];
}

WINDOW_FUNCTION void map_add(const Sites *sites, Map *map, Window cells, int amount) {
    for (int y = 0; y < sites->rows; y++)
        map->rows[y] += window_unpack(cells[y]) & (int16_t)amount;
}

/* The steps from each site of a row to a cell, with nothing in the way. */
WINDOW_FUNCTION Lanes row_distance(const Sites *sites, int y, Cell cell) {
    return lanes_abs(WINDOW_COLUMNS + (int16_t)(sites->corner.x - cell.x)) +
           (int16_t)abs(sites->corner.y + y - cell.y);
}

static void map_distance(const Sites *sites, Map *map, Cell cell) {
    for (int y = 0; y < sites->rows; y++)
        map->rows[y] = row_distance(sites, y, cell);
}

/* The steps to the nearest of `goals` that is vacant. The way leads round allies as well as walls and
   enemies: a move is too short to cross a crowd, and a unit that tried would stand behind it for ever. */
WINDOW_FUNCTION void map_walk(const Sites *sites, Map *map, Window goals) {
    Wave wave;
    wave_spread(&wave, goals & sites->view->vacant, sites->view->vacant, sites->view->reach);
    for (size_t digit = 0; digit < COUNT_OF(wave.digits); digit++)
        wave.digits[digit] = view_sites(sites->view, wave.digits[digit]);
    for (int y = 0; y < sites->rows; y++)
        map->rows[y] = wave_row(&wave, y);
}

static int clamp(int value, int centre, int radius) {
    return value < centre - radius ? centre - radius : value > centre + radius ? centre + radius : value;
}

/* Where the main action reaches an enemy from. One beyond the fine layer is taken to be at its edge. */
WINDOW_FUNCTION Window striking_cells(const Sites *sites, Cell enemy) {
    Cell own = sites->view->centre;
    uint32_t action = battle_class(sites->battle, sites->id)->main_action;
    int radius = WINDOW_RADIUS + tactics_actions[action].range.radius / 2;
    Cell near = cell_at(clamp(enemy.x, own.x, radius), clamp(enemy.y, own.y, radius));
    return stencil_window(&sites->battle->stencils.range[action], near, window_corner(own));
}

static void map_weakest_gap(const Sites *sites, Map *map) {
    const Crowd *enemies = &sites->view->enemies;
    /* The nearer of equals, and then by ID: the order of the list would favour one side of the field. */
    int32_t weakest = INT_MAX;
    for (uint32_t i = 0; i < enemies->count; i++) {
        int32_t key = battle_vitals(sites->battle, enemies->ids[i])->hp << 16 |
                      cell_distance(enemies->cells[i], sites->view->centre) << 11 | enemies->ids[i];
        weakest = key < weakest ? key : weakest;
    }
    map_walk(sites, map, striking_cells(sites, battle_body(sites->battle, (uint32_t)weakest & 0x7FF)->cell));
}

static void map_enemy_gap(const Sites *sites, Map *map) {
    Window goals = {0};
    for (uint32_t i = 0; i < sites->view->enemies.count; i++)
        goals |= striking_cells(sites, sites->view->enemies.cells[i]);
    map_walk(sites, map, goals);
}

static void map_range_error(const Sites *sites, Map *map) {
    const Crowd *enemies = &sites->view->enemies;
    for (int y = 0; y < sites->rows; y++) {
        Lanes nearest = lanes_of(INT16_MAX);
        for (uint32_t i = 0; i < enemies->count; i++)
            nearest = lanes_min(nearest, row_distance(sites, y, enemies->cells[i]));
        map->rows[y] = lanes_abs(nearest - battle_class(sites->battle, sites->id)->preferred_range);
    }
}

/* A row of the coarse layer, with each block's value in both of its columns. */
WINDOW_FUNCTION Lanes route_row(const Sites *sites, uint32_t place, int y) {
    _Static_assert(BLOCK_SHIFT == 1, "the shuffles double each value");
    Grid coarse = path_coarse_grid(sites->battle->grid, BLOCK_SHIFT);
    int row = clamp(sites->corner.y + y, coarse.height, coarse.height - 1) >> BLOCK_SHIFT;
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

static void map_goal_distance(const Sites *sites, Map *map) {
    const Battle *battle = sites->battle;
    const Group *squad = &battle->sides[sites->seat].groups[battle_squad(battle, sites->id)];
    uint32_t place = place_for(sites->seat, squad->place);
    if (battle_route_steps(battle, place, sites->view->centre) > NEAR_GOAL) {
        for (int y = 0; y < sites->rows; y++)
            map->rows[y] = route_row(sites, place, y);
        return;
    }
    /* Where the fine layer finds no way, the coarse one still says which way to go. */
    map_walk(
        sites, map,
        place_window(&battle->places[place], &battle->stencils.place, window_corner(sites->view->centre)));
    for (int y = 0; y < sites->rows; y++)
        map->rows[y] += (map->rows[y] == WAVE_FAR) & route_row(sites, place, y);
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

static void map_crowding(const Sites *sites, Map *map) {
    map_clear(sites, map);
    for (int down = -1; down <= 1; down++) {
        for (int across = -1; across <= 1; across++) {
            Cell corner = cell_at(sites->corner.x + across, sites->corner.y + down);
            Window others = battle_window(sites->battle, sites->seat, corner) &
                            ~battle_cell_window(sites->battle, sites->view->centre, corner);
            map_add(sites, map, others, 1);
        }
    }
}

/* Adds up the main actions of the enemies in sight, from where they stand or after a move. */
static void map_harm(const Sites *sites, Map *map, bool after_move) {
    const Battle *battle = sites->battle;
    const Crowd *enemies = &sites->view->enemies;
    map_clear(sites, map);
    for (uint32_t i = 0; i < enemies->count; i++) {
        uint32_t class_id = battle_body(battle, enemies->ids[i])->class_id;
        uint32_t action = tactics_classes[class_id].main_action;
        const Stencil *reach =
            after_move ? &battle->stencils.threat[class_id] : &battle->stencils.range[action];
        map_add(sites, map, stencil_window(reach, enemies->cells[i], sites->corner),
                battle_damage(battle, &tactics_actions[action], sites->id));
    }
}

static void map_exposure(const Sites *sites, Map *map) {
    map_harm(sites, map, false);
}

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
        wards += worths[wards] > battle_class(battle, sites->id)->worth &&
                 cell_distance(shields[wards], sites->view->centre) < sites->view->move + SHIELD_REACH;
    }
    map_clear(sites, map);
    for (uint32_t i = 0; i < wards; i++)
        for (int y = 0; y < sites->rows; y++) {
            Lanes closeness = SHIELD_REACH - row_distance(sites, y, shields[i]);
            map->rows[y] += (closeness > 0) & closeness * worths[i];
        }
}

static void fill_zeros(float *column, int count) {
    for (int first = 0; column && first < count; first += 4 * LANES)
        for (int quarter = 0; quarter < 4; quarter++)
            lanes_store(column + first + quarter * LANES, lanes_of(0));
}

static void fill_threats(const Sites *sites, float *const *columns) {
    float *of_leader = columns[F_LEADER_THREAT];
    if (battle_number(sites->battle, sites->id) != 0) {
        fill_zeros(of_leader, sites->rows * sites->width);
        of_leader = NULL;
    }
    if (!columns[F_THREAT] && !columns[F_DANGER] && !of_leader)
        return;
    Map map;
    map_harm(sites, &map, true);
    map_store(sites, &map, of_leader);
    map_store(sites, &map, columns[F_THREAT]);
    map_store(sites, &map, columns[F_DANGER]);
    float percent = 100.0F / battle_vitals(sites->battle, sites->id)->hp, *danger = columns[F_DANGER];
    for (int site = 0; danger && site < sites->rows * sites->width; site++)
        danger[site] *= percent;
}

/* A macro, since a function that is called through a pointer would not be inlined into the AVX2 version. */
#define FILL_MAP(sites, column, make)       \
    do {                                    \
        Map map;                            \
        if (column) {                       \
            make(sites, &map);              \
            map_store(sites, &map, column); \
        }                                   \
    } while (0)

VECTORISED void position_fill(const Query *query) {
    float *const *columns = query->columns;
    const Battle *battle = query->state;
    if (query->decision.topic != TOPIC_UNIT) {
        for (int feature = FIRST_SITE_FEATURE; feature < FIRST_DEED_FEATURE; feature++)
            fill_zeros(columns[feature], 1);
        return;
    }
    const View *view = &battle->view;
    const Sites sites = {.battle = battle,
                         .view = view,
                         .id = (uint32_t)query->decision.actor,
                         .seat = query->decision.seat,
                         .corner = view_corner(view),
                         .rows = view_rows(view),
                         .width = view_width(view)};
    FILL_MAP(&sites, columns[F_GOAL_DISTANCE], map_goal_distance);
    FILL_MAP(&sites, columns[F_CAPTAIN_DISTANCE], map_captain_distance);
    FILL_MAP(&sites, columns[F_STEPS], map_steps);
    FILL_MAP(&sites, columns[F_CROWDING], map_crowding);
    if (view->enemies.count == 0) {
        for (int feature = FIRST_ENEMY_FEATURE; feature < FIRST_DEED_FEATURE; feature++)
            fill_zeros(columns[feature], sites.rows * sites.width);
        return;
    }
    FILL_MAP(&sites, columns[F_WEAKEST_GAP], map_weakest_gap);
    FILL_MAP(&sites, columns[F_ENEMY_GAP], map_enemy_gap);
    FILL_MAP(&sites, columns[F_RANGE_ERROR], map_range_error);
    FILL_MAP(&sites, columns[F_EXPOSURE], map_exposure);
    FILL_MAP(&sites, columns[F_PROTECTION], map_protection);
    fill_threats(&sites, columns);
}
