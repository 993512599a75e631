/* A job is one sample: one seed, played by two contenders from every side that can matter. */
#ifndef KUMITE_JOB_H
#define KUMITE_JOB_H

#include "harness/run/entrant.h"
#include "harness/run/match.h"

enum { JOB_MAX_MATCHES = 2, JOB_SEED_BITS = 29 };

/* Each purpose has seeds of its own, so a comparison never meets those that an agent was tuned on. */
typedef enum { PURPOSE_COMPARE, PURPOSE_SEARCH, PURPOSE_CHECK, PURPOSE_PROBE } Purpose;

/* An entrant with other weights, as a tuner proposes them. */
typedef struct {
    float weights[AGENT_MAX_FEATURES]; /* by feature */
    int32_t steps[AGENT_MAX_FEATURES]; /* the same, as the database stores them: by axis, in its units */
    uint32_t step_count;
} Proposal;

typedef struct {
    const Entrant *entrant;
    const Proposal *proposal; /* optional */
} Contender;

typedef struct {
    const Arena *arena;
    int64_t contest;
    uint64_t seed;
    Contender a, b; /* in a solo game, only `a` plays */
} Job;

typedef struct {
    uint32_t count;
    uint32_t seatings[JOB_MAX_MATCHES]; /* a bit for each seat that `a` took */
    double shares[JOB_MAX_MATCHES];     /* a's score, from 0 to 1; in a solo game, its points */
    MatchResult matches[JOB_MAX_MATCHES];
} JobResult;

/* The seed of a sample, whose number is below 2^JOB_SEED_BITS. It is below 2^31, so that any engine can take
   it, and no two numbers or purposes share one. */
uint64_t job_seed(uint64_t run_seed, Purpose purpose, uint64_t number);

/* How many matches a sample takes. */
uint32_t job_matches(const Shape *shape);

/* How many samples it takes to play at least this many matches. */
uint64_t job_samples(const Shape *shape, uint64_t games);

bool job_play(const Job *job, Match *match, JobResult *result, Problem *problem);

/* The mean of the shares. */
double job_score(const JobResult *result);

/* How the seats of `ours` did against those of `theirs`: the share of pairs won, a tie counting half. */
double job_share(const Outcome *outcome, uint32_t ours, uint32_t theirs);

#endif
