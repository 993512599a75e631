/* A side: its groups, and the places that they can be ordered to. */
#ifndef KUMITE_TACTICS_GROUPS_H
#define KUMITE_TACTICS_GROUPS_H

#include "games/rts/tactics/units.h"
#include "games/rts/window.h"

/* Where a group can be sent, as seat 0 sees the field. The three in the middle have banners. */
typedef enum { PLACE_HOME, PLACE_LEFT, PLACE_CENTRE, PLACE_RIGHT, PLACE_RAID, PLACE_COUNT } PlaceId;

extern const char *const tactics_place_names[];

/* The middle of the field lies between cells, so a place is the ground within PLACE_RADIUS of two. */
typedef struct {
    Cell spots[2];
    int32_t owner; /* of its banner, or -1 */
} Place;

/* Seat 1 sees the field turned round. This turns a seat's place into seat 0's, and back. */
static inline uint32_t place_for(int32_t seat, uint32_t place) {
    return seat ? PLACE_COUNT - 1 - place : place;
}

static inline bool place_has_banner(uint32_t place) {
    return place != PLACE_HOME && place != PLACE_RAID;
}

WINDOW_FUNCTION Window place_window(const Place *place, const Stencil *stencil, Cell corner) {
    return stencil_window(stencil, place->spots[0], corner) |
           stencil_window(stencil, place->spots[1], corner);
}

/* The deeds of an order: this one, or ORDER_MARCH + a place. */
enum { ORDER_CARRY_ON, ORDER_MARCH };

/* Groups are numbered: the army, its three wings, and their squads. */
enum { ARMY, FIRST_WING, FIRST_SQUAD = 4 };
enum { MAX_GROUPS = FIRST_SQUAD + TACTICS_MAX_UNITS / +SQUAD_SIZE }; /* C++ divides no enum by another */

typedef struct {
    uint16_t parent;
    uint16_t place;  /* its present order, as its own side sees the field */
    uint16_t living; /* units in it and under it */
} Group;

typedef struct {
    int32_t sight, think_period;
    int32_t points;
    uint16_t reported[PLACE_COUNT + 1]; /* the enemies last spotted nearest each place; then padding */
    Group groups[MAX_GROUPS];
} Side;

/* Whether `group` is `above`, or nested in it at any depth. */
static inline bool group_is_under(const Side *side, uint32_t group, uint32_t above) {
    while (group != above && group != ARMY)
        group = side->groups[group].parent;
    return group == above;
}

#endif
