/* The table of features, and those that describe a whole decision or a single pair. */
#include "evaluators/tactics/tactics.h"

#include "evaluators/tactics/features.h"

/* An order is told apart by the kind of group that gets it. */
enum { ASKS_ARMY = TOPIC_ORDER, ASKS_WING, ASKS_SQUAD };
static const char *const topic_names[] = {"unit", "skill", "army", "wing", "squad", NULL};

#define OF_DECISION(name, help) name, help, .scope = SCOPE_DECISION
#define OF_SITE(name, help) name, help, .scope = SCOPE_SITE
#define OF_DEED(name, help) name, help, .scope = SCOPE_DEED
#define GAIN(name, help) OF_DEED(name, help), .gain = true

static const Feature features[FEATURE_COUNT] = {
    [F_TOPIC] = {OF_DECISION("topic", "what is decided: a unit's turn, its skill, or an order to a group"),
                 .labels = topic_names},
    [F_UNIT] = {OF_DECISION("unit", "the unit's number in its army, where 0 is the leader")},
    [F_CLASS] = {OF_DECISION("class", "the unit's class"), .labels = tactics_class_names},
    [F_HP_PERCENT] = {OF_DECISION("hp_percent", "the unit's HP, out of 100")},
    [F_MP] = {OF_DECISION("mp", "the unit's MP")},
    [F_ACTION_DELAY] = {OF_DECISION("action_delay", "ticks until the unit could carry out an action")},
    [F_ENEMIES_SEEN] = {OF_DECISION("enemies_seen", "enemies that the unit sees")},
    [F_SECONDS] = {OF_DECISION("seconds", "since the battle began")},
    [F_POINTS_LEAD] = {OF_DECISION("points_lead", "own points less the enemy's")},
    [F_PENDING_ACTION] = {OF_DECISION("pending_action", "the action that a skill would go with"),
                          .labels = tactics_action_names},
    [F_PENDING_DAMAGE] = {OF_DECISION("pending_damage", "what that action would do to its target")},

    [F_GOAL_DISTANCE] = {OF_SITE("goal_distance", "steps to the place that the squad is ordered to")},
    [F_CAPTAIN_DISTANCE] = {OF_SITE("captain_distance", "steps to the squad's captain")},
    [F_STEPS] = {OF_SITE("steps", "from where the unit stands")},
    [F_CROWDING] = {OF_SITE("crowding", "allies in the eight cells around")},
    [F_WEAKEST_GAP] = {OF_SITE("weakest_gap",
                               "steps still to walk to strike the enemy in sight with least HP")},
    [F_ENEMY_GAP] = {OF_SITE("enemy_gap", "steps still to walk to strike any enemy in sight")},
    [F_RANGE_ERROR] = {OF_SITE("range_error",
                               "how far the nearest enemy is from the class's preferred range")},
    [F_THREAT] = {OF_SITE("threat", "damage that the enemies in sight could do here after a move")},
    [F_DANGER] = {OF_SITE("danger", "the threat, in percent of the unit's HP")},
    [F_LEADER_THREAT] = {OF_SITE("leader_threat", "the threat if the unit is the leader, and otherwise 0")},
    [F_EXPOSURE] = {OF_SITE("exposure", "damage that the enemies in sight could do here without moving")},
    [F_PROTECTION] = {OF_SITE("protection", "how well the cell shields allies who are worth more")},

    [F_ACTION] = {OF_DEED("action", "what the unit does"), .labels = tactics_action_names},
    [F_TARGET] = {OF_DEED("target", "the number of the enemy that it is aimed at, or -1")},
    [F_TARGET_CLASS] = {OF_DEED("target_class", "that enemy's class"), .labels = tactics_class_names},
    [F_TARGET_HP] = {OF_DEED("target_hp", "that enemy's HP, or 9999")},
    [F_DAMAGE] = {GAIN("damage", "HP taken from enemies, less overkill")},
    [F_WOUND_PERCENT] = {GAIN("wound_percent", "the damage, in percent of what each victim has left")},
    [F_LEADER_DAMAGE] = {GAIN("leader_damage", "the damage to the enemy's leader")},
    [F_KILLS] = {GAIN("kills", "enemies that it finishes off")},
    [F_OVERKILL] = {GAIN("overkill", "damage beyond what is needed, after what allies intend")},
    [F_ALLY_DAMAGE] = {GAIN("ally_damage", "HP taken from allies")},
    [F_HEALING] = {GAIN("healing", "HP restored")},
    [F_STATUS] = {GAIN("status", "enemies newly chilled, less allies chilled")},
    [F_GUARDING] = {GAIN("guarding", "1 if the unit goes on guard with an enemy in sight")},
    [F_MP_GAIN] = {GAIN("mp_gain", "MP restored")},
    [F_RECOVERY] = {GAIN("recovery", "ticks until the unit can act again")},
    [F_MP_COST] = {GAIN("mp_cost", "MP spent")},
    [F_ITEMS] = {GAIN("items", "items used up")},
    [F_SKILL] = {OF_DEED("skill", "the action skill"), .labels = tactics_skill_names},
    [F_PLACE] = {OF_DEED("place", "where an order leaves the group heading"), .labels = tactics_place_names},
    [F_NEW_ORDER] = {OF_DEED("new_order", "1 to march the group and all under it there, 0 to carry on")},
    [F_MARCH_DISTANCE] = {OF_DEED("march_distance",
                                  "from its captain to the place, in percent of the field")},
    [F_BANNER] = {OF_DEED("banner", "1 if the place has a banner")},
    [F_BANNER_TO_TAKE] = {OF_DEED("banner_to_take", "1 if it has a banner that the side does not hold")},
    [F_PLACE_ENEMIES] = {OF_DEED("place_enemies", "enemies reported there, in percent of an army")},
    [F_PLACE_ALLIES] = {OF_DEED("place_allies", "units of other groups sent there, in percent of an army")},
    [F_OUTMATCHED] = {OF_DEED("outmatched", "by how much those enemies outnumber them and the group")},

    [F_TARGET_DISTANCE] = {"target_distance", "steps from the cell to what the action is aimed at",
                           .scope = SCOPE_PAIR},
};

