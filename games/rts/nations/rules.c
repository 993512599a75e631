#include "games/rts/nations/rules.h"

// clang-format off

/* Gold for gold, tanks beat infantry, infantry beat fighters, fighters beat bombers and bombers beat tanks. A
   bomber's damage is that of one bomb, on the cell below it and on the four beside that. */
const TroopRule troop_rules[TROOP_KINDS] = {
    /*                          cost work   hp  armour          tier         step  factory         range  foot steel fighter bomber timber stone hall */
    {"infantry", "I",             50,  50,  54, ARMOUR_FOOT,    TIER_GROUND,    8, PLOT_BARRACKS,   {2, {    7,    6,      7,     1,    10,    4,   7}}},
    {"tank",     "T",            160, 120, 190, ARMOUR_STEEL,   TIER_GROUND,    6, PLOT_TANK_WORKS, {3, {   22,   22,      0,     0,    30,   13,   5}}},
    {"fighter",  "F",            130, 110, 100, ARMOUR_FIGHTER, TIER_AIR,       4, PLOT_AIRFIELD,   {2, {    4,    7,     18,    26,     0,    0,   0}}},
    {"bomber",   "B",            180, 110, 200, ARMOUR_BOMBER,  TIER_AIR,       3, PLOT_AIRFIELD,   {0, {   12,   44,      0,     0,    22,   24,   8}}},
    {"commando", "N",            200,   0, 250, ARMOUR_FOOT,    TIER_GROUND,    4, PLOT_OPEN,       {2, {   20,   14,      8,     2,    30,   16,  14}}},
};

const PlotRule plot_rules[PLOT_KINDS] = {
    /*                          cost work   hp  armour        range  foot steel fighter bomber */
    {"open",       " ",            0,   0,   0, 0,             {0, {    0}}},
    {"river",      "~~",           0,   0,   0, 0,             {0, {    0}}},
    {"mountain",   "/\\",          0,   0,   0, 0,             {0, {    0}}},
    {"hall",       "@@",           0,   0, 250, ARMOUR_HALL,   {3, {   14,   18,      0,     0}}},
    {"house",      "^ ",           4,  20,  60, ARMOUR_TIMBER, {0, {    0}}},
    {"market",     "$ ",          30,  40,  90, ARMOUR_TIMBER, {0, {    0}}},
    {"barracks",   "ba",         100,  50, 150, ARMOUR_TIMBER, {0, {    0}}},
    {"tank_works", "tw",         200,  80, 200, ARMOUR_TIMBER, {0, {    0}}},
    {"airfield",   "af",         200,  80, 160, ARMOUR_TIMBER, {0, {    0}}},
    {"wall",       "##",           5,   5, 250, ARMOUR_STONE,  {0, {    0}}},
    {"fortress",   "[]",         130, 120, 250, ARMOUR_STONE,  {4, {   22,   26,      0,     0}}},
    {"anti_air",   "aa",         100, 100, 130, ARMOUR_STONE,  {4, {    0,    0,     22,    22}}},
    {"road",       "::",          10,  10,   0, 0,             {0, {    0}}},
    {"bridge",     "==",          60,  60,   0, 0,             {0, {    0}}},
};

const Weapon free_hall_weapon =                                {3, {    6,    6,      0,     0}};

// clang-format on

const char *const partner_choices[] = {"any", "ninja", "engineer", "witch", "merchant", "none", nullptr};

const uint16_t partner_rest_ticks[PARTNER_KINDS] = {
    [PARTNER_NINJA] = 70 * SECOND,
    [PARTNER_ENGINEER] = 60 * SECOND,
    [PARTNER_WITCH] = 60 * SECOND,
    [PARTNER_MERCHANT] = 60 * SECOND,
};
