/* How a contest stands, added up from its stored matches, and as the JSON object that is called a pairing. */
#ifndef KUMITE_STANDING_H
#define KUMITE_STANDING_H

#include <jansson.h>

#include "db/queries.h"
#include "harness/stats/mean.h"
#include "harness/stats/tally.h"

/* Whether later seeds play out any differently from the first match in each of two seatings. Start from all
   zeros. */
typedef struct {
    struct FirstMatch {
        uint32_t seating;
        uint64_t hash;
        double share;
    } firsts[2];
    int32_t first_count;
    int64_t repeats;
    bool varies, lacks_hash;
} Sameness;

void sameness_add(Sameness *sameness, const StoredMatch *match);

/* Start from all zeros, with `seats` and `matches_per_seed` set. */
typedef struct {
    int32_t seats, matches_per_seed;
    Tally tally;
    int64_t wins, draws, losses;
    Mean points_a, points_b, lead; /* in a solo game */

    int32_t open_matches; /* of a seed that is partly added */
    double open_total;

    Sameness sameness;
} Standing;

/* Takes the next match of a game of several seats. */
void standing_add_match(Standing *standing, const StoredMatch *match);

/* Takes the points that two agents made on one seed of a solo game. `b` is nullptr if there is only one. */
void standing_add_solo(Standing *standing, const double *a, const double *b);

int64_t standing_games(const Standing *standing);

/* The figure that `a` is judged by: its score or, in a solo game, its mean points. */
double standing_objective(const Standing *standing);

/* Whether every seed has given the very same games. They then count as one sample, not as many. */
bool standing_ignores_seed(const Standing *standing);

/* Adds games, wins, score, elo, los and the rest to a pairing. */
void standing_describe(const Standing *standing, json_t *pairing);

static inline bool pairing_is_solo(const json_t *pairing) {
    return json_object_get(pairing, "mean_a");
}

/* The key of the figure that agents are judged by. */
static inline const char *pairing_objective(const json_t *pairing) {
    return pairing_is_solo(pairing) ? "mean_a" : "score";
}

/* 1 if `a` is the stronger by the whole of the 95% interval, -1 if `b` is, and otherwise 0. */
int pairing_edge(const json_t *pairing);

/* A list of the names in some pairings, each once. */
json_t *pairings_agents(const json_t *pairings);

/* Adds KEY, KEY_lo and KEY_hi to an object. */
void standing_describe_estimate(json_t *object, const char *key, Estimate estimate);

#endif
