/* The tables of how people have done. */
#ifndef KUMITE_PRINT_PEOPLE_H
#define KUMITE_PRINT_PEOPLE_H

#include <jansson.h>

/* Prints nothing but for a run of `play`. */
void print_people(const json_t *summary);

#endif
