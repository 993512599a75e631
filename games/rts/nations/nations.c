#include "games/rts/nations/nations.h"

#include "games/base/bounds.h"
#include "games/rts/nations/agenda.h"
#include "games/rts/nations/combat.h"
#include "games/rts/nations/conduct.h"
#include "games/rts/nations/controls.h"
#include "games/rts/nations/council.h"
#include "games/rts/nations/fog.h"
#include "games/rts/nations/map.h"
#include "games/rts/nations/order.h"
#include "games/rts/nations/panorama.h"
#include "games/rts/nations/wing.h"

enum { STREAM_MAP, STREAM_PARTNERS, STREAM_CHANCE };

enum {
    OPTION_NATIONS,
    OPTION_MINUTES,
    OPTION_WEARINESS,
    OPTION_PARTNER,
    OPTION_FOCUS_X,
    OPTION_FOCUS_Y,
    OPTION_FOCUS_WIDTH,
    OPTION_FOCUS_HEIGHT,
    OPTION_BUILD_PERIOD,
    OPTION_PRODUCE_PERIOD,
    OPTION_WAR_PERIOD,
    OPTION_MARCH_PERIOD,
    OPTION_COUNT,
};

static const Option options[OPTION_COUNT] = {
    {.name = "nations", .help = "how many nations play", .low = 2, .high = MAX_NATIONS, .preset = 2},
    {.name = "minutes",
     .help = "the time limit, after which territory ranks them",
     .low = 1,
     .high = 120,
     .preset = 25},
    {.name = "weariness",
     .help = "minutes until war weariness is full; 0: no sieges and no surrender",
     .high = 120,
     .preset = 15},
    {.name = "partner",
     .help = "a nation's partner; `any` draws one from the seed",
     .labels = partner_choices,
     .per_seat = true},
    {.name = "focus_x", .help = "the left edge of the focus, in percent of the map", .high = 99},
    {.name = "focus_y", .help = "the top edge of the focus, in percent of the map", .high = 99},
    {.name = "focus_width",
     .help = "in percent of the map; troops outside the focus move by a cheaper rule",
     .high = 100,
     .preset = 100},
    {.name = "focus_height", .help = "in percent of the map", .high = 100, .preset = 100},
    {.name = "build_period",
     .help = "ticks between a nation's building orders",
     .low = 1,
     .high = 600,
     .preset = 5},
    {.name = "produce_period",
     .help = "ticks between a nation's rounds of production",
     .low = 1,
     .high = 600,
     .preset = 25},
    {.name = "war_period",
     .help = "ticks between a nation's choices of target",
     .low = 1,
     .high = 600,
     .preset = 100},
    {.name = "march_period",
     .help = "ticks between orders to a force, the wing or the partner",
     .low = 1,
     .high = 600,
     .preset = 40},
};

/* Lots are drawn for who goes first, so that no seat gains by the order of updating. */
static TaskResult draw_lots(void *state, Slice *, Decision *) {
    War *war = state;
    war->first = (int32_t)random_below(&war->chance, (uint32_t)war->nation_count);
    return TASK_DONE;
}

static TaskResult pay(void *state, Slice *slice, Decision *) {
    War *war = state;
    for (uint32_t id; slice_take(slice, &id);) {
        Nation *nation = &war->nations[id];
        nation->gold += nation_income(nation);
        nation->reign += nation->cities;
    }
    return TASK_DONE;
}

static TaskResult referee(void *state, Slice *, Decision *) {
    const War *war = state;
    return war_standing(war) == 1 || war_tick(war) + 1 >= war->tick_limit ? TASK_ENDS_GAME : TASK_DONE;
}

