/* What the harness reads back. Functions that return text give JSON for the caller to free, or nullptr. */
#ifndef KUMITE_QUERIES_H
#define KUMITE_QUERIES_H

#include "db/writer.h"

/* A piece of SQL: how many matches the run `r` has. */
#define QUERY_MATCH_COUNT "(SELECT coalesce(max(match) + 1, 0) FROM match_rows m WHERE m.run = r.run)"

/* Checks that a run exists. A `*run` of 0 becomes the latest. */
bool query_find_run(Database *database, int64_t *run, Problem *problem);

/* Checks that nobody has begun to delete it. */
bool query_check_whole(Database *database, int64_t run, Problem *problem);

/* [{run, command, command_line, game, seed, status, started, finished, matches}], oldest first. */
char *query_runs(Database *database, Problem *problem);

/* One such object, with `options` and `details` too. */
char *query_run(Database *database, int64_t run, Problem *problem);

/* The names of a run's agents, by number. */
char *query_agents(Database *database, int64_t run, Problem *problem);

bool query_match_count(Database *database, int64_t run, int64_t *count, Problem *problem);

/* Visits a run's contests in order, from number `first` on. */
bool query_contests(Database *database, int64_t run, int64_t first,
                    bool (*visit)(void *context, const ContestRow *row, Problem *problem), void *context,
                    Problem *problem);

/* [{games, weights}], in order. */
char *query_checkpoints(Database *database, int64_t run, Problem *problem);

/* {game, rules_version, options, details, point, seed, hash, ending, decisions (of seat 0), inputs, seats:
   [{name, definition, proposal}]}, where a tuner's `proposal` has the weights that replace those of the
   definition. Fails if there is no such match. */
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

typedef struct {
    int64_t run, first, end;
} MatchRange;

/* Visits the matches in order, but for those of a tuner's search. Stored matches never change, so it reads
   them in many short transactions, unless the caller holds one. */
bool query_matches(Database *database, MatchRange range,
                   void (*visit)(void *context, const StoredMatch *match), void *context, Problem *problem);

#endif
