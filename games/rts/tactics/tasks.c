/* What happens in a tick, and in which order. */
#include "games/rts/tactics/parts.h"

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

/* The sides take turns, unit by unit. */
static TaskResult act(void *state, Slice *slice, Decision *) {
    Battle *battle = state;
    for (uint32_t turn; slice_take(slice, &turn);)
        combat_act(battle, battle_id(battle, (int32_t)(turn & 1) ^ battle->first_seat, turn / 2));
    return TASK_DONE;
}

static TaskResult regain_mp(void *state, Slice *slice, Decision *) {
    for (uint32_t id; slice_take(slice, &id);) {
        Vitals *vitals = battle_vitals(state, id);
        vitals->mp = (int16_t)(vitals->mp + (vitals->mp < battle_class(state, id)->mp));
    }
    return TASK_DONE;
}

static void muster(void *state) {
    Battle *battle = state;
    store_request(&battle->store, KIND_OCCUPANTS, 0, nullptr);
    for (int32_t seat = 0; seat < 2; seat++) {
        store_request(&battle->store, KIND_PLANE, (uint32_t)seat, nullptr);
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
    {.name = "banners",
     .priority = 5,
     .draw_priority = 1,
     .update = victory_score_banners,
     .draw = draw_banners},
    {.name = "referee", .priority = 6, .update = victory_referee},
};
const Tasks tactics_tasks = {task_table, COUNT_OF(task_table)};
