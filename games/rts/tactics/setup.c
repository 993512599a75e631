/* The options, and the battle that they set up. */
#include "games/base/bounds.h"
#include "games/rts/tactics/parts.h"

enum {
    SCENARIO,
    UNITS,
    SIGHT,
    THINK_PERIOD,
    THINK_SLICE,
    ORDER_PERIOD,
    ACT_PERIOD,
    BANNERS,
    REGROUP,
    TIME_LIMIT
};
static_assert(TIME_LIMIT + 1 == SETUP_OPTION_COUNT, "every option is counted");

enum { MOST_SECONDS = 6000 };
static_assert(MOST_SECONDS * RTS_TICKS_PER_SECOND + SKILL_TICKS <= UINT16_MAX,
              "a unit's timers have 16 bits");

enum { STREAM_FIELD, STREAM_LUCK, STREAM_FIRST_SEAT };

static const char *const switch_labels[] = {"off", "on", nullptr};

const Option setup_options[SETUP_OPTION_COUNT] = {
    [SCENARIO] = {"scenario", "a skirmish is small, with long moves and spells aimed at the ground",
                  .labels = tactics_scenario_names},
    [UNITS] = {"units", "units a side; a skirmish fields a quarter of them, and at least 4", .low = 4,
               .high = TACTICS_MAX_UNITS, .preset = 64},
    [SIGHT] = {"sight", "what a unit sees: all in range, what no wall hides, or that and what allies see",
               .labels = sight_labels, .per_seat = true},
    [THINK_PERIOD] = {"think_period", "ticks between a unit's decisions, and so between its moves", .low = 1,
                      .high = 100, .preset = 13, .per_seat = true},
    [THINK_SLICE] = {"think_slice", "units that decide in one tick; 0 spreads them over the period",
                     .high = TACTICS_MAX_UNITS, .per_seat = true},
    [ORDER_PERIOD] = {"order_period", "ticks between a group's orders", .low = 1, .high = 1000, .preset = 52,
                      .per_seat = true},
    [ACT_PERIOD] = {"act_period", "ticks between a unit's chances to carry out its action", .low = 1,
                    .high = 100, .preset = 10},
    [BANNERS] = {"banners", "whether banners can be taken and give points", .preset = 1,
                 .labels = switch_labels},
    [REGROUP] = {"regroup", "whether broken squads join whole ones", .preset = 1, .labels = switch_labels},
    [TIME_LIMIT] = {"time_limit", "seconds after which points, and then survivors, decide", .low = 1,
                    .high = MOST_SECONDS, .preset = 600},
};

/* The sizes that the settings give. */
typedef struct {
    const Scenario *scenario;
    uint32_t units;
    Grid grid;
    Kind kinds[KIND_COUNT];
} Layout;

static Layout layout_of(const Settings *settings) {
    const Scenario *scenario = &tactics_scenarios[settings->value[0][SCENARIO]];
    int32_t share = settings->value[0][UNITS] / scenario->units_divisor;
    uint32_t units = (uint32_t)most(share, setup_options[UNITS].low);
    Grid grid = field_grid(scenario, units);
    uint32_t blocks = grid_size(path_coarse_grid(grid, BLOCK_SHIFT)), entry = sizeof(uint16_t);
    return (Layout){scenario, units, grid,
                    .kinds = {[KIND_BODY] = {sizeof(Body), 2 * units},
                              [KIND_VITALS] = {sizeof(Vitals), 2 * units},
                              [KIND_INTENT] = {sizeof(Intent), 2 * units},
                              [KIND_MARKS] = {sizeof(Marks), 2 * units},
                              [KIND_WALLS] = {grid_size(grid), 1},
                              [KIND_OCCUPANTS] = {grid_size(grid) * entry, 1},
                              [KIND_PLANE] = {plane_size(grid) * entry, PLANE_GROUND + 1},
                              [KIND_ROUTE] = {(blocks + 2 * ROUTE_PADDING) * entry, PLACE_COUNT}}};
}

/* The most deeds that a unit of any class can have. The ground that it aims at lies in four windows. */
static uint32_t most_deeds(const Layout *layout, uint32_t actions) {
    uint32_t count = 0;
    for (uint32_t class_id = 0; class_id < CLASS_COUNT; class_id++) {
        uint32_t deeds = 0;
        for (uint32_t left = tactics_classes[class_id].actions & actions; left; left &= left - 1) {
            uint32_t aim = tactics_actions[__builtin_ctz(left)].aim;
            deeds += aim == AT_SELF ? 1 : aim == AT_UNIT ? layout->units : 4 * WINDOW_CELLS;
        }
        count = most(count, deeds);
    }
    return count;
}

