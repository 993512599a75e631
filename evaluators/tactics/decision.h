/* The features of a decision as a whole, which rules test after `when`. */
#ifndef KUMITE_TACTICS_DECISION_H
#define KUMITE_TACTICS_DECISION_H

#include "evaluators/tactics/family.h"

/* An order is told apart by the kind of group that gets it. */
enum { ASKS_ARMY = TOPIC_ORDER, ASKS_WING, ASKS_SQUAD };
static const char *const topic_names[] = {"unit", "skill", "army", "wing", "squad", nullptr};

// clang-format off
#define DECISION_FEATURES(X) \
    X(topic,          NONE, "what is decided: a unit's turn, its skill, or an order to a group", .labels = topic_names) \
    X(unit,           NONE, "the unit's number in its army, where 0 is the leader") \
    X(class,          NONE, "the unit's class", .labels = tactics_class_names) \
    X(hp_percent,     100,  "the unit's HP, out of 100") \
    X(mp,             0,    "the unit's MP") \
    X(action_delay,   0,    "ticks until the unit could carry out an action") \
    X(enemies_seen,   0,    "enemies that the unit sees") \
    X(seconds,        0,    "since the battle began") \
    X(points_lead,    0,    "own points less the enemy's") \
    X(pending_action, NONE, "the action that a skill would go with", .labels = tactics_action_names) \
    X(pending_damage, 0,    "what that action would do to its target")
// clang-format on
enum { DECISION_FEATURES(FEATURE_NUMBER) DECISION_FEATURE_COUNT };

/* A macro, so that a value that the agent does not use is not worked out. */
#define PUT(name, value)                         \
    do {                                         \
        if (columns[F_##name])                   \
            *columns[F_##name] = (float)(value); \
    } while (0)

static void describe_unit(const Battle *battle, Decision decision, Columns columns) {
    uint32_t id = (uint32_t)decision.actor;
    PUT(topic, decision.topic);
    PUT(unit, battle_number(battle, id));
    PUT(class, battle_body(battle, id)->class_id);
    PUT(hp_percent, battle_hp_percent(battle, id));
    PUT(mp, battle_vitals(battle, id)->mp);
    PUT(action_delay, battle_action_delay(battle, id));
    PUT(enemies_seen, battle->view.enemies.count);
    PUT(pending_action, decision.topic == TOPIC_SKILL ? battle_intent(battle, id)->action : NONE);
    PUT(pending_damage, battle_intent(battle, id)->damage);
}

#define PUT_BLANK(name, blank, ...) PUT(name, blank);

static void describe_group(int32_t group, Columns columns) {
    DECISION_FEATURES(PUT_BLANK)
    PUT(topic, group == ARMY ? ASKS_ARMY : group < FIRST_SQUAD ? ASKS_WING : ASKS_SQUAD);
}

static void decision_fill(const Battle *battle, Decision decision, Columns columns) {
    if (decision.topic == TOPIC_ORDER)
        describe_group(decision.actor, columns);
    else
        describe_unit(battle, decision, columns);
    int seconds = battle_tick(battle) / RTS_TICKS_PER_SECOND;
    PUT(seconds, seconds);
    PUT(points_lead, battle->sides[decision.seat].points - battle->sides[!decision.seat].points);
}

#endif
