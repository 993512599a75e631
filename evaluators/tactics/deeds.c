/* What an action, a skill or an order would do, and what it costs. Deeds are taken 16 at a time. */
#include "evaluators/tactics/features.h"

typedef struct {
    Lanes values[DEED_FEATURES];
} Batch;

static Lanes *at(Batch *batch, int feature) {
    return &batch->values[feature - FIRST_DEED_FEATURE];
}

static void batch_clear(Batch *batch) {
#pragma GCC unroll 32
    for (int feature = 0; feature < DEED_FEATURES; feature++)
        batch->values[feature] = lanes_of(0);
    *at(batch, F_ACTION) = *at(batch, F_TARGET) = *at(batch, F_TARGET_CLASS) = lanes_of(NONE);
    *at(batch, F_SKILL) = *at(batch, F_PLACE) = lanes_of(NONE);
    *at(batch, F_TARGET_HP) = lanes_of(NO_TARGET_HP);
}

/* The actions of a batch. The conditions are masks. */
typedef struct {
    Lanes x, y;
    Lanes blast; /* the largest square of a distance that it covers */
    Lanes damage, healing, mp_gain;
    Lanes is_weapon, is_own, chills;
} Aims;

static void read_aims(Aims *aims, Batch *batch, const uint32_t *deeds, uint32_t count) {
    typedef int32_t Codes __attribute__((vector_size(LANES * sizeof(int32_t))));
    Codes codes;
    memcpy(&codes, deeds, sizeof codes);
    Lanes cells = __builtin_convertvector(codes, Lanes), listed = WINDOW_COLUMNS < (int16_t)count;
    Lanes actions = *at(batch, F_ACTION) = __builtin_convertvector(codes >> 16, Lanes) | ~listed;
    *aims = (Aims){.x = cells & 0xFF, .y = cells >> 8 & 0xFF};

    uint32_t present = 0;
    for (uint32_t lane = 0; lane < count; lane++)
        present |= 1U << deed_action(deeds[lane]);
    for (present &= ~(1U << ACTION_WAIT); present; present &= present - 1) {
        const Action *action = &tactics_actions[__builtin_ctz(present)];
        Lanes these = actions == (int16_t)__builtin_ctz(present);
        aims->blast |= these & (int16_t)(action->blast * (action->blast + 1));
        aims->damage |= these & action->damage;
        aims->healing |= these & action->healing;
        aims->mp_gain |= these & action->mp_gain;
        aims->is_weapon |= these & (int16_t) - (action->means == WEAPON);
        aims->is_own |= these & (int16_t) - (action->aim == AT_SELF);
        aims->chills |= these & (int16_t)-action->chills;
        *at(batch, F_RECOVERY) |= these & action->recovery;
        *at(batch, F_MP_COST) |= these & action->mp;
        *at(batch, F_ITEMS) |= these & (int16_t)(action->means == ITEM);
    }
}

WINDOW_FUNCTION Lanes squared_distance(const Aims *aims, Cell cell) {
    /* Unsigned, because lanes past the last deed hold rubbish, which may overflow. */
    Window across = (Window)(aims->x - cell.x), down = (Window)(aims->y - cell.y);
    return (Lanes)(across * across + down * down);
}

static void add_enemy(Batch *batch, const Aims *aims, const Battle *battle, uint32_t id) {
    const Vitals *vitals = battle_vitals(battle, id);
    uint32_t class_id = battle_body(battle, id)->class_id;
    Lanes distance = squared_distance(aims, battle_body(battle, id)->cell);
    Lanes hit = (distance <= aims->blast) & (aims->damage > 0), aimed = hit & (distance == 0);
    Lanes damage = hit & (aims->damage - (aims->is_weapon & tactics_classes[class_id].armour)) >>
                             battle_guard(battle, id);

    /* What allies have already decided to do to it is as good as done. */
    int left = vitals->hp - battle_marks(battle, id)->claimed;
    Lanes needed = lanes_of(left > 0 ? left : 0), useful = lanes_min(damage, needed);
    *at(batch, F_DAMAGE) += useful;
    *at(batch, F_OVERKILL) += damage - useful;
    *at(batch, F_KILLS) -= (useful == needed) & (useful > 0);
    *at(batch, F_WOUND_PERCENT) += useful * (int16_t)(100 * 128 / (left > 0 ? left : 1)) >> 7;
    *at(batch, F_LEADER_DAMAGE) += useful & (int16_t) - (class_id == LEADER);
    *at(batch, F_STATUS) -= hit & aims->chills & (int16_t) - (vitals->chilled_until <= battle_tick(battle));
    *at(batch, F_TARGET) += aimed & (int16_t)(battle_number(battle, id) - (uint32_t)NONE);
    *at(batch, F_TARGET_CLASS) += aimed & (int16_t)((int)class_id - NONE);
    *at(batch, F_TARGET_HP) += aimed & (int16_t)(vitals->hp - NO_TARGET_HP);
}

static int missing_hp(const Battle *battle, uint32_t id) {
    return battle_class(battle, id)->hp - battle_vitals(battle, id)->hp;
}

