/* What an external game must do, as far as its answers can show. */
#ifndef KUMITE_EXTERNAL_CHECKS_H
#define KUMITE_EXTERNAL_CHECKS_H

#include "harness/check/conformance.h"

/* They take no notice of a Subject's `decisions` and `stride`. */
extern const ConformanceCheck external_checks[];
extern const size_t external_check_count;

#endif
