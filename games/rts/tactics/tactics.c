/* The game's hooks, which hand each kind of decision to the part that knows it. */
#include "games/rts/tactics/tactics.h"

#include "games/rts/tactics/parts.h"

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
    .options = setup_options,
    .option_count = SETUP_OPTION_COUNT,
    .tuning_games = 10000,
    .shape = setup_shape,
    .start = setup_start,
    .advance = advance,
    .list = list,
    .play = play,
    .forget = forget_enemies,
    .outcome = victory_outcome,
    .name_move = draw_name_move,
    .draw = draw,
    .stage = &stage,
};
