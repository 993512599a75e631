/* Every number that a user types, in a file or on the command line, is read here. */
#ifndef KUMITE_NUMBER_H
#define KUMITE_NUMBER_H

#include <stdint.h>

#include "games/base/problem.h"

/* The largest whole number that every JSON reader keeps exactly. */
constexpr int64_t NUMBER_MAX_WHOLE = (INT64_C(1) << 53) - 1;

/* A finite decimal number and nothing else: 40, +40, -2.5, .5, 1e3 and 010 (ten), but not 1,5, 0x10
   or nan. */
bool number_parse(const char *text, double *value, Problem *problem);

/* The same, between `low` and `high` inclusive. The message names the range. */
bool number_parse_within(const char *text, double low, double high, double *value, Problem *problem);

/* The same, and whole. The bounds are at most NUMBER_MAX_WHOLE in size. */
bool number_parse_whole(const char *text, int64_t low, int64_t high, int64_t *value, Problem *problem);

#endif
