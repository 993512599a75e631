/* The options, the tasks and the hooks of the game. */
#include "games/rts/tactics/tactics.h"

#include <stdio.h>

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
enum { STREAM_FIELD, STREAM_LUCK, STREAM_FIRST_SEAT };

static const char *const switch_labels[] = {"off", "on", NULL};

static const Option options[] = {
    [SCENARIO] = {"scenario", "a skirmish is small, with long moves and spells aimed at the ground",
                  .labels = tactics_scenario_names},
    [UNITS] = {"units", "units a side; a skirmish fields a quarter of them, and at least 4", 4,
               TACTICS_MAX_UNITS, 64},
    [SIGHT] = {"sight", "what a unit sees: all in range, what no wall hides, or that and what allies see",
               .labels = sight_labels, .per_seat = true},
    [THINK_PERIOD] = {"think_period", "ticks between a unit's decisions, and so between its moves", 1, 100,
                      13, .per_seat = true},
    [THINK_SLICE] = {"think_slice", "units that decide in one tick; 0 spreads them over the period", 0,
                     TACTICS_MAX_UNITS, 0, .per_seat = true},
    [ORDER_PERIOD] = {"order_period", "ticks between a group's orders", 1, 1000, 52, .per_seat = true},
    [ACT_PERIOD] = {"act_period", "ticks between a unit's chances to carry out its action", 1, 100, 10},
    [BANNERS] = {"banners", "whether banners can be taken and give points", .preset = 1,
                 .labels = switch_labels},
    [REGROUP] = {"regroup", "whether broken squads join whole ones", .preset = 1, .labels = switch_labels},
    [TIME_LIMIT] = {"time_limit", "seconds after which points, and then survivors, decide", 1, 6000, 600},
};

/* Each seat has tasks of its own for deciding, since its periods are its own. */
static TaskResult first_orders(void *state, Slice *slice, Decision *next) {
    return groups_ask(state, ((Battle *)state)->first_seat, slice, next);
}

static TaskResult second_orders(void *state, Slice *slice, Decision *next) {
    return groups_ask(state, !((Battle *)state)->first_seat, slice, next);
}

static TaskResult first_thinks(void *state, Slice *slice, Decision *next) {
    return turn_ask(state, ((Battle *)state)->first_seat, slice, next);
}

static TaskResult second_thinks(void *state, Slice *slice, Decision *next) {
    return turn_ask(state, !((Battle *)state)->first_seat, slice, next);
}

static bool leader_lives(const Battle *battle, int32_t seat) {
    return battle_vitals(battle, battle_id(battle, seat, 0))->hp > 0;
}

/* The sides take turns, unit by unit. */
static TaskResult act(void *state, Slice *slice, Decision *next) {
    (void)next;
    Battle *battle = state;
    for (uint32_t turn; slice_take(slice, &turn);)
        combat_act(battle, battle_id(battle, (int32_t)(turn & 1) ^ battle->first_seat, turn / 2));
    return TASK_DONE;
}

static TaskResult regain_mp(void *state, Slice *slice, Decision *next) {
    (void)next;
    for (uint32_t id; slice_take(slice, &id);) {
        Vitals *vitals = battle_vitals(state, id);
        vitals->mp = (int16_t)(vitals->mp + (vitals->mp < battle_class(state, id)->mp));
    }
    return TASK_DONE;
}

/* A banner goes to the side with more units near it, and gives its owner a point each second. */
VECTORISED static TaskResult score_banners(void *state, Slice *slice, Decision *next) {
    (void)slice, (void)next;
    Battle *battle = state;
    int held[2] = {0};
    for (uint32_t place = PLACE_LEFT; place <= PLACE_RIGHT; place++) {
        Place *banner = &battle->places[place];
        Cell corner = window_corner(banner->spots[0]);
        Window near = place_window(banner, &battle->stencils.contest, corner);
        int lead = window_count(near & battle_window(battle, 0, corner)) -
                   window_count(near & battle_window(battle, 1, corner));
        if (lead != 0)
            banner->owner = lead < 0;
        if (banner->owner >= 0)
            held[banner->owner]++;
    }
    for (int32_t seat = 0; seat < 2; seat++)
        battle->sides[seat].points += held[seat] + (held[seat] > held[!seat] ? MAJORITY_POINTS : 0);
    return TASK_DONE;
}

