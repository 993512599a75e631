/* What the units are and what they can do. The numbers that balance them are here and in tables.c. */
#ifndef KUMITE_TACTICS_TABLES_H
#define KUMITE_TACTICS_TABLES_H

#include "games/rts/range.h"

typedef enum { SCENARIO_BATTLE, SCENARIO_SKIRMISH, SCENARIO_COUNT } ScenarioId;

typedef enum { LEADER, KNIGHT, RIDER, ARCHER, MAGE, HEALER, CLASS_COUNT } ClassId;

typedef enum {
    ACTION_WAIT,
    ACTION_GUARD,
    ACTION_SWORD,
    ACTION_LANCE,
    ACTION_BOW,
    ACTION_STAFF,
    FIRST_SPELL,
    ACTION_FIREBALL = FIRST_SPELL,
    ACTION_FROST,
    ACTION_HEAL,
    ACTION_METEOR,
    ACTION_BLIZZARD,
    ACTION_SANCTUARY,
    FIRST_ITEM,
    ACTION_POTION = FIRST_ITEM,
    ACTION_ETHER,
    ACTION_BOMB,
    ACTION_COUNT
} ActionId;

typedef enum { SKILL_NONE, SKILL_POWER_STRIKE, SKILL_QUICKEN, SKILL_FOCUS, SKILL_COUNT } SkillId;

typedef enum { ITEM_POTION, ITEM_ETHER, ITEM_BOMB, ITEM_COUNT } ItemId;

typedef enum { STANCE, WEAPON, SPELL, ITEM } Means;

/* What an action is aimed at. The ground is any cell from which the blast would touch somebody it is for. */
typedef enum { AT_SELF, AT_UNIT, AT_GROUND } Aim;

enum {
    SQUAD_SIZE = 8,
    CHILL_TICKS = 60,    /* a chilled unit moves half as far, and takes twice as long to recover */
    GUARD_TICKS = 20,    /* a unit on guard takes half damage */
    SKILL_TICKS = 120,   /* between two action skills of one unit */
    LUCK_PERCENT = 20,   /* damage varies by this much either way */
    MP_TICKS = 20,       /* to regain 1 MP */
    PLACE_RADIUS = 3,    /* of the ground that a group marches to */
    CONTEST_RADIUS = 6,  /* units this near to a banner count for taking it */
    MAJORITY_POINTS = 2, /* a second, for holding more banners than the enemy */
    REGROUP_SIZE = 2,    /* a squad with no more survivors than this joins another */
};

typedef struct {
    int32_t units_divisor; /* of the `units` option */
    int32_t units, height; /* the field is this high for so many units a side, and twice as wide */
    Range sight;
    Range nearby;          /* covers every ally that a move and an action could touch */
    int32_t points_to_win; /* on a field of that height */
} Scenario;

typedef struct {
    char letter;
    int16_t hp, mp, armour;
    uint8_t move[SCENARIO_COUNT];
    uint8_t main_action;     /* what it walks up to enemies for, and what they fear */
    uint8_t preferred_range; /* in steps from the nearest enemy */
    uint8_t worth;           /* of shielding it */
    uint8_t items[ITEM_COUNT];
    uint32_t actions; /* a bit for each ActionId */
} Class;

typedef struct {
    uint8_t means, aim, item;
    Range range;
    int16_t blast; /* the radius of a circle. It touches friend and foe, but never the unit that acts */
    int16_t damage, healing, mp_gain;
    bool chills;
    int16_t mp, recovery;
} Action;

typedef struct {
    uint32_t means; /* a bit for each Means that it goes with */
    int16_t damage_percent, recovery_percent, mp_percent;
} Skill;

extern const Scenario tactics_scenarios[SCENARIO_COUNT];
extern const Class tactics_classes[CLASS_COUNT];
extern const Action tactics_actions[ACTION_COUNT];
extern const Skill tactics_skills[SKILL_COUNT];
extern const uint32_t tactics_scenario_actions[SCENARIO_COUNT]; /* a bit for each ActionId that it has */

/* The classes of a squad. The leader takes the place of an army's very first unit. */
extern const uint8_t tactics_squads[SCENARIO_COUNT][SQUAD_SIZE];

/* Names, in the order of the enumerations. Each list ends with NULL. */
extern const char *const tactics_scenario_names[];
extern const char *const tactics_class_names[];
extern const char *const tactics_action_names[];
extern const char *const tactics_skill_names[];

#endif
