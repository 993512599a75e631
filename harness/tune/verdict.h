/* Whether a tuning gained anything, judged on its final check alone. */
#ifndef KUMITE_VERDICT_H
#define KUMITE_VERDICT_H

#include "harness/run/run.h"

typedef enum { VERDICT_UNCHECKED, VERDICT_GAIN, VERDICT_UNCLEAR, VERDICT_WORSE } Verdict;

extern const char *const verdict_names[];

/* Takes the check's pairings: tuned against the start, and then tuned and the start against each opponent in
   turn. Adds the verdict in words to the run's details, as `finding`. */
Verdict verdict_reach(Run *run, const json_t *pairings);

#endif