static bool has_won_on_points(const Battle *battle, int32_t seat) {
    int32_t points = battle->sides[seat].points;
    return points >= battle->points_to_win && points > battle->sides[!seat].points;
}

/* Why the battle is over, or NULL. */
static const char *ending_of(const Battle *battle, int32_t ticks) {
    if (!leader_lives(battle, 0) || !leader_lives(battle, 1))
        return "leader slain";
    if (has_won_on_points(battle, 0) || has_won_on_points(battle, 1))
        return "banners";
    return ticks >= battle->time_limit ? "time limit" : NULL;
}

static TaskResult referee(void *state, Slice *slice, Decision *next) {
    (void)slice, (void)next;
    return ending_of(state, battle_tick(state) + 1) ? TASK_ENDS_GAME : TASK_DONE;
}

static void muster(void *state) {
    Battle *battle = state;
    store_request(&battle->store, KIND_OCCUPANTS, 0, NULL);
    for (int32_t seat = 0; seat < 2; seat++) {
        store_request(&battle->store, KIND_PLANE, (uint32_t)seat, NULL);
        for (uint32_t number = 0; number < battle->units; number++) {
            uint32_t id = battle_id(battle, seat, number);
            unit_create(battle, id, number ? tactics_squads[battle->scenario][number % SQUAD_SIZE] : LEADER,
                        field_post(battle, id));
        }
        groups_form(battle, seat);
    }
}

static const Task task_table[] = {
    {.name = "field", .draw_priority = 0, .draw = draw_field},
    {.name = "units", .draw_priority = 2, .start = muster, .draw = draw_units},
    {.name = "first_orders", .priority = 1, .update = first_orders},
    {.name = "second_orders", .priority = 1, .update = second_orders},
    {.name = "first_thinks", .priority = 2, .update = first_thinks},
    {.name = "second_thinks", .priority = 2, .update = second_thinks},
    {.name = "act", .priority = 3, .update = act},
    {.name = "regain_mp", .priority = 4, .update = regain_mp},
    {.name = "banners", .priority = 5, .draw_priority = 1, .update = score_banners, .draw = draw_banners},
    {.name = "referee", .priority = 6, .update = referee},
};
const Tasks tactics_tasks = {task_table, COUNT_OF(task_table)};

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
    uint32_t units = (uint32_t)(share > options[UNITS].low ? share : options[UNITS].low);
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

/* The most deeds that a unit of any class can have. */
static uint32_t most_deeds(const Layout *layout, uint32_t actions) {
    uint32_t most = 0;
    for (uint32_t class_id = 0; class_id < CLASS_COUNT; class_id++) {
        uint32_t deeds = 0;
        for (uint32_t left = tactics_classes[class_id].actions & actions; left; left &= left - 1) {
            uint32_t aim = tactics_actions[__builtin_ctz(left)].aim;
            deeds += aim == AT_SELF ? 1 : aim == AT_UNIT ? layout->units : 4 * WINDOW_CELLS;
        }
        most = deeds > most ? deeds : most;
    }
    return most;
}

static Shape shape(const Settings *settings) {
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
    add(battle, first ? "first_thinks" : "second_thinks", thinking);
    add(battle, first ? "first_orders" : "second_orders",
        timing_spread((uint32_t)value[ORDER_PERIOD], battle->group_count));
}

static void start(void *state, const Settings *settings, uint64_t seed) {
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
    add(battle, "field", (Timing){0});
    add(battle, "units", (Timing){0});
    for (int32_t seat = 0; seat < 2; seat++)
        add_seat(battle, seat, settings->value[seat]);
    battle->acting = timing_spread((uint32_t)value[ACT_PERIOD], 2 * battle->units);
    add(battle, "act", battle->acting);
    add(battle, "regain_mp", (Timing){.period = MP_TICKS, .objects = 2 * battle->units});
    if (value[BANNERS])
        add(battle, "banners", (Timing){.period = RTS_TICKS_PER_SECOND});
    add(battle, "referee", (Timing){0});
}

