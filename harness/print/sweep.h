/* The tables of a sweep: its points and main effects, or its ranking of the weights. */
#ifndef KUMITE_PRINT_SWEEP_H
#define KUMITE_PRINT_SWEEP_H

#include <jansson.h>

void print_sweep(const json_t *summary);

#endif
