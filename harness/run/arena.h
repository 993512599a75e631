/* A game under given settings, be it built in, a plugin or a program of its own. */
#ifndef KUMITE_ARENA_H
#define KUMITE_ARENA_H

#include <jansson.h>

#include "games/game.h"

typedef struct External External;

/* A plain value: a copy can be given other options, and lasts until the original is closed. */
typedef struct {
    const Game *game;
    Settings settings;
    Shape shape;        /* of an external game, only `seats` and `symmetric` */
    External *external; /* nullptr unless it is an external game, whose `game` has no hooks */
    double timeout;     /* of an external game's matches, in seconds */
    uint64_t cut;       /* if not 0, a solo game ends after this many decisions, with the score so far */
} Arena;

/* For a game that is not external. It needs neither settling nor closing. */
Arena arena_of(const Game *game, const Settings *settings);

/* The game that a user names, with no option changed. `timeout` limits an external game's matches. */
bool arena_open(Arena *arena, const char *name, double timeout, Problem *problem);

/* Changes an option for every seat. */
bool arena_set(Arena *arena, const char *option, const char *value, Problem *problem);

/* Works out the shape, once the options are set. This starts an external game, and asks it. */
bool arena_settle(Arena *arena, Problem *problem);

/* Sets the options that a contest's point names as "game.OPTION", and settles the arena. */
bool arena_vary(Arena *arena, json_t *point, Problem *problem);

/* A new object, from each option's name to its value. */
json_t *arena_options(const Arena *arena);

/* Sets the options that arena_options() gave. */
bool arena_restore(Arena *arena, json_t *options, Problem *problem);

/* Ends an external game's children. Takes an arena that is all zeros. */
void arena_close(Arena *arena);

#endif
