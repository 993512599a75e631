/* Makes an arena, or a run, from the words and flags of a command. */
#ifndef KUMITE_SETUP_H
#define KUMITE_SETUP_H

#include "harness/cli/command.h"
#include "harness/run/run.h"

/* The game that the first word names, with each --set and --timeout. Close the arena even if this fails. */
bool setup_any_arena(const Arguments *arguments, Arena *arena, Problem *problem);

/* The same, for a command that looks inside a match, and so refuses an external game. It needs no closing. */
bool setup_arena(const Arguments *arguments, Arena *arena, Problem *problem);

/* Fills in a zeroed or resumed run from the game and FLAGS_OF_A_RUN. */
bool setup_run(Run *run, const Arguments *arguments, Problem *problem);

#endif
