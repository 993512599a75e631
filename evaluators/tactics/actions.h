/* What a unit's action would do, and what it costs. Deeds are taken 16 at a time. */
#ifndef KUMITE_TACTICS_ACTIONS_H
#define KUMITE_TACTICS_ACTIONS_H

#include "evaluators/tactics/family.h"
#include "games/base/bounds.h"

enum { NO_HP = 9999 };

// clang-format off
#define ACTION_FEATURES(X) \
    X(action,        NONE,  "what the unit does", .labels = tactics_action_names) \
    X(target,        NONE,  "the number of the enemy that it is aimed at, or -1") \
    X(target_class,  NONE,  "that enemy's class", .labels = tactics_class_names) \
    X(target_hp,     NO_HP, "that enemy's HP, or 9999") \
    X(damage,        0,     "HP taken from enemies, less overkill", .gain = true) \
    X(wound_percent, 0,     "the damage, in percent of what each victim has left", .gain = true) \
    X(leader_damage, 0,     "the damage to the enemy's leader", .gain = true) \
    X(kills,         0,     "enemies that it finishes off", .gain = true) \
    X(overkill,      0,     "damage beyond what is needed, after what allies intend", .gain = true) \
    X(sure_damage,   0,     "damage, overkill included, to enemies that cannot move before it falls", .gain = true) \
    X(sure_wounds,   0,     "that damage, in percent of each victim's HP", .gain = true) \
    X(ally_damage,   0,     "HP taken from allies", .gain = true) \
    X(healing,       0,     "HP restored", .gain = true) \
    X(rescue,        0,     "the healing, times the share of its HP that each patient has lost", .gain = true) \
    X(status,        0,     "enemies newly chilled, less allies chilled", .gain = true) \
    X(guarding,      0,     "1 if the unit goes on guard with an enemy in sight", .gain = true) \
    X(guard_enemies, 0,     "the enemies in sight, if the unit goes on guard", .gain = true) \
    X(mp_gain,       0,     "MP restored", .gain = true) \
    X(recovery,      0,     "ticks until the unit can act again", .gain = true) \
    X(mp_cost,       0,     "MP spent", .gain = true) \
    X(items,         0,     "items used up", .gain = true)

#define PAIR_FEATURES(X) \
    X(target_distance, 0, "steps from the cell to what the action is aimed at")
// clang-format on
enum { ACTION_FEATURES(FEATURE_NUMBER) ACTION_FEATURE_COUNT };
enum { PAIR_FEATURES(FEATURE_NUMBER) PAIR_FEATURE_COUNT };