static void put(const Query *query, int feature, int value) {
    if (query->columns[feature])
        *query->columns[feature] = (float)value;
}

static void fill_for_order(const Query *query) {
    int32_t group = query->decision.actor;
    put(query, F_TOPIC, group == ARMY ? ASKS_ARMY : group < FIRST_SQUAD ? ASKS_WING : ASKS_SQUAD);
    put(query, F_UNIT, NONE);
    put(query, F_CLASS, NONE);
    put(query, F_HP_PERCENT, 100);
    put(query, F_MP, 0);
    put(query, F_ACTION_DELAY, 0);
    put(query, F_ENEMIES_SEEN, 0);
    put(query, F_PENDING_ACTION, NONE);
    put(query, F_PENDING_DAMAGE, 0);
}

static void fill_for_unit(const Query *query) {
    const Battle *battle = query->state;
    uint32_t id = (uint32_t)query->decision.actor;
    const Vitals *vitals = battle_vitals(battle, id);
    put(query, F_TOPIC, query->decision.topic);
    put(query, F_UNIT, (int)battle_number(battle, id));
    put(query, F_CLASS, battle_body(battle, id)->class_id);
    put(query, F_HP_PERCENT, vitals->hp * 100 / battle_class(battle, id)->hp);
    put(query, F_MP, vitals->mp);
    if (query->columns[F_ACTION_DELAY])
        put(query, F_ACTION_DELAY, battle_action_delay(battle, id));
    put(query, F_ENEMIES_SEEN, (int)battle->view.enemies.count);
    put(query, F_PENDING_ACTION,
        query->decision.topic == TOPIC_SKILL ? battle_intent(battle, id)->action : NONE);
    put(query, F_PENDING_DAMAGE, battle_intent(battle, id)->damage);
}

static void decision_fill(const Query *query) {
    const Battle *battle = query->state;
    int32_t seat = query->decision.seat;
    put(query, F_SECONDS, battle_tick(battle) / RTS_TICKS_PER_SECOND);
    put(query, F_POINTS_LEAD, battle->sides[seat].points - battle->sides[!seat].points);
    if (query->decision.topic == TOPIC_ORDER)
        fill_for_order(query);
    else
        fill_for_unit(query);
}

static void pairs_fill(const Query *query) {
    const Battle *battle = query->state;
    float *column = query->columns[F_TARGET_DISTANCE];
    for (uint32_t pair = 0; column && pair < query->pairs->count; pair++) {
        uint32_t deed = query->candidates->deeds[query->pairs->deed[pair]];
        Cell site = site_cell(view_corner(&battle->view), query->candidates->sites[query->pairs->site[pair]]);
        bool aimed = query->decision.topic == TOPIC_UNIT && tactics_actions[deed_action(deed)].aim != AT_SELF;
        column[pair] = aimed ? (float)cell_distance(site, deed_aim(deed)) : 0;
    }
}

static void fill(const Query *query) {
    static void (*const by_scope[SCOPE_COUNT])(const Query *) = {[SCOPE_DECISION] = decision_fill,
                                                                 [SCOPE_SITE] = position_fill,
                                                                 [SCOPE_DEED] = deeds_fill,
                                                                 [SCOPE_PAIR] = pairs_fill};
    by_scope[query->scope](query);
}

const Evaluator tactics_evaluator = {
    .abi_version = EVALUATOR_ABI_VERSION,
    .name = "builtin",
    .version = 1,
    .game = "tactics",
    .rules_version = TACTICS_RULES_VERSION,
    .features = features,
    .feature_count = FEATURE_COUNT,
    .fill = fill,
};