static const Task task_table[] = {
    {.name = "lots", .priority = 0, .update = draw_lots},
    {.name = "payday", .priority = 1, .update = pay, .draw = panorama_ledger},
    {.name = "war", .priority = 2, .update = council_ask_war},
    {.name = "produce", .priority = 3, .update = council_ask_produce},
    {.name = "build", .priority = 4, .update = council_ask_build, .draw = panorama_land},
    {.name = "march", .priority = 5, .update = council_ask_march},
    {.name = "raid", .priority = 6, .update = council_ask_raid},
    {.name = "partner", .priority = 7, .update = council_ask_partner},
    {.name = "wings", .priority = 8, .update = wing_update},
    {.name = "troops", .priority = 9, .update = conduct_update, .draw_priority = 1, .draw = panorama_troops},
    {.name = "guns", .priority = 10, .update = combat_update_guns},
    {.name = "referee", .priority = 11, .update = referee},
};
static const Tasks tasks = {task_table, COUNT_OF(task_table)};

static void add_tasks(War *war, const int32_t *option) {
    uint32_t nations = (uint32_t)war->nation_count, cities = (uint32_t)war->city_count;
    uint32_t march_period = (uint32_t)option[OPTION_MARCH_PERIOD];
    const struct {
        const char *name;
        Timing timing;
    } timings[] = {
        {"lots", {.period = 1}},
        {"payday", {.period = PAYDAY_TICKS, .objects = nations}},
        {"war", {.period = (uint32_t)option[OPTION_WAR_PERIOD], .objects = nations}},
        {"produce", {.period = (uint32_t)option[OPTION_PRODUCE_PERIOD], .objects = nations}},
        {"build", {.period = (uint32_t)option[OPTION_BUILD_PERIOD], .objects = nations}},
        {"march", {.period = march_period, .objects = cities * nations}},
        {"raid", {.period = march_period, .objects = nations}},
        {"partner", {.period = march_period, .objects = nations}},
        {"wings", {.period = WING_STEP_TICKS, .objects = nations}},
        {"troops", {.period = 1, .objects = nations}},
        {"guns", {.period = RELOAD_TICKS, .objects = cities}},
        {"referee", {.period = 1}},
    };
    schedule_init(&war->schedule, tasks);
    for (size_t task = 0; task < COUNT_OF(timings); task++)
        schedule_add(&war->schedule, tasks, timings[task].name, timings[task].timing, war);
}

static void list_object_kinds(int nations, Kind kinds[OBJECT_KINDS]) {
    uint32_t count = (uint32_t)nations;
    kinds[OBJECT_TROOP] = (Kind){sizeof(Troop), count * TROOP_SLOTS};
    kinds[OBJECT_ALARM] = (Kind){1, count * TROOP_SLOTS};
    kinds[OBJECT_ROUTE] = (Kind){sizeof(Route), count * HOMELAND_CITIES};
    kinds[OBJECT_PLANE] =
        (Kind){plane_size(map_grid(nations)) * (uint32_t)sizeof(uint16_t), (count + 1) * TIER_COUNT};
}

static Shape shape(const Settings *settings) {
    int nations = settings->value[0][OPTION_NATIONS];
    Grid grid = map_grid(nations);
    Kind kinds[OBJECT_KINDS];
    list_object_kinds(nations, kinds);
    int factories = nations * HOMELAND_CITIES * CITY_FACTORIES;
    return (Shape){.seats = nations,
                   .state_size = sizeof(War) + store_size(kinds, OBJECT_KINDS),
                   .unhashed_size = offsetof(War, schedule),
                   .max_sites = (uint32_t)most(factories, CITY_PLOTS),
                   .max_deeds = AGENDA_MAX_DEEDS,
                   .canvas_width = grid.width,
                   .canvas_height = grid.height};
}

static void found_nations(War *war, const Settings *settings, Random random) {
    for (int seat = 0; seat < war->nation_count; seat++) {
        int drawn = (int)random_below(&random, PARTNER_NONE), chosen = settings->value[seat][OPTION_PARTNER];
        int partner = chosen ? chosen - 1 : drawn;
        war->nations[seat] = (Nation){.partner = partner,
                                      .gold = STARTING_GOLD,
                                      .target = -1,
                                      .aggressor = NOBODY,
                                      .partner_free = partner_rest_ticks[partner]};
    }
}

