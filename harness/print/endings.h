/* The table of how a run's games ended. */
#ifndef KUMITE_PRINT_ENDINGS_H
#define KUMITE_PRINT_ENDINGS_H

#include <jansson.h>

/* Prints nothing if the game tells nothing of them. */
void print_endings(const json_t *summary);

#endif