/* Only blasts touch allies, and no weapon has one, so armour does not come into it. */
static void add_ally(Batch *batch, const Aims *aims, const Battle *battle, uint32_t id) {
    Lanes hit = squared_distance(aims, battle_body(battle, id)->cell) <= aims->blast;
    *at(batch, F_ALLY_DAMAGE) += hit & aims->damage >> battle_guard(battle, id);
    *at(batch, F_HEALING) += hit & lanes_min(aims->healing, lanes_of(missing_hp(battle, id)));
    *at(batch, F_STATUS) += hit & aims->chills;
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

static void describe_actions(Batch *batch, const Battle *battle, uint32_t id, const uint32_t *deeds,
                             uint32_t count) {
    const View *view = &battle->view;
    Aims aims;
    read_aims(&aims, batch, deeds, count);
    *at(batch, F_GUARDING) = (*at(batch, F_ACTION) == ACTION_GUARD) & (int16_t)(view->enemies.count > 0);
    int missing_mp = battle_class(battle, id)->mp - battle_vitals(battle, id)->mp;
    *at(batch, F_MP_GAIN) = lanes_min(aims.mp_gain, lanes_of(missing_mp));
    *at(batch, F_HEALING) = aims.is_own & lanes_min(aims.healing, lanes_of(missing_hp(battle, id)));
    uint16_t touched[TACTICS_MAX_UNITS];
    for (uint32_t left = find_touched(&aims, aims.damage > 0, &view->enemies, touched); left > 0; left--)
        add_enemy(batch, &aims, battle, touched[left - 1]);
    Lanes for_allies = ~aims.is_own & ((aims.blast | aims.healing) > 0);
    for (uint32_t left = find_touched(&aims, for_allies, &view->allies, touched); left > 0; left--)
        if (touched[left - 1] != id)
            add_ally(batch, &aims, battle, touched[left - 1]);
}

static void describe_skills(Batch *batch, const uint32_t *deeds, uint32_t count) {
    for (uint32_t lane = 0; lane < count; lane++)
        (*at(batch, F_SKILL))[lane] = (int16_t)deeds[lane];
}

/* Numbers of units are in percent of an army, so that the same weights suit every size. */
static void describe_orders(Batch *batch, const Battle *battle, Decision decision, const uint32_t *deeds,
                            uint32_t count) {
    const Side *side = &battle->sides[decision.seat];
    uint32_t group = (uint32_t)decision.actor;
    int others[PLACE_COUNT] = {0}, units = (int)battle->units;
    for (uint32_t squad = FIRST_SQUAD; squad < battle->group_count; squad++)
        if (side->groups[squad].parent < FIRST_SQUAD && !group_is_under(side, squad, group))
            others[side->groups[squad].place] += side->groups[squad].living;
    Cell captain = battle_body(battle, groups_captain(battle, decision.seat, group))->cell;

    for (uint32_t lane = 0; lane < count; lane++) {
        uint32_t place =
            deeds[lane] == ORDER_CARRY_ON ? side->groups[group].place : deeds[lane] - ORDER_MARCH;
        uint32_t on_field = place_for(decision.seat, place);
        int shortfall = side->reported[place] - others[place] - side->groups[group].living;
        (*at(batch, F_PLACE))[lane] = (int16_t)place;
        (*at(batch, F_NEW_ORDER))[lane] = deeds[lane] != ORDER_CARRY_ON;
        (*at(batch, F_MARCH_DISTANCE))[lane] =
            (int16_t)(battle_route_steps(battle, on_field, captain) * 100 / battle->grid.width);
        (*at(batch, F_BANNER))[lane] = place_has_banner(place);
        (*at(batch, F_BANNER_TO_TAKE))[lane] =
            place_has_banner(place) && battle->places[on_field].owner != decision.seat;
        (*at(batch, F_PLACE_ENEMIES))[lane] = (int16_t)(side->reported[place] * 100 / units);
        (*at(batch, F_PLACE_ALLIES))[lane] = (int16_t)(others[place] * 100 / units);
        (*at(batch, F_OUTMATCHED))[lane] = (int16_t)(shortfall > 0 ? shortfall * 100 / units : 0);
    }
}

VECTORISED void deeds_fill(const Query *query) {
    const Candidates *candidates = query->candidates;
    float *const *columns = query->columns + FIRST_DEED_FEATURE;
    for (uint32_t first = 0; first < candidates->deed_count; first += LANES) {
        const uint32_t *deeds = candidates->deeds + first;
        uint32_t count = candidates->deed_count - first < LANES ? candidates->deed_count - first : LANES;
        Batch batch;
        batch_clear(&batch);
        if (query->decision.topic == TOPIC_UNIT)
            describe_actions(&batch, query->state, (uint32_t)query->decision.actor, deeds, count);
        else if (query->decision.topic == TOPIC_SKILL)
            describe_skills(&batch, deeds, count);
        else
            describe_orders(&batch, query->state, query->decision, deeds, count);
#pragma GCC unroll 32
        for (int feature = 0; feature < DEED_FEATURES; feature++)
            if (columns[feature])
                lanes_store(columns[feature] + first, batch.values[feature]);
    }
}
