/* The threat map: what the enemies in sight could do to the unit in each cell. */
#ifndef KUMITE_TACTICS_THREATS_H
#define KUMITE_TACTICS_THREATS_H

#include "evaluators/tactics/map.h"

// clang-format off
#define THREAT_FEATURES(X) \
    X(threat,         0, "damage that the enemies in sight could do here after a move") \
    X(danger,         0, "the threat, in percent of the unit's HP") \
    X(leader_threat,  0, "the threat if the unit is the leader, and otherwise 0") \
    X(exposure,       0, "damage that the enemies in sight could do here without moving") \
    X(shared_threat,  0, "the threat, with each enemy's part split between the unit and the allies in its reach; a chilled enemy counts half") \
    X(sure_danger,    0, "the danger from enemies that can decide and strike before the unit's next turn; a chilled one counts half") \
    X(pending_danger, 0, "the danger from blows that may be aimed at the unit already, and still reach here; a chilled enemy's counts half")
// clang-format on
enum { THREAT_FEATURES(FEATURE_NUMBER) THREAT_FEATURE_COUNT };

enum { SHARE_UNIT = 4 }; /* shares are worked out in quarters of an HP */

/* An enemy in sight, and its main action on the unit. The windows have the unit in their middle. */
typedef struct {
    Window range, reach; /* from where it stands, and after a move */
    const Action *action;
    uint32_t id;
    int damage;
} Foe;

typedef struct {
    Map threat, exposure, shared, sure, pending;
} Harms;

static void foe_init(Foe *foe, const Sites *sites, uint32_t id) {
    const Battle *battle = sites->battle;
    const Body *body = battle_body(battle, id);
    uint32_t action = tactics_classes[body->class_id].main_action;
    Cell corner = window_corner(sites->view->centre);
    *foe = (Foe){.range = stencil_window(&battle->stencils.range[action], body->cell, corner),
                 .reach = stencil_window(&battle->stencils.threat[body->class_id], body->cell, corner),
                 .action = &tactics_actions[action],
                 .id = id,
                 .damage = battle_damage(battle, &tactics_actions[action], sites->id)};
}

/* An enemy's intent is hidden, but the clocks say whether it can still have one that will be carried out
   before its next `turn`. One with a quick action has spent its intent at its first chance. */
static bool may_be_aiming(const Sites *sites, const Foe *foe, int turn) {
    const Battle *battle = sites->battle;
    int chance = battle_chance_delay(battle, foe->id, battle_tick(battle));
    int period = (int)battle->acting.period;
    bool had_chance = chance - period >= turn - (int)battle->thinking[!sites->seat].period;
    bool is_in_range = foe->range[WINDOW_RADIUS] >> WINDOW_RADIUS & 1;
    return is_in_range & (chance < turn) & (!had_chance | (foe->action->recovery > period));
}

/* A chilled enemy strikes half as often, so here it counts for half. */
WINDOW_FUNCTION void add_forecast(const Sites *sites, Harms *harms, const Foe *foe, Window allies) {
    const Battle *battle = sites->battle;
    int damage = foe->damage >> battle_is_chilled(battle, foe->id);
    int turn = battle_turn_delay(battle, sites->seat, foe->id);
    int blow = turn + battle_chance_delay(battle, foe->id, battle_tick(battle) + turn);
    bool is_sure = blow < (int)battle->thinking[sites->seat].period;
    map_add_around(sites, &harms->shared, foe->reach,
                   SHARE_UNIT * damage / (1 + window_count(allies & foe->reach)));
    map_add_around(sites, &harms->sure, foe->reach, damage * is_sure);
    map_add_around(sites, &harms->pending, foe->range, damage * may_be_aiming(sites, foe, turn));
}

static void add_harms(const Sites *sites, Harms *harms, bool with_forecast) {
    const Crowd *enemies = &sites->view->enemies;
    Window allies = battle_window(sites->battle, sites->seat, window_corner(sites->view->centre)) &
                    WINDOW_FRAME & ~WINDOW_MIDDLE;
    for (uint32_t i = 0; i < enemies->count; i++) {
        Foe foe;
        foe_init(&foe, sites, enemies->ids[i]);
        map_add_around(sites, &harms->threat, foe.reach, foe.damage);
        map_add_around(sites, &harms->exposure, foe.range, foe.damage);
        if (with_forecast)
            add_forecast(sites, harms, &foe, allies);
    }
}

static void fill_harms(const Sites *sites, Columns columns, bool is_leader) {
    Harms harms;
    map_clear(sites, &harms.threat);
    map_clear(sites, &harms.exposure);
    map_clear(sites, &harms.shared);
    map_clear(sites, &harms.sure);
    map_clear(sites, &harms.pending);
    add_harms(sites, &harms, columns_any(columns, F_shared_threat, F_pending_danger));
    float percent = 100.0F / battle_vitals(sites->battle, sites->id)->hp;
    map_store(sites, &harms.threat, 1, columns[F_threat]);
    map_store(sites, &harms.threat, percent, columns[F_danger]);
    map_store(sites, &harms.threat, is_leader, columns[F_leader_threat]);
    map_store(sites, &harms.exposure, 1, columns[F_exposure]);
    map_store(sites, &harms.shared, 1.0F / SHARE_UNIT, columns[F_shared_threat]);
    map_store(sites, &harms.sure, percent, columns[F_sure_danger]);
    map_store(sites, &harms.pending, percent, columns[F_pending_danger]);
}

/* There is an enemy in sight. */
static void threats_fill(const Sites *sites, Columns columns) {
    bool is_leader = battle_number(sites->battle, sites->id) == 0;
    if (is_leader || columns_any(columns, F_threat, F_danger) ||
        columns_any(columns, F_exposure, F_pending_danger))
        fill_harms(sites, columns, is_leader);
    else
        column_fill(columns[F_leader_threat], map_size(sites), 0);
}

#endif
