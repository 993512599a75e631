/* What the harness reads back. Functions that return text give JSON for the caller to free, or NULL. */
#ifndef KUMITE_QUERIES_H
#define KUMITE_QUERIES_H

#include "db/database.h"

/* Pieces of SQL: how many matches the run `r` has, and that a match of run ?1 is not in a tuner's search. */
#define QUERY_MATCH_COUNT "(SELECT coalesce(max(match) + 1, 0) FROM match_rows m WHERE m.run = r.run)"
#define QUERY_NOT_SEARCH \
    "contest NOT IN (SELECT contest FROM contest_rows WHERE run = ?1 AND role = 'search')"

/* Checks that a run exists. A `*run` of 0 becomes the latest. */
bool query_find_run(Database *database, int64_t *run, Problem *problem);

/* [{run, command, command_line, game, seed, status, started, finished, matches}], oldest first. */
char *query_runs(Database *database, Problem *problem);

/* One such object, with `options` and `details` too. */
char *query_run(Database *database, int64_t run, Problem *problem);

/* The names of a run's agents, by number. */
char *query_agents(Database *database, int64_t run, Problem *problem);

/* [{role, a, b, seats, matches_per_seed, point}], by number. */
char *query_contests(Database *database, int64_t run, Problem *problem);

/* [{games, weights}], in order. */
char *query_checkpoints(Database *database, int64_t run, Problem *problem);

/* {game, rules_version, options, details, point, seed, hash, ending, decisions (of seat 0), inputs, seats:
   [{name, definition, proposal}]}, where a tuner's `proposal` has the weights that replace those of the
   definition. Fails if there is no such match.
 */
char *query_match(Database *database, int64_t run, int64_t match, Problem *problem);

/* Over every match that a person played under the same game and rules as this run: [{person, against,
   variant, wins, draws, losses, outcomes}], and of solo matches the best few and this run's own, as
   [{difficulty, variant, place, person, score, match}]. */
char *query_people(Database *database, int64_t run, Problem *problem);
char *query_rankings(Database *database, int64_t run, Problem *problem);

typedef struct {
    int64_t contest;
    int64_t solo_agent; /* who played, in a solo game */
    uint32_t seating;
    double share;
    bool has_hash;
    uint64_t hash;
    int64_t ticks;      /* -1 if the game gave none */
    const char *ending; /* good only during the visit */
} StoredMatch;

/* Visits a run's matches in order, but for those of a tuner's search. */
bool query_matches(Database *database, int64_t run, void (*visit)(void *context, const StoredMatch *match),
                   void *context, Problem *problem);

#endif
