/* The files that `kumite new` writes. Their patterns are in games/examples/starter
   and evaluators/examples. */
#ifndef KUMITE_STARTER_H
#define KUMITE_STARTER_H

#include <jansson.h>

#include "games/game.h"

/* The line of an agent file that extends `normal`, or "" for a game with no presets. */
const char *starter_base(const Game *game);

/* The text of an agent file that lists every feature, for the caller to free. */
char *starter_agent(const Game *game, Problem *problem);

/* These return an object from each file's name to its text. */
json_t *starter_evaluator(const char *name, const Game *game, Problem *problem);
json_t *starter_game(const char *name, Problem *problem);

#endif
