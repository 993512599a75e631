/* Figures of a summary as short text. A `key` names the members KEY, KEY_lo and KEY_hi of an object. */
#ifndef KUMITE_PHRASE_H
#define KUMITE_PHRASE_H

#include <jansson.h>

#include "harness/output/table.h"

typedef struct {
    char text[96];
} Phrase;

typedef enum {
    STYLE_PERCENT, /* of a share: 75.2% */
    STYLE_ELO,     /* +193 */
    STYLE_POINTS,  /* 4930.5 */
} Style;

/* A finite number. */
Phrase phrase_number(double value, Style style);

/* "+193", or "at least +950" when only one end is finite, or "-". */
Phrase phrase_value(const json_t *object, const char *key, Style style);

/* "+175 to +211", or nothing unless both ends are finite. */
Phrase phrase_interval(const json_t *object, const char *key, Style style);

/* "+193 (+175 to +211)". */
Phrase phrase_estimate(const json_t *object, const char *key, Style style);

/* A number or a label that a sweep gave to a factor. */
Phrase phrase_setting(const json_t *value);

/* "depth = 2, noise = 0.1", from name to value, for the caller to free. */
char *phrase_settings(json_t *values);

/* "1 game" or "2 games", from "game". */
Phrase phrase_count(int64_t count, const char *noun);

/* "compare GAME (mode=solo)": what a run was asked, with each --set, for the caller to free. */
char *phrase_title(const json_t *summary);

/* "600 games, seed 5", and a run's status unless it is done. */
Phrase phrase_facts(const json_t *summary);

/* Adds two cells to a table: the value, and its interval. */
void phrase_add_cells(Table *table, const json_t *object, const char *key, Style style);

/* Adds three: won-drew-lost, the score, and its interval. */
void phrase_add_record(Table *table, const json_t *object);

#endif
