/* How a run is resumed. Its command is run again, on the agents as they were first read. The planner plans
   the same jobs, and is handed their stored results until there are no more; then play goes on. So no planner
   stores any state, or knows that it was resumed. Nothing is written until all that is stored has been found
   to fit the plan. */
#ifndef KUMITE_HISTORY_H
#define KUMITE_HISTORY_H

#include "harness/run/runner.h"

/* A run's details record it. Agents that look further ahead than this depth played otherwise before. */
enum { HISTORY_LOOKAHEAD_VERSION = 2, HISTORY_UNCHANGED_DEPTH = 2 };

/* Takes up run->id in run->database, which is open to write: claims it, and fills in `seed` and `stored`. */
bool history_open(Run *run, Problem *problem);

/* Each of these refuses, by name, what differs from the stored run. */
bool history_check_game(const Run *run, Problem *problem);
bool history_check_entrant(Run *run, const Entrant *entrant, Problem *problem);
bool history_check_contest(Run *run, const ContestRow *row, Problem *problem);

/* The run's next entrant, from the files as they were. */
Entrant *history_entrant(Run *run, Problem *problem);

/* Whether there are stored matches that no planner has had yet. */
static inline bool history_remains(const Run *run) {
    return run->matches < run->stored.matches;
}

/* Gives the planner the stored result of its oldest job. */
bool history_feed(Run *run, const Planner *planner, const Job *job, Problem *problem);

/* Fails, saying that the plan and the stored run part at `what`. */
bool history_differs(const Run *run, const char *what, int64_t number, Problem *problem);

#endif
