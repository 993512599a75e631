/* What a run found, in a few plain sentences. A difference is "clear" if 0 is outside its 95% interval. */
#ifndef KUMITE_PRINT_VERDICT_H
#define KUMITE_PRINT_VERDICT_H

#include <jansson.h>

void print_verdict(const json_t *summary);

#endif
