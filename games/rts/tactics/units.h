/* The components of a unit, which the store keeps under its ID. */
#ifndef KUMITE_TACTICS_UNITS_H
#define KUMITE_TACTICS_UNITS_H

#include "games/rts/tactics/tables.h"

enum {
    TACTICS_MAX_UNITS = 640, /* a side */
    NOBODY = 0xFFFF,
};

typedef struct {
    Cell cell;
    uint16_t class_id;
} Body;

/* Times are ticks. A dead unit has no components, so its HP reads as 0. */
typedef struct {
    int16_t hp, mp;
    uint16_t ready_at, skill_ready_at, chilled_until, guards_until;
    uint8_t items[ITEM_COUNT + 1]; /* the last is padding, spelled out because the state is hashed */
} Vitals;

/* What a unit has decided to do once it can. */
typedef struct {
    uint8_t action, skill;
    uint16_t target; /* or NOBODY */
    Cell aim;
    int16_t damage; /* expected, to the target */
} Intent;

/* What the other side has noted about a unit. */
typedef struct {
    uint16_t spotted_until;
    int16_t claimed; /* the damage that its intents will do */
} Marks;

#endif
