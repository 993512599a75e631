/* Shared libraries that export a game, an evaluator or both. Each is loaded once, on the main thread, and
   stays loaded. Every message starts with "plugin PATH". */
#ifndef KUMITE_PLUGIN_H
#define KUMITE_PLUGIN_H

#include "evaluators/evaluator.h"

enum { PLUGIN_HASH_SIZE = 17 };

typedef struct {
    const char *path;            /* absolute, and free of links */
    char hash[PLUGIN_HASH_SIZE]; /* of the file, in hexadecimal, as `xxhsum -H3` prints it */
    const Game *game;            /* nullptr if it exports none */
    const Evaluator *evaluator;  /* likewise; its name has the path added, so that any message shows both */
} Plugin;

/* Loads a plugin and checks its structs. If `hash` is given, a file with another one is refused before any of
   its code runs. */
const Plugin *plugin_load(const char *path, const char *hash, Problem *problem);

/* The plugin that a Game or an Evaluator came from, or nullptr. */
const Plugin *plugin_of(const void *game_or_evaluator);

#endif
