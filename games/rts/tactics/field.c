/* Draws the field from the seed: two ridges with a pass for each wing, hedges between the banners, and rocks.
   Obstacles are whole blocks of the coarse layer, and the field is the same after half a turn. */
#include <assert.h>

#include "games/rts/tactics/parts.h"

enum {
    WINGS = FIRST_SQUAD - FIRST_WING,
    SQUAD_DEPTH = 5, /* cells that a squad takes up at the start, with the gap to the next */
    SQUAD_WIDTH = 3,
    BLOCKS_PER_ROCK = 45,
};

typedef struct {
    Grid grid;
    Random *random;
    uint8_t costs[FIELD_MAX_BLOCKS];
} Sketch;

/* The same ground for each unit, however many there are. */
Grid field_grid(const Scenario *scenario, uint32_t units) {
    int32_t height = scenario->height;
    while (height * height * scenario->units < scenario->height * scenario->height * (int32_t)units)
        height += 1 << BLOCK_SHIFT;
    return (Grid){2 * height, height};
}

static int squads_abreast(const Battle *battle) {
    return battle->grid.height / WINGS / SQUAD_WIDTH;
}

/* How far from its edge of the field an army reaches at the start. */
static int camp_depth(const Battle *battle) {
    int in_wing = ((int)battle->group_count - FIRST_SQUAD + WINGS - 1) / WINGS;
    return (in_wing + squads_abreast(battle) - 1) / squads_abreast(battle) * SQUAD_DEPTH + 1;
}

Cell field_post(const Battle *battle, uint32_t id) {
    /* Back from the front and down from the top, so that those who fight hand to hand stand first. */
    static const Cell posts[SQUAD_SIZE] = {{0, 0}, {2, 0}, {3, 0}, {3, 1}, {0, 1}, {1, 0}, {1, 1}, {2, 1}};
    Cell post = posts[battle_number(battle, id) % SQUAD_SIZE];
    uint32_t squad = battle_squad(battle, id);
    int lane = (int)groups_wing_place(squad) - PLACE_LEFT, in_wing = (int)(squad - FIRST_SQUAD) / WINGS;
    int abreast = squads_abreast(battle);
    Cell cell = cell_at(camp_depth(battle) - 1 - in_wing / abreast * SQUAD_DEPTH - post.x,
                        lane * battle->grid.height / WINGS + 1 + in_wing % abreast * SQUAD_WIDTH + post.y);
    return battle_seat(battle, id) ? grid_opposite(battle->grid, cell) : cell;
}

static int draw_between(Random *random, int low, int high) {
    return low + (int)random_below(random, (uint32_t)(high - low + 1));
}

/* Paints a rectangle of blocks, and its opposite. */
static void paint(Sketch *sketch, int left, int top, int width, int height, uint8_t cost) {
    for (int y = top; y < top + height; y++)
        for (int x = left; x < left + width; x++)
            if (grid_contains(sketch->grid, cell_at(x, y))) {
                uint32_t block = grid_index(sketch->grid, cell_at(x, y));
                sketch->costs[block] = sketch->costs[grid_size(sketch->grid) - 1 - block] = cost;
            }
}

static void sketch_obstacles(Sketch *sketch) {
    Random *random = sketch->random;
    int width = sketch->grid.width, height = sketch->grid.height, lane = height / WINGS;
    memset(sketch->costs, 1, grid_size(sketch->grid));
    for (uint32_t rock = 0; rock < grid_size(sketch->grid) / BLOCKS_PER_ROCK; rock++) {
        int x = draw_between(random, 0, width / 2), y = draw_between(random, 0, height - 1);
        int shape = draw_between(random, 0, 2);
        paint(sketch, x, y, 1 + (shape == 1), 1 + (shape == 2), PATH_BLOCKED);
    }
    int hedge = draw_between(random, width / 8, width / 5);
    paint(sketch, width / 2 - draw_between(random, 0, hedge), lane, hedge, 1, PATH_BLOCKED);

    int ridge = draw_between(random, width / 4, width / 3);
    paint(sketch, ridge, 0, 1, height, PATH_BLOCKED);
    for (int wing = 0; wing < WINGS; wing++) {
        int pass = draw_between(random, 2 + lane / 8, 1 + lane / 2);
        paint(sketch, ridge - 1, wing * lane + draw_between(random, 0, lane - pass), 3, pass, 1);
    }
}

