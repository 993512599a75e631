/* The steps that commands have in common. */
#ifndef KUMITE_COMMON_H
#define KUMITE_COMMON_H

#include "harness/cli/command.h"
#include "harness/run/run.h"

enum { COMMON_MAX_GAMES = 500000000 };

/* The game that the first word names, with each --set and --timeout. Close the arena even if this fails. */
bool common_any_arena(const Arguments *arguments, Arena *arena, Problem *problem);

/* The same, for a command that looks inside a match, and so refuses an external game. It needs no closing. */
bool common_arena(const Arguments *arguments, Arena *arena, Problem *problem);

const char *common_database_path(const Arguments *arguments);

/* Reads an agent, and enters it in the run. */
const Entrant *common_enter(Run *run, const char *agent, Problem *problem);

/* What a command that plays matches does in between: it checks the rest of its input, and then plays. */
typedef bool Play(Run *run, const Arguments *arguments, Problem *problem);

/* Fills in a zeroed or resumed run from the command line. */
bool common_set_up(Run *run, const Arguments *arguments, Problem *problem);

/* Sets up a run from the game and FLAGS_OF_A_RUN, plays it, and shows the results, or those so far. A run
 * that is done, but could not give all that was asked, says so in the `shortfall` of its details: the command
 * then fails with that message. */
bool common_run(const Arguments *arguments, Play *play, Problem *problem);

/* Opens the database to read, and finds the run that the first word names, or the latest. Close the database
   even if this fails. */
bool common_open_run(const Arguments *arguments, Database *database, int64_t *run, Problem *problem);

/* The same, to change the run. */
bool common_open_run_to_write(const Arguments *arguments, Database *database, int64_t *run, Problem *problem);

/* The summary of that run. */
json_t *common_summary(const Arguments *arguments, Problem *problem);

/* Whether a file can be written at `path`, and is not the database. */
bool common_check_output(const Arguments *arguments, const char *path, Problem *problem);

/* Writes an agent's file, with a note of how it was made and of what its check found. */
bool common_write_agent(Run *run, const Arguments *arguments, const Entrant *entrant, const char *path,
                        const char *finding, Problem *problem);

/* Prints a command's result as JSON under --json, and otherwise through `print`. Releases it. */
void common_print(const Arguments *arguments, json_t *result,
                  void (*print)(const Arguments *, const json_t *));

/* The same, for a run's summary. */
void common_show(const Arguments *arguments, json_t *summary);

/* Ends a command's tables with a command to try next, on the same database. */
PRINTF_LIKE(2) void common_suggest(const Arguments *arguments, const char *format, ...);

#endif
