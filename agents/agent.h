/* An agent, with every name resolved: plain data that the pipeline reads and never changes. */
#ifndef KUMITE_AGENT_H
#define KUMITE_AGENT_H

#include <string.h>

#include "evaluators/evaluator.h"
#include "games/game.h"

enum {
    AGENT_MAX_EVALUATORS = 8,
    AGENT_MAX_FEATURES = 256, /* over all its evaluators */
    AGENT_MAX_RULES = 256,    /* in each section */
    AGENT_MAX_TESTS = 8,      /* in each half of a rule */
    AGENT_MAX_CURVE_POINTS = 16,
    AGENT_MAX_DEPTH = 16,
    AGENT_MAX_WIDTH = 64,
    AGENT_MAX_BEAM = 512,
    AGENT_MAX_SAMPLES = 256,
};

/* Weights and curves stay below this size, so that no sum overflows a float. */
constexpr double AGENT_MAX_NUMBER = 1e12;

/* An external game is a program of its own, named by this and its command line. It decides for itself, so
   its agents are only weights, under any names. */
#define EXTERNAL_PREFIX "cmd:"

static inline bool game_is_external(const char *game_name) {
    return strncmp(game_name, EXTERNAL_PREFIX, sizeof EXTERNAL_PREFIX - 1) == 0;
}

typedef enum { LESS, LESS_OR_EQUAL, EQUAL, NOT_EQUAL, GREATER_OR_EQUAL, GREATER, LOWEST, HIGHEST } Comparison;

typedef struct {
    uint32_t feature; /* an index into Agent.features */
    Comparison comparison;
    float value; /* not used by LOWEST and HIGHEST */
} Test;

typedef struct {
    const char *name;
    uint32_t when_count, keep_count;
    Test when[AGENT_MAX_TESTS]; /* on features of the decision as a whole */
    Test keep[AGENT_MAX_TESTS]; /* one or more comparisons, or a single LOWEST or HIGHEST */
} Rule;

typedef struct {
    Rule *items;
    uint32_t count;
} Rules;

/* Piecewise linear, and flat beyond its ends. With no points, the feature is taken as it is. */
typedef struct {
    uint32_t count;
    float x[AGENT_MAX_CURVE_POINTS]; /* strictly rising */
    float y[AGENT_MAX_CURVE_POINTS];
} Curve;

/* A feature, and what the agent's file says of it. */
typedef struct {
    const char *name;
    const Feature *feature;
    bool weighted; /* it is named under [weights], even if as 0 */
    bool fixed;    /* `tune` leaves it alone */
    bool ranged;   /* `tune` keeps it from `low` to `high` */
    double weight, low, high;
    Curve curve;
} Term;

/* The keys of [search]. */
typedef struct {
    const char *name;
    double least, most;
    bool whole;
} SearchKey;

enum { SEARCH_DEPTH, SEARCH_WIDTH, SEARCH_BEAM, SEARCH_SAMPLES, SEARCH_NOISE, SEARCH_KEYS };
extern const SearchKey agent_search_keys[SEARCH_KEYS];

typedef struct {
    const Game *game;
    const Evaluator *evaluators[AGENT_MAX_EVALUATORS];
    uint32_t evaluator_count;

    /* Every feature of every evaluator, in order, whether used or not. In an external game, the weights that
       the file names, in the order of the alphabet. */
    Term *features;
    uint32_t feature_count;

    Rules filters, gambits, skills;

    /* agents/lookahead.h says how these work together. */
    uint32_t depth;   /* its own decisions in a line of lookahead; 1 looks at this one only */
    uint32_t width;   /* how many of a decision's best moves are followed */
    uint32_t beam;    /* how many lines go on, from their second move */
    uint32_t samples; /* how many times what it cannot see is redrawn */
    double noise;     /* the chance of a random pick among what the rules left */

    bool sets_option[GAME_MAX_OPTIONS]; /* for its own side; only options that are `per_seat` */
    int32_t option[GAME_MAX_OPTIONS];
} Agent;

#endif
