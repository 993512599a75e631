/* Runs every check that suits a subject. */
#ifndef KUMITE_SUITE_H
#define KUMITE_SUITE_H

#include <jansson.h>

#include "harness/check/conformance.h"

/* A new list: [{name, passed, fault, and a remark if there is one}]. */
json_t *suite_run(const Subject *subject);

#endif