static bool advance(void *state, Decision *next) {
    return schedule_advance(&((Battle *)state)->schedule, tactics_tasks, state, next);
}

static void list(const void *state, Decision decision, Candidates *candidates) {
    if (decision.topic == TOPIC_UNIT)
        turn_list(state, (uint32_t)decision.actor, candidates);
    else if (decision.topic == TOPIC_SKILL)
        turn_list_skills(state, (uint32_t)decision.actor, candidates);
    else
        list_plain(candidates, (1U << (ORDER_MARCH + PLACE_COUNT)) - 1);
}

static void play(void *state, Decision decision, Move move) {
    uint32_t actor = (uint32_t)decision.actor;
    if (decision.topic == TOPIC_UNIT)
        turn_play(state, actor, move);
    else if (decision.topic == TOPIC_SKILL)
        battle_intent(state, actor)->skill = (uint8_t)move.deed;
    else if (move.deed != ORDER_CARRY_ON)
        groups_order(state, decision.seat, actor, move.deed - ORDER_MARCH);
}

/* A living leader counts for most, then points, then survivors. */
static int64_t standing(const Battle *battle, int32_t seat) {
    const Side *side = &battle->sides[seat];
    return (int64_t)leader_lives(battle, seat) << 32 | side->points << 16 | side->groups[ARMY].living;
}

static void outcome(const void *state, Outcome *result) {
    const Battle *battle = state;
    *result = (Outcome){.ticks = battle_tick(battle), .ending = ending_of(battle, battle_tick(battle))};
    for (int32_t seat = 0; seat < 2; seat++) {
        result->rank[seat] = 1 + (standing(battle, !seat) > standing(battle, seat));
        result->score[seat] = battle->sides[seat].groups[ARMY].living;
    }
}

static void name_move(const void *state, Decision decision, Move move, char name[GAME_MOVE_NAME_SIZE]) {
    const Battle *battle = state;
    if (decision.topic == TOPIC_SKILL) {
        snprintf(name, GAME_MOVE_NAME_SIZE, "%s", tactics_skill_names[move.deed]);
    } else if (decision.topic == TOPIC_ORDER) {
        bool marches = move.deed != ORDER_CARRY_ON;
        snprintf(name, GAME_MOVE_NAME_SIZE, "%s%s", marches ? "march " : "carry on",
                 marches ? tactics_place_names[move.deed - ORDER_MARCH] : "");
    } else {
        Cell cell = site_cell(view_corner(&battle->view), move.site), aim = deed_aim(move.deed);
        uint32_t action = deed_action(move.deed);
        int length =
            snprintf(name, GAME_MOVE_NAME_SIZE, "to %d,%d %s", cell.x, cell.y, tactics_action_names[action]);
        if (tactics_actions[action].aim != AT_SELF)
            snprintf(name + length, (size_t)(GAME_MOVE_NAME_SIZE - length), " at %d,%d", aim.x, aim.y);
    }
}

static void draw(const void *state, Canvas *canvas) {
    schedule_draw(&((const Battle *)state)->schedule, tactics_tasks, state, canvas);
}

static TickResult step(void *state, Decision *next) {
    return schedule_step(&((Battle *)state)->schedule, tactics_tasks, state, next);
}

static const Stage stage = {
    .ticks_per_second = RTS_TICKS_PER_SECOND,
    .pointed = true,
    .legend = draw_legend,
    .step = step,
    .identify = draw_identify,
    .locate = draw_locate,
    .controls = &tactics_controls,
};

const Game tactics_game = {
    .abi_version = GAME_ABI_VERSION,
    .name = "tactics",
    .help = "a real-time battle for three banners, between armies of knights, archers and mages",
    .rules_version = TACTICS_RULES_VERSION,
    .options = options,
    .option_count = COUNT_OF(options),
    .tuning_games = 10000,
    .shape = shape,
    .start = start,
    .advance = advance,
    .list = list,
    .play = play,
    .forget = forget_enemies,
    .outcome = outcome,
    .name_move = name_move,
    .draw = draw,
    .stage = &stage,
};
