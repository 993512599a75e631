#include "games/rts/tactics/tables.h"

const char *const tactics_scenario_names[] = {"battle", "skirmish", nullptr};
const char *const tactics_class_names[] = {"leader", "knight", "rider", "archer", "mage", "healer", nullptr};
const char *const tactics_action_names[] = {"wait",     "guard", "sword", "lance",  "bow",      "staff",
                                            "fireball", "frost", "heal",  "meteor", "blizzard", "sanctuary",
                                            "potion",   "ether", "bomb",  nullptr};
const char *const tactics_skill_names[] = {"none", "power_strike", "quicken", "focus", nullptr};

const uint8_t tactics_squads[SCENARIO_COUNT][SQUAD_SIZE] = {
    [SCENARIO_BATTLE] = {KNIGHT, ARCHER, MAGE, HEALER, KNIGHT, RIDER, RIDER, ARCHER},
    [SCENARIO_SKIRMISH] = {KNIGHT, ARCHER, MAGE, HEALER, RIDER, MAGE, MAGE, HEALER},
};

/* clang-format off */
#define DIAMOND(radius) {RANGE_DIAMOND, radius}
#define SQUARE(radius) {RANGE_SQUARE, radius}
#define CIRCLE(radius) {RANGE_CIRCLE, radius}
#define CAN(action) (1U << ACTION_##action)
#define BASICS (CAN(WAIT) | CAN(GUARD) | CAN(POTION))

const uint32_t tactics_scenario_actions[SCENARIO_COUNT] = {
    [SCENARIO_BATTLE] = ~(CAN(METEOR) | CAN(BLIZZARD) | CAN(SANCTUARY)),
    [SCENARIO_SKIRMISH] = ~0U,
};

const Scenario tactics_scenarios[SCENARIO_COUNT] = {
    /*                     divisor units height sight       nearby      points */
    [SCENARIO_BATTLE]   = {1,      64,   30,    CIRCLE(7),  SQUARE(7),  400},
    [SCENARIO_SKIRMISH] = {4,      16,   24,    CIRCLE(13), SQUARE(15), 400},
};

const Class tactics_classes[CLASS_COUNT] = {
    /*               HP   MP  armour move    main             range worth items      actions */
    [LEADER] = {'L', 600, 0,  7,     {2, 6}, ACTION_SWORD,    4,    4,    {2, 0, 0}, BASICS | CAN(SWORD)},
    [KNIGHT] = {'K', 200, 0,  6,     {2, 6}, ACTION_SWORD,    1,    0,    {1, 0, 0}, BASICS | CAN(SWORD)},
    [RIDER]  = {'R', 150, 0,  3,     {3, 7}, ACTION_LANCE,    2,    0,    {1, 0, 1}, BASICS | CAN(LANCE) | CAN(BOMB)},
    [ARCHER] = {'A', 100, 0,  1,     {2, 7}, ACTION_BOW,      5,    1,    {1, 0, 0}, BASICS | CAN(BOW)},
    [MAGE]   = {'M', 90,  40, 0,     {2, 7}, ACTION_FIREBALL, 4,    2,    {1, 1, 0}, BASICS | CAN(STAFF) | CAN(ETHER) |
                                                               CAN(FIREBALL) | CAN(FROST) | CAN(METEOR) | CAN(BLIZZARD)},
    [HEALER] = {'H', 100, 40, 1,     {2, 7}, ACTION_HEAL,     5,    2,    {1, 1, 0}, BASICS | CAN(STAFF) | CAN(ETHER) |
                                                               CAN(HEAL) | CAN(SANCTUARY)},
};

const Action tactics_actions[ACTION_COUNT] = {
    /*                    means   aim        item         range       blast damage heal +MP chills MP  recovery */
    [ACTION_WAIT]      = {STANCE, AT_SELF,   0,           SQUARE(0),  0,    0,     0,   0,  false, 0,  0},
    [ACTION_GUARD]     = {STANCE, AT_SELF,   0,           SQUARE(0),  0,    0,     0,   0,  false, 0,  20},
    [ACTION_SWORD]     = {WEAPON, AT_UNIT,   0,           SQUARE(1),  0,    26,    0,   0,  false, 0,  10},
    [ACTION_LANCE]     = {WEAPON, AT_UNIT,   0,           DIAMOND(2), 0,    20,    0,   0,  false, 0,  10},
    [ACTION_BOW]       = {WEAPON, AT_UNIT,   0,           CIRCLE(5),  0,    17,    0,   0,  false, 0,  20},
    [ACTION_STAFF]     = {WEAPON, AT_UNIT,   0,           SQUARE(1),  0,    12,    0,   0,  false, 0,  10},
    [ACTION_FIREBALL]  = {SPELL,  AT_UNIT,   0,           CIRCLE(4),  1,    16,    0,   0,  false, 10, 30},
    [ACTION_FROST]     = {SPELL,  AT_UNIT,   0,           CIRCLE(4),  0,    12,    0,   0,  true,  4,  20},
    [ACTION_HEAL]      = {SPELL,  AT_UNIT,   0,           DIAMOND(4), 0,    0,     35,  0,  false, 6,  20},
    [ACTION_METEOR]    = {SPELL,  AT_GROUND, 0,           CIRCLE(6),  2,    12,    0,   0,  false, 4,  40},
    [ACTION_BLIZZARD]  = {SPELL,  AT_GROUND, 0,           CIRCLE(6),  2,    4,     0,   0,  true,  3,  30},
    [ACTION_SANCTUARY] = {SPELL,  AT_GROUND, 0,           CIRCLE(6),  2,    0,     12,  0,  false, 3,  30},
    [ACTION_POTION]    = {ITEM,   AT_SELF,   ITEM_POTION, SQUARE(0),  0,    0,     50,  0,  false, 0,  20},
    [ACTION_ETHER]     = {ITEM,   AT_SELF,   ITEM_ETHER,  SQUARE(0),  0,    0,     0,   30, false, 0,  10},
    [ACTION_BOMB]      = {ITEM,   AT_UNIT,   ITEM_BOMB,   DIAMOND(3), 1,    20,    0,   0,  false, 0,  20},
};

const Skill tactics_skills[SKILL_COUNT] = {
    /*                      goes with                 damage % recovery % MP % */
    [SKILL_NONE]         = {~0U,                      100,     100,       100},
    [SKILL_POWER_STRIKE] = {1 << WEAPON,              170,     100,       100},
    [SKILL_QUICKEN]      = {1 << WEAPON | 1 << SPELL, 100,     25,        100},
    [SKILL_FOCUS]        = {1 << SPELL,               100,     100,       0},
};
/* clang-format on */
