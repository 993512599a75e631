/* Redraws what a seat does not know. It knows the field, the banners and who has fallen; and of each enemy
   that it has just spotted, the cell, the HP, and whether it is chilled or on guard. */
#include "games/rts/tactics/parts.h"

enum { STREAM_ENEMIES, STREAM_LUCK };
enum { TRIES_OUT_OF_SIGHT = 1000 };

/* A cell out of the seat's sight; or, if it watches the whole field, one that is not in the deciding
   unit's way. */
static Cell draw_hiding_place(const Battle *battle, int32_t seat, Random *random) {
    for (int tries = 0;; tries++) {
        Cell cell = grid_cell(battle->grid, random_below(random, grid_size(battle->grid)));
        if (!battle_is_vacant(battle, cell))
            continue;
        if (tries < TRIES_OUT_OF_SIGHT ? battle_count_in_sight(battle, seat, cell) == 0
                                       : cell_distance(cell, battle->view.centre) > WINDOW_RADIUS)
            return cell;
    }
}

static bool is_hidden(const Battle *battle, uint32_t id) {
    return battle_marks(battle, id)->spotted_until <= battle_tick(battle);
}

static void redraw_enemy(Battle *battle, uint32_t id, Random *random) {
    const Class *class = battle_class(battle, id);
    Vitals *vitals = battle_vitals(battle, id);
    if (is_hidden(battle, id)) {
        unit_put(battle, id, draw_hiding_place(battle, !battle_seat(battle, id), random));
        *vitals = (Vitals){.hp = (int16_t)(1 + random_below(random, (uint32_t)class->hp))};
    }
    vitals->mp = (int16_t)random_below(random, (uint32_t)class->mp + 1);
    vitals->ready_at = vitals->skill_ready_at = 0;
    for (int item = 0; item < ITEM_COUNT; item++)
        vitals->items[item] = (uint8_t)random_below(random, class->items[item] + 1U);
    *battle_intent(battle, id) = NO_INTENT;
}

void forget_enemies(void *state, int32_t seat, uint64_t seed) {
    Battle *battle = state;
    Random random = random_stream(seed, STREAM_ENEMIES);
    battle->luck = random_stream(seed, STREAM_LUCK);
    uint32_t first = battle_id(battle, !seat, 0), end = first + battle->units;
    for (uint32_t id = first; id < end; id++)
        if (battle_vitals(battle, id)->hp > 0 && is_hidden(battle, id))
            unit_lift(battle, id);
    for (uint32_t id = first; id < end; id++)
        if (battle_vitals(battle, id)->hp > 0)
            redraw_enemy(battle, id, &random);

    /* The enemy's orders, and what it has noted of this seat's units. */
    groups_form(battle, !seat);
    memset(battle->sides[!seat].reported, 0, sizeof battle->sides[!seat].reported);
    memset(battle_marks(battle, battle_id(battle, seat, 0)), 0, battle->units * sizeof(Marks));
}