Shape setup_shape(const Settings *settings) {
    Layout layout = layout_of(settings);
    return (Shape){
        .seats = 2,
        .state_size = sizeof(Battle) + store_size(layout.kinds, KIND_COUNT),
        .unhashed_size = offsetof(Battle, schedule),
        .max_sites = WINDOW_CELLS,
        /* One more, since listing writes a deed before it knows whether to keep it. */
        .max_deeds = most_deeds(&layout, tactics_scenario_actions[settings->value[0][SCENARIO]]) + 1,
        .canvas_width = layout.grid.width,
        .canvas_height = layout.grid.height,
    };
}

static void draw_stencils(Stencils *stencils, int32_t scenario_id) {
    const Scenario *scenario = &tactics_scenarios[scenario_id];
    for (uint32_t action = 0; action < ACTION_COUNT; action++) {
        stencil_init(&stencils->range[action], tactics_actions[action].range);
        stencil_init(&stencils->blast[action], (Range){RANGE_CIRCLE, (uint8_t)tactics_actions[action].blast});
    }
    for (uint32_t class_id = 0; class_id < CLASS_COUNT; class_id++) {
        const Class *class = &tactics_classes[class_id];
        stencil_init_after_steps(&stencils->threat[class_id], tactics_actions[class->main_action].range,
                                 class->move[scenario_id]);
    }
    stencil_init(&stencils->sight, scenario->sight);
    stencil_init(&stencils->nearby, scenario->nearby);
    stencil_init(&stencils->reports, (Range){RANGE_CIRCLE, STENCIL_MAX_RADIUS});
    stencil_init(&stencils->place, (Range){RANGE_CIRCLE, PLACE_RADIUS});
    stencil_init(&stencils->contest, (Range){RANGE_CIRCLE, CONTEST_RADIUS});
}

static void sort_actions(Battle *battle) {
    for (uint32_t id = 0; id < ACTION_COUNT; id++) {
        const Action *action = &tactics_actions[id];
        battle->attacks |= (uint32_t)(action->damage > 0) << id;
        battle->touch_allies |= (uint32_t)(action->aim != AT_SELF && (action->blast || action->healing))
                                << id;
    }
}

static void add(Battle *battle, const char *name, Timing timing) {
    schedule_add(&battle->schedule, tactics_tasks, name, timing, battle);
}

static void add_seat(Battle *battle, int32_t seat, const int32_t *value) {
    bool first = seat == battle->first_seat;
    battle->sides[seat].sight = value[SIGHT];
    battle->sides[seat].think_period = value[THINK_PERIOD];
    Timing thinking = timing_spread((uint32_t)value[THINK_PERIOD], battle->units);
    if (value[THINK_SLICE])
        thinking.slice = (uint32_t)value[THINK_SLICE];
    uint32_t round = (battle->units + thinking.slice - 1) / thinking.slice;
    battle->thinking[seat] = (Clock){.period = most(thinking.period, round), .slice = thinking.slice};
    add(battle, first ? "first_thinks" : "second_thinks", thinking);
    add(battle, first ? "first_orders" : "second_orders",
        timing_spread((uint32_t)value[ORDER_PERIOD], battle->group_count));
}

void setup_start(void *state, const Settings *settings, uint64_t seed) {
    Battle *battle = state;
    const int32_t *value = settings->value[0];
    Layout layout = layout_of(settings);
    battle->luck = random_stream(seed, STREAM_LUCK);
    battle->first_seat = (int32_t)(random_derive(seed, STREAM_FIRST_SEAT) & 1);
    battle->grid = layout.grid;
    battle->scenario = value[SCENARIO];
    battle->units = layout.units;
    battle->group_count = FIRST_SQUAD + (layout.units + SQUAD_SIZE - 1) / SQUAD_SIZE;
    battle->points_to_win = layout.scenario->points_to_win * layout.grid.height / layout.scenario->height;
    battle->time_limit = value[TIME_LIMIT] * RTS_TICKS_PER_SECOND;
    battle->regroups = value[REGROUP];
    battle->skill_asker = NOBODY;
    sort_actions(battle);
    draw_stencils(&battle->stencils, battle->scenario);
    store_init(&battle->store, layout.kinds, KIND_COUNT, battle->objects);
    Random field = random_stream(seed, STREAM_FIELD);
    field_draw_up(battle, &field);

    schedule_init(&battle->schedule, tactics_tasks);
    add(battle, "field", (Timing){});
    add(battle, "units", (Timing){});
    for (int32_t seat = 0; seat < 2; seat++)
        add_seat(battle, seat, settings->value[seat]);
    battle->acting = timing_spread((uint32_t)value[ACT_PERIOD], 2 * battle->units);
    add(battle, "act", battle->acting);
    add(battle, "regain_mp", (Timing){.period = MP_TICKS, .objects = 2 * battle->units});
    if (value[BANNERS])
        add(battle, "banners", (Timing){.period = RTS_TICKS_PER_SECOND});
    add(battle, "referee", (Timing){});
}
