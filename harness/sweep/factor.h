/* A factor is one thing that a sweep varies, with the values that it takes: its levels. */
#ifndef KUMITE_FACTOR_H
#define KUMITE_FACTOR_H

#include <jansson.h>

#include "agents/agent_file.h"

typedef enum { FACTOR_WEIGHT, FACTOR_SEARCH, FACTOR_OPTION, FACTOR_GAME } FactorKind;

typedef struct {
    FactorKind kind;
    char *name;           /* such as "threat" or "game.sight" */
    const char *key;      /* the same, less its prefix */
    const Term *term;     /* of a weight */
    const Option *option; /* of an option that the game declares */
    json_t *labels;       /* if its values are words: a list of them. Each counts as its place in the list */
    double least, most;   /* what it may be */
    bool whole;

    double count; /* of levels: a range can have more than any integer holds */
    double *list; /* the levels, or nullptr if they go from `low` by `step` */
    double low, step;
} Factor;

/* Reads NAME=LO..HI:STEP, NAME=LO..HI, NAME=A,B,C or, for all the labels of an option, NAME. A range with no
   step gets one that suits a grid or, if there are any, so many `samples`. Destroy it even if this fails. */
bool factor_init(Factor *factor, const Agent *agent, const char *text, size_t samples, Problem *problem);

/* The same for a weight that is only set to zero. */
Factor factor_of_zero(const Term *term);

void factor_destroy(Factor *factor);

double factor_level(const Factor *factor, double index);

/* A new reference to a label, or else to a number. */
json_t *factor_describe_value(const Factor *factor, double value);

/* Gives a value to any factor but a game option, which arena_vary() sets. */
bool factor_apply(const Factor *factor, double value, AgentFile *file, Problem *problem);

#endif
