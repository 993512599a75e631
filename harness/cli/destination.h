/* Checks the path of a file that a command is to write, before any long work. */
#ifndef KUMITE_DESTINATION_H
#define KUMITE_DESTINATION_H

#include "harness/cli/command.h"

/* Whether a file can be written at `path`, and is not the database. */
bool destination_check(const Arguments *arguments, const char *path, Problem *problem);

/* The same for a web page, whose name must say so, unless it is a device such as /dev/stdout. */
bool destination_check_page(const Arguments *arguments, const char *path, Problem *problem);

#endif
