/* Small helpers over jansson. */
#ifndef KUMITE_JSON_H
#define KUMITE_JSON_H

#include <jansson.h>

#include "agents/agent.h"

/* A number, or null if it is not finite. */
json_t *json_figure(double value);

/* A float as the shortest decimal that reads back as it: 0.1, not 0.10000000149. */
json_t *json_of_float(float value);

/* Name to value, for each feature under [weights]. */
json_t *json_of_weights(const Agent *agent);

/* A member's number, or NaN if it is null or missing. */
double json_figure_at(const json_t *object, const char *key);

/* The same, for one end of an interval: the member named KEY and then "_lo" or "_hi". */
double json_figure_end(const json_t *object, const char *key, const char *suffix);

int64_t json_whole_at(const json_t *object, const char *key);

/* A member's string, or "". */
const char *json_text_at(const json_t *object, const char *key);

/* Takes over `json`, and returns compact text for the caller to free. */
char *json_into_text(json_t *json);

/* Takes over `text` from the database. nullptr, with `problem` already described, is passed on. */
json_t *json_from_text(char *text, Problem *problem);

void json_print(const json_t *json);

#endif