#define BATCH_MEMBER(name, ...) Lanes name;
#define BATCH_BLANK(name, blank, ...) .name = lanes_of(blank),
#define BATCH_STORE(name, ...) \
    if (columns[F_##name])     \
        lanes_store(columns[F_##name] + first, batch.name, 1);

/* The features of 16 deeds. */
typedef struct {
    ACTION_FEATURES(BATCH_MEMBER)
} Batch;

/* A unit's turn. */
typedef struct {
    const Battle *battle;
    uint32_t id;
    Columns columns;
} Turn;

/* The actions of a batch. The conditions are masks. */
typedef struct {
    Lanes x, y;
    Lanes blast; /* the largest square of a distance that it covers */
    Lanes damage, healing, mp_gain;
    Lanes is_weapon, is_own, chills;
} Aims;

/* Looks up each action that is among the deeds once, for all the lanes that have it. */
static void read_aims(Aims *aims, Batch *batch, const uint32_t *deeds, uint32_t count) {
    typedef int32_t Codes __attribute__((vector_size(LANES * sizeof(int32_t))));
    Codes codes;
    memcpy(&codes, deeds, sizeof codes);
    Lanes cells = __builtin_convertvector(codes, Lanes), listed = WINDOW_COLUMNS < (int16_t)count;
    batch->action = __builtin_convertvector(codes >> 16, Lanes) | ~listed;
    *aims = (Aims){.x = cells & 0xFF, .y = cells >> 8 & 0xFF};

    uint32_t present = 0;
    for (uint32_t lane = 0; lane < count; lane++)
        present |= 1U << deed_action(deeds[lane]);
    Lanes means = {}, aim = {}, blast = {}, chills = {};
    for (present &= ~(1U << ACTION_WAIT); present; present &= present - 1) {
        const Action *action = &tactics_actions[__builtin_ctz(present)];
        Lanes these = batch->action == (int16_t)__builtin_ctz(present);
        means |= these & action->means;
        aim |= these & action->aim;
        blast |= these & action->blast;
        chills |= these & (int16_t)action->chills;
        aims->damage |= these & action->damage;
        aims->healing |= these & action->healing;
        aims->mp_gain |= these & action->mp_gain;
        batch->recovery |= these & action->recovery;
        batch->mp_cost |= these & action->mp;
    }
    aims->blast = blast * (blast + 1);
    aims->is_weapon = means == WEAPON;
    aims->is_own = aim == AT_SELF;
    aims->chills = -chills;
    batch->items = -(means == ITEM);
}

WINDOW_FUNCTION Lanes squared_distance(const Aims *aims, Cell cell) {
    /* Unsigned, because lanes past the last deed hold rubbish, which may overflow. */
    Window across = (Window)(aims->x - cell.x), down = (Window)(aims->y - cell.y);
    return (Lanes)(across * across + down * down);
}

/* Lanes cannot be divided quickly, so the ratio is rounded down to 128ths. No result may pass 255. */
WINDOW_FUNCTION Lanes times_ratio(Lanes lanes, int numerator, int denominator) {
    enum { FRACTION_BITS = 7 };
    return lanes * (int16_t)(numerator * (1 << FRACTION_BITS) / denominator) >> FRACTION_BITS;
}

/* No part is larger than the whole. */
WINDOW_FUNCTION Lanes percent_of(Lanes parts, int whole) {
    return times_ratio(parts, 100, whole);
}

/* An enemy that has a turn before the blow falls may step out of its way. */
WINDOW_FUNCTION void add_if_sure(Batch *batch, const Turn *turn, uint32_t enemy, Lanes damage) {
    const Battle *battle = turn->battle;
    int hp = battle_vitals(battle, enemy)->hp;
    bool is_sure = battle_action_delay(battle, turn->id) <
                   battle_turn_delay(battle, battle_seat(battle, turn->id), enemy);
    batch->sure_damage += lanes_if(is_sure, damage);
    batch->sure_wounds += lanes_if(is_sure, percent_of(lanes_min(damage, lanes_of(hp)), hp));
}

static void add_enemy(Batch *batch, const Aims *aims, const Turn *turn, uint32_t id) {
    const Battle *battle = turn->battle;
    int hp = battle_vitals(battle, id)->hp, class_id = battle_body(battle, id)->class_id;
    Lanes distance = squared_distance(aims, battle_body(battle, id)->cell);
    Lanes hit = (distance <= aims->blast) & (aims->damage > 0), aimed = hit & (distance == 0);
    Lanes damage = hit & (aims->damage - (aims->is_weapon & tactics_classes[class_id].armour)) >>
                             battle_guard(battle, id);
    batch->target_hp += aimed & (int16_t)(hp - NO_HP);
    if (columns_any(turn->columns, F_target, F_target_class)) {
        batch->target += aimed & (int16_t)((int)battle_number(battle, id) - NONE);
        batch->target_class += aimed & (int16_t)(class_id - NONE);
    }

    /* What allies have already decided to do to it is as good as done. */
    int left = most(hp - battle_marks(battle, id)->claimed, 0);
    Lanes useful = lanes_min(damage, lanes_of(left));
    batch->damage += useful;
    batch->overkill += damage - useful;
    if (columns_any(turn->columns, F_wound_percent, F_kills) || turn->columns[F_status]) {
        batch->wound_percent += percent_of(useful, most(left, 1));
        batch->leader_damage += lanes_if(class_id == LEADER, useful);
        batch->kills -= (useful == (int16_t)left) & (useful > 0);
        batch->status -= lanes_if(!battle_is_chilled(battle, id), hit & aims->chills);
    }
    if (columns_any(turn->columns, F_sure_damage, F_sure_wounds))
        add_if_sure(batch, turn, id, damage);
}

WINDOW_FUNCTION void add_healing(Batch *batch, const Turn *turn, uint32_t patient, Lanes offered) {
    int full = battle_class(turn->battle, patient)->hp,
        lost = full - battle_vitals(turn->battle, patient)->hp;
    Lanes healing = lanes_min(offered, lanes_of(lost));
    batch->healing += healing;
    if (turn->columns[F_rescue])
        batch->rescue += times_ratio(healing, lost, full);
}

/* Only blasts touch allies, and no weapon has one, so armour does not come into it. */
static void add_ally(Batch *batch, const Aims *aims, const Turn *turn, uint32_t id) {
    Lanes hit = squared_distance(aims, battle_body(turn->battle, id)->cell) <= aims->blast;
    batch->ally_damage += hit & aims->damage >> battle_guard(turn->battle, id);
    batch->status += hit & aims->chills;
    add_healing(batch, turn, id, hit & aims->healing);
}

static void add_self(Batch *batch, const Aims *aims, const Turn *turn) {
    const Battle *battle = turn->battle;
    int spent = battle_class(battle, turn->id)->mp - battle_vitals(battle, turn->id)->mp;
    batch->guard_enemies = (batch->action == ACTION_GUARD) & (int16_t)battle->view.enemies.count;
    batch->guarding = -(batch->guard_enemies > 0);
    batch->mp_gain = lanes_min(aims->mp_gain, lanes_of(spent));
    add_healing(batch, turn, turn->id, aims->is_own & aims->healing);
}

/* Picks out the members of a crowd whom one of the `chosen` deeds would touch. Most are touched by none. */
WINDOW_FUNCTION uint32_t find_touched(const Aims *aims, Lanes chosen, const Crowd *crowd, uint16_t *touched) {
    if (window_is_empty((Window)chosen))
        return 0;
    uint32_t count = 0;
    for (uint32_t i = 0; i < crowd->count; i++) {
        touched[count] = crowd->ids[i];
        count +=
            !window_is_empty((Window)(chosen & (squared_distance(aims, crowd->cells[i]) <= aims->blast)));
    }
    return count;
}

static void describe_actions(Batch *batch, const Turn *turn, const uint32_t *deeds, uint32_t count) {
    const View *view = &turn->battle->view;
    Aims aims;
    read_aims(&aims, batch, deeds, count);
    add_self(batch, &aims, turn);
    uint16_t touched[TACTICS_MAX_UNITS];
    for (uint32_t left = find_touched(&aims, aims.damage > 0, &view->enemies, touched); left > 0; left--)
        add_enemy(batch, &aims, turn, touched[left - 1]);
    Lanes for_allies = ~aims.is_own & ((aims.blast | aims.healing) > 0);
    for (uint32_t left = find_touched(&aims, for_allies, &view->allies, touched); left > 0; left--)
        if (touched[left - 1] != turn->id)
            add_ally(batch, &aims, turn, touched[left - 1]);
}

static void actions_fill(const Battle *battle, uint32_t id, const Candidates *candidates, Columns columns) {
    const Turn turn = {.battle = battle, .id = id, .columns = columns};
    for (uint32_t first = 0; first < candidates->deed_count; first += LANES) {
        Batch batch = {ACTION_FEATURES(BATCH_BLANK)};
        uint32_t count = least(candidates->deed_count - first, (uint32_t)LANES);
        describe_actions(&batch, &turn, candidates->deeds + first, count);
        ACTION_FEATURES(BATCH_STORE)
    }
}

static void pairs_fill(const Battle *battle, const Candidates *candidates, const Pairs *pairs,
                       Columns columns) {
    for (uint32_t pair = 0; pair < pairs->count; pair++) {
        uint32_t deed = candidates->deeds[pairs->deed[pair]];
        Cell site = site_cell(view_corner(&battle->view), candidates->sites[pairs->site[pair]]);
        bool is_aimed = tactics_actions[deed_action(deed)].aim != AT_SELF;
        column_put(columns[F_target_distance], pair, is_aimed ? cell_distance(site, deed_aim(deed)) : 0);
    }
}

#endif
