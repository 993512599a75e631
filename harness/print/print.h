/* A run's summary as tables and sentences on standard output. */
#ifndef KUMITE_PRINT_H
#define KUMITE_PRINT_H

#include <jansson.h>

void print_summary(const json_t *summary);

/* Only its figures, for a page that sets them apart from the verdict and the remarks. */
void print_tables(const json_t *summary);

#endif
