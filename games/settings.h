/* Turns a game's options into Settings. */
#ifndef KUMITE_SETTINGS_H
#define KUMITE_SETTINGS_H

#include "games/game.h"

Settings settings_default(const Game *game);

/* Finds an option by name, and reads a value for it. The message names the range or the nearest name. */
bool settings_parse(const Game *game, const char *name, const char *text, uint32_t *option, int32_t *value,
                    Problem *problem);

/* Sets an option for every seat. */
bool settings_set(Settings *settings, const Game *game, const char *name, const char *text, Problem *problem);

#endif
