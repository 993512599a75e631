/* What the commands that plan matches have in common: compare, tune, sweep and calibrate. */
#ifndef KUMITE_PLANNER_H
#define KUMITE_PLANNER_H

#include "harness/cli/command.h"
#include "harness/run/run.h"

enum { PLANNER_MAX_GAMES = 500000000 };

/* Sets up a run, has the command's `plan` play it, and shows the results, or those so far. A run that is
   done, but could not give all that was asked, says so in the `shortfall` of its details: the command then
   fails with that message. */
bool planner_run(const Arguments *arguments, Problem *problem);

/* Writes an agent's file, with a note of how it was made and of what its check found. */
bool planner_write_agent(Run *run, const Arguments *arguments, const Entrant *entrant, const char *path,
                         const char *finding, Problem *problem);

#endif
