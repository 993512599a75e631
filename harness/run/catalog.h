/* Finds games and evaluators by the names that users give them: a built-in's name, or a plugin's path. */
#ifndef KUMITE_CATALOG_H
#define KUMITE_CATALOG_H

#include <jansson.h>

#include "agents/agent_file.h"

const Game *catalog_game(const char *name, Problem *problem);

/* Finds the evaluators that an agent of this game names. In a plugin's game, "builtin" is the plugin's
   own. */
EvaluatorSource catalog_evaluators(const Game *game);

/* Notes the plugins that an agent needs in a run's details: `plugins` maps the path of each to its hash, and
   `game_plugin` is the path of the game's. `evaluator_versions` maps each evaluator's name to its version. */
void catalog_record(json_t *details, const Agent *agent);

/* Loads every plugin in a stored run's details again, and refuses by name one that has changed or gone. Call
   it before compiling the run's agents. Returns the name to open its game by: `game_name`, or a plugin's
   path. */
const char *catalog_reload(const char *game_name, const json_t *details, Problem *problem);

#endif
