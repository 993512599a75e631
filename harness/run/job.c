#include "harness/run/job.h"

#include <assert.h>
#include <inttypes.h>

enum { SEATING_STREAM = 1 << 30 };

uint64_t job_seed(uint64_t run_seed, Purpose purpose, uint64_t number) {
    const uint64_t mask = (UINT64_C(1) << JOB_SEED_BITS) - 1;
    assert(number <= mask);
    /* Adding, multiplying by an odd number and folding the high bits down can each be undone, so this is a
       shuffle of the numbers, keyed by the run. */
    Random keys = random_stream(run_seed, purpose);
    for (int round = 0; round < 3; round++) {
        number = (number + random_next(&keys)) * (random_next(&keys) | 1) & mask;
        number ^= number >> (JOB_SEED_BITS / 2);
    }
    return (uint64_t)purpose << JOB_SEED_BITS | number;
}

uint32_t job_matches(const Shape *shape) {
    return shape->seats == 1 || (shape->seats == 2 && shape->symmetric) ? 1 : 2;
}

uint64_t job_samples(const Shape *shape, uint64_t games) {
    return (games + job_matches(shape) - 1) / job_matches(shape);
}

/* Half of the seats, drawn from the seed. A second match gives `a` the other half, so each agent takes each
   seat once, and over many seeds has every arrangement of neighbours. */
static uint32_t first_seating(const Shape *shape, uint64_t seed) {
    if (shape->seats == 1 || (shape->seats == 2 && !shape->symmetric))
        return 1;
    Random random = random_stream(seed, SEATING_STREAM);
    uint32_t seating = 0;
    while (__builtin_popcount(seating) < shape->seats / 2)
        seating |= 1U << random_below(&random, (uint32_t)shape->seats);
    return seating;
}

double job_share(const Outcome *outcome, uint32_t ours, uint32_t theirs) {
    int halves = 0;
    for (uint32_t own = ours; own; own &= own - 1)
        for (uint32_t other = theirs; other; other &= other - 1) {
            int32_t lead = outcome->rank[__builtin_ctz(other)] - outcome->rank[__builtin_ctz(own)];
            halves += (lead > 0) + (lead >= 0);
        }
    return halves / (2.0 * __builtin_popcount(ours) * __builtin_popcount(theirs));
}

bool job_play(const Job *job, Match *match, JobResult *result, Problem *problem) {
    const Shape *shape = &job->arena->shape;
    uint32_t all = (1U << shape->seats) - 1, seating = first_seating(shape, job->seed);
    result->count = job_matches(shape);
    for (uint32_t i = 0; i < result->count; i++, seating ^= all) {
        Seat seats[GAME_MAX_SEATS];
        for (int32_t seat = 0; seat < shape->seats; seat++) {
            const Contender *contender = seating >> seat & 1 ? &job->a : &job->b;
            seats[seat] = (Seat){contender->entrant->agent,
                                 contender->proposal ? contender->proposal->weights : nullptr,
                                 contender->entrant->name};
        }
        if (!match_play(match, job->arena, seats, job->seed, &result->matches[i], problem))
            return problem->kind == PROBLEM_INTERRUPTED ? false
                                                        : problem_at(problem, "seed %" PRIu64, job->seed);
        const Outcome *outcome = &result->matches[i].outcome;
        result->seatings[i] = seating;
        result->shares[i] =
            shape->seats == 1 ? outcome->score[0] : job_share(outcome, seating, seating ^ all);
    }
    return true;
}

double job_score(const JobResult *result) {
    double total = 0;
    for (uint32_t i = 0; i < result->count; i++)
        total += result->shares[i];
    return total / result->count;
}
