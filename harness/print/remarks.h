/* The warnings that a run's figures call for, and its notes. */
#ifndef KUMITE_PRINT_REMARKS_H
#define KUMITE_PRINT_REMARKS_H

#include <jansson.h>

void print_remarks(const json_t *summary);

#endif
