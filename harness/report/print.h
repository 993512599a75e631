/* A run's summary as tables and sentences on standard output. */
#ifndef KUMITE_PRINT_H
#define KUMITE_PRINT_H

#include <jansson.h>

void print_summary(const json_t *summary);

#endif
