/* The win-rate matrix of a comparison, as HTML. */
#ifndef KUMITE_MATRIX_H
#define KUMITE_MATRIX_H

#include <jansson.h>
#include <stdio.h>

/* Writes nothing for fewer than three agents, whose one pairing says it all. */
void matrix_write(FILE *page, const json_t *pairings);

#endif
