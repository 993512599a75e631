/* Creates, moves and removes units, keeping the maps, the groups and the claims in step. */
#include "games/rts/tactics/parts.h"

const Intent NO_INTENT = {.action = ACTION_WAIT, .target = NOBODY};

void unit_lift(Battle *battle, uint32_t id) {
    Cell cell = battle_body(battle, id)->cell;
    plane_flip(battle_plane(battle, battle_seat(battle, id)), battle->grid, cell);
    *battle_occupant(battle, cell) = 0;
}

void unit_put(Battle *battle, uint32_t id, Cell cell) {
    battle_body(battle, id)->cell = cell;
    plane_flip(battle_plane(battle, battle_seat(battle, id)), battle->grid, cell);
    *battle_occupant(battle, cell) = (uint16_t)id;
}

void unit_create(Battle *battle, uint32_t id, ClassId class_id, Cell cell) {
    const Class *class = &tactics_classes[class_id];
    Store *store = &battle->store;
    *(Body *)store_request(store, KIND_BODY, id, nullptr) = (Body){.class_id = (uint16_t)class_id};
    *(Intent *)store_request(store, KIND_INTENT, id, nullptr) = NO_INTENT;
    *(Marks *)store_request(store, KIND_MARKS, id, nullptr) = (Marks){};
    Vitals *vitals = store_request(store, KIND_VITALS, id, nullptr);
    *vitals = (Vitals){.hp = class->hp, .mp = class->mp};
    memcpy(vitals->items, class->items, sizeof class->items);
    unit_put(battle, id, cell);
}

void unit_remove(Battle *battle, uint32_t id) {
    unit_intend(battle, id, NO_INTENT);
    unit_lift(battle, id);
    groups_count(&battle->sides[battle_seat(battle, id)], battle_squad(battle, id), -1);
    for (uint32_t kind = KIND_BODY; kind <= KIND_MARKS; kind++)
        store_release(&battle->store, kind, id);
}

static void claim(Battle *battle, const Intent *intent, int sign) {
    if (intent->target == NOBODY || battle_vitals(battle, intent->target)->hp == 0)
        return;
    Marks *marks = battle_marks(battle, intent->target);
    marks->claimed = (int16_t)(marks->claimed + sign * intent->damage);
}

void unit_intend(Battle *battle, uint32_t id, Intent intent) {
    claim(battle, battle_intent(battle, id), -1);
    *battle_intent(battle, id) = intent;
    claim(battle, &intent, 1);
}
