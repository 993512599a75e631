/* Finds games and evaluators by the names that users give them. */
#ifndef KUMITE_CATALOG_H
#define KUMITE_CATALOG_H

#include "agents/agent_file.h"

const Game *catalog_game(const char *name, Problem *problem);

/* Finds the evaluators that an agent of this game names. */
EvaluatorSource catalog_evaluators(const Game *game);

#endif
