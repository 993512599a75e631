/* A run's summary as tables and sentences on standard output. */
#ifndef KUMITE_PRINT_H
#define KUMITE_PRINT_H

#include <jansson.h>

void print_summary(const json_t *summary);

/* Two of its parts, for a page that sets them apart: the figures, and the warnings and notes. */
void print_tables(const json_t *summary);
void print_remarks(const json_t *summary);

#endif
