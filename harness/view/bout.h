/* A match with people in it, as it is played. It knows no terminal and no clock: it is given gestures and
   beats. */
#ifndef KUMITE_BOUT_H
#define KUMITE_BOUT_H

#include "harness/view/cast.h"
#include "harness/view/playhead.h"

enum { BOUT_MAX_PEOPLE = 2 }; /* in the first seats */

/* Start from all zeros. A Bout must not be moved. */
typedef struct {
    const Cast *cast;
    const Controls *controls;
    int32_t people;
    Match match;
    Playhead playhead;

    void *hands[BOUT_MAX_PEOPLE];
    Player deputies[BOUT_MAX_PEOPLE];
    json_t *moves, *looks; /* as in a Recording */
    Spot middle;           /* of the camera, when it was last recorded */
} Bout;

/* The game must have Controls. `deputy` picks among the moves that a person's orders leave. */
void bout_start(Bout *bout, const Arena *arena, const Cast *cast, const Agent *deputy, uint64_t seed);
void bout_destroy(Bout *bout);

void bout_handle(Bout *bout, int32_t seat, Gesture gesture);

/* Runs a tick, or as much of it as it can before a person who has yet to decide. */
bool bout_beat(Bout *bout, Problem *problem);

/* Tells the game where the first person's camera is, if it cares. */
void bout_look(Bout *bout, Spot middle);

/* Draws what the people may see on a blank canvas. */
void bout_draw(const Bout *bout, Canvas *canvas);

/* The JSON text from which the people's part can be played again, for the caller to free. */
char *bout_inputs(const Bout *bout);

#endif