static void draw_circles(War *war) {
    for (int radius = 0; radius <= TROOP_SIGHT; radius++) {
        Stencil stencil;
        stencil_init(&stencil, (Range){RANGE_CIRCLE, (uint8_t)radius});
        war->circles[radius] = stencil_window(&stencil, cell_at(0, 0), window_corner(cell_at(0, 0)));
    }
}

static Cell percent_of(Grid grid, int x, int y) {
    return cell_at(grid.width * x / 100, grid.height * y / 100);
}

static void start(void *state, const Settings *settings, uint64_t seed) {
    War *war = state;
    const int32_t *option = settings->value[0];
    war->chance = random_stream(seed, STREAM_CHANCE);
    war->nation_count = option[OPTION_NATIONS];
    war->city_count = war->nation_count * HOMELAND_CITIES;
    war->tick_limit = option[OPTION_MINUTES] * 60 * SECOND;
    war->weary_tick = option[OPTION_WEARINESS] * 60 * SECOND;
    war->grid = map_grid(war->nation_count);
    war->city_grid = (Grid){war->grid.width / CITY_SIZE, war->grid.height / CITY_SIZE};
    war->focus_corner = percent_of(war->grid, option[OPTION_FOCUS_X], option[OPTION_FOCUS_Y]);
    war->focus_size = percent_of(war->grid, option[OPTION_FOCUS_WIDTH], option[OPTION_FOCUS_HEIGHT]);
    draw_circles(war);

    Kind kinds[OBJECT_KINDS];
    list_object_kinds(war->nation_count, kinds);
    store_init(&war->store, kinds, OBJECT_KINDS, war->objects);
    add_tasks(war, option);
    found_nations(war, settings, random_stream(seed, STREAM_PARTNERS));
    Random map = random_stream(seed, STREAM_MAP);
    map_draw(war, &map);
}

static bool advance(void *state, Decision *next) {
    War *war = state;
    return schedule_advance(&war->schedule, tasks, war, next);
}

/* Those that stand rank by their cities, and above the fallen, who rank by what they held over time. */
static int64_t standing_of(const Nation *nation) {
    return nation->fell ? nation->reign : (int64_t)INT32_MAX + nation->cities;
}

static void outcome(const void *state, Outcome *result) {
    const War *war = state;
    *result =
        (Outcome){.ticks = war->schedule.tick, .ending = war_standing(war) == 1 ? "conquest" : "time limit"};
    for (int seat = 0; seat < war->nation_count; seat++) {
        result->score[seat] = war->nations[seat].cities;
        result->rank[seat] = 1;
        for (int rival = 0; rival < war->nation_count; rival++)
            result->rank[seat] += standing_of(&war->nations[rival]) > standing_of(&war->nations[seat]);
    }
}

static void draw(const void *state, Canvas *canvas) {
    const War *war = state;
    schedule_draw(&war->schedule, tasks, war, canvas);
}

static TickResult step(void *state, Decision *next) {
    War *war = state;
    return schedule_step(&war->schedule, tasks, war, next);
}

static const Stage stage = {
    .ticks_per_second = RTS_TICKS_PER_SECOND,
    .pointed = true,
    .legend = panorama_legend,
    .step = step,
    .identify = panorama_identify,
    .locate = panorama_locate,
    .controls = &nations_controls,
};

const Game nations_game = {
    .abi_version = GAME_ABI_VERSION,
    .name = "nations",
    .help = "a war between 2 to 8 nations, which build cities and take each other's",
    .rules_version = NATIONS_RULES_VERSION,
    .options = options,
    .option_count = OPTION_COUNT,
    .tuning_games = 10000,
    .shape = shape,
    .start = start,
    .advance = advance,
    .list = agenda_list,
    .play = order_play,
    .forget = fog_redraw,
    .outcome = outcome,
    .name_move = order_name_move,
    .draw = draw,
    .stage = &stage,
};
