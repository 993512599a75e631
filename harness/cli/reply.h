/* How a command answers: with tables and a command to try next, or with JSON. */
#ifndef KUMITE_REPLY_H
#define KUMITE_REPLY_H

#include "harness/cli/command.h"

/* Prints a command's result as JSON under --json, and otherwise through `print`. Releases it. */
void reply_print(const Arguments *arguments, json_t *result,
                 void (*print)(const Arguments *, const json_t *));

/* The same, for a run's summary. */
void reply_summary(const Arguments *arguments, json_t *summary);

/* Ends a command's tables with a command to try next, on the same database. */
PRINTF_LIKE(2) void reply_suggest(const Arguments *arguments, const char *format, ...);

/* What follows a suggested command to keep it on the same database, for the caller to free. */
char *reply_database_words(const Arguments *arguments);

#endif