static void choose_places(Battle *battle, Random *random) {
    Grid grid = battle->grid;
    int stray = grid.width / 15;
    Cell home = cell_at(PLACE_RADIUS, grid.height / 2);
    Cell left = cell_at(grid.width / 2 + draw_between(random, -stray - 1, stray), grid.height / 8);
    Cell centre = cell_at(grid.width / 2 - 1, grid.height / 2 - 1);
    battle->places[PLACE_HOME] = (Place){{home, home}, -1};
    battle->places[PLACE_LEFT] = (Place){{left, left}, -1};
    battle->places[PLACE_CENTRE] = (Place){{centre, grid_opposite(grid, centre)}, -1};
    for (uint32_t place = PLACE_RIGHT; place < PLACE_COUNT; place++) {
        Cell spot = grid_opposite(grid, battle->places[place_for(1, place)].spots[0]);
        battle->places[place] = (Place){{spot, spot}, -1};
    }
}

static uint16_t block_at(const Sketch *sketch, Cell cell) {
    return (uint16_t)grid_index(sketch->grid, path_block_of(cell, BLOCK_SHIFT));
}

static void build_route(Battle *battle, const Sketch *sketch, uint32_t place) {
    const Cell *spots = battle->places[place].spots;
    uint16_t goals[] = {block_at(sketch, spots[0]), block_at(sketch, spots[1])}, scratch[FIELD_MAX_BLOCKS];
    store_request(&battle->store, KIND_ROUTE, place, nullptr);
    path_build((Layer){sketch->grid, sketch->costs}, goals, 2, PATH_FAR, battle_route(battle, place),
               scratch);
}

/* Clears the camps and the banners, and says whether they are all joined up. */
static bool open_places(Battle *battle, Sketch *sketch) {
    paint(sketch, 0, 0, (camp_depth(battle) >> BLOCK_SHIFT) + 1, sketch->grid.height, 1);
    for (uint32_t place = PLACE_LEFT; place <= PLACE_CENTRE; place++) {
        Cell block = path_block_of(battle->places[place].spots[0], BLOCK_SHIFT);
        paint(sketch, block.x - 1, block.y - 1, 3, 3, 1);
    }
    build_route(battle, sketch, PLACE_HOME);
    bool joined = true;
    for (uint32_t place = 0; place < PLACE_COUNT; place++)
        joined &=
            battle_route(battle, PLACE_HOME)[block_at(sketch, battle->places[place].spots[0])] != PATH_FAR;
    return joined;
}

void field_draw_up(Battle *battle, Random *random) {
    Sketch sketch = {.grid = path_coarse_grid(battle->grid, BLOCK_SHIFT), .random = random};
    assert(grid_size(sketch.grid) <= FIELD_MAX_BLOCKS);
    choose_places(battle, random);
    do
        sketch_obstacles(&sketch);
    while (!open_places(battle, &sketch));
    for (uint32_t place = PLACE_HOME + 1; place < PLACE_COUNT; place++)
        build_route(battle, &sketch, place);

    /* Whatever cannot be walked to is a wall, pockets between rocks included. */
    uint8_t *walls = store_request(&battle->store, KIND_WALLS, 0, nullptr);
    uint16_t *ground = store_request(&battle->store, KIND_PLANE, PLANE_GROUND, nullptr);
    const uint16_t *route = battle_route(battle, PLACE_HOME);
    Grid grid = battle->grid;
    for (int y = 0; y < grid.height; y++)
        for (int x = 0; x < grid.width; x++, walls++) {
            *walls = route[block_at(&sketch, cell_at(x, y))] == PATH_FAR;
            if (!*walls)
                plane_flip(ground, grid, cell_at(x, y));
        }
}
