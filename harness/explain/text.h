/* An explanation in words and tables. */
#ifndef KUMITE_EXPLAIN_TEXT_H
#define KUMITE_EXPLAIN_TEXT_H

#include <jansson.h>

void explanation_print(const json_t *explanation, bool everything);

/* A new list of short lines for a viewer's panel, with so many of the largest parts of the score. */
json_t *explanation_brief(const json_t *explanation, size_t parts);

#endif
