/* Plays a subject's games, and stops at decisions for a check to look at them. */
#ifndef KUMITE_WALK_H
#define KUMITE_WALK_H

#include "agents/survey.h"
#include "harness/check/conformance.h"

typedef struct {
    const Subject *subject;
    const Game *game;
    const Shape *shape;
    Match match; /* has just asked for `decision` */
    Decision decision;
    Random random;

    /* For the check's own use. */
    Match twin; /* started on the same seed */
    Survey surveys[2];
} Walk;

typedef bool Inspect(Walk *walk, Problem *problem);

/* `inspect` must leave the match as it is. */
bool walk_games(const Subject *subject, Inspect *inspect, Problem *problem);

/* Gives the twin a copy of the match's state, and returns that. */
void *walk_copy(Walk *walk);

/* Whether the twin's state is the match's, byte for byte. */
bool walk_is_copy(const Walk *walk);

/* Answers a decision with a legal move at random. It overwrites the second survey. */
void walk_play_at_random(Walk *walk, void *state, Decision decision);

#endif
