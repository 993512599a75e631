#include "harness/run/series.h"

#include <stdlib.h>

#include "games/base/memory.h"
#include "harness/run/runner.h"
#include "harness/stats/sprt.h"

/* Enough that one thread can go on playing while another commits, or is held up by a long match. */
enum { AHEAD = 512, AHEAD_PER_THREAD = 64 };

/* One job for each seed. */
typedef struct {
    Job job;
    uint64_t samples, planned;
} Lane;

typedef struct {
    Tally tally;
    bool decided;
} SequentialTest;

typedef struct {
    const Run *run;
    const Series *series;
    Lane *lanes;
    size_t lane_count, next_lane;
    bool one_by_one;       /* an external game would have to be restarted at each change of lane */
    SequentialTest *tests; /* by contest, in a sequential series */
} Rota;

static void add_lane(Rota *rota, const Contest *contest, const Entrant *a, const Entrant *b) {
    rota->lanes[rota->lane_count++] = (Lane){
        .job = {.arena = contest->arena, .contest = contest->id, .a = {.entrant = a}, .b = {.entrant = b}},
        .samples = job_samples(&contest->arena->shape, rota->series->games)};
    rota->one_by_one |= contest->arena->external != rota->lanes[0].job.arena->external;
}

static void add_lanes(Rota *rota, int64_t first) {
    const Run *run = rota->run;
    bool (*has_lane)[ROLES] = memory_zeroed(run->entrant_count, sizeof *has_lane);
    rota->lanes = memory_zeroed(2 * (run->contest_count - (size_t)first), sizeof *rota->lanes);
    for (const Contest *contest = run->contests; contest != run->contests + run->contest_count; contest++) {
        bool is_new = contest->id >= first, solo = contest->arena->shape.seats == 1;
        if (is_new && !solo)
            add_lane(rota, contest, contest->a, contest->b);
        const Entrant *both[] = {contest->a, contest->b};
        for (size_t i = 0; solo && i < COUNT_OF(both) && both[i]; i++) {
            if (is_new && !has_lane[both[i]->id][contest->role])
                add_lane(rota, contest, both[i], nullptr);
            has_lane[both[i]->id][contest->role] = true;
        }
    }
    free(has_lane);
}

static bool plan(void *context, Job *job) {
    Rota *rota = context;
    for (size_t tried = 0; tried < rota->lane_count; tried++) {
        Lane *lane = &rota->lanes[rota->next_lane];
        bool is_open =
            lane->planned < lane->samples && !(rota->tests && rota->tests[lane->job.contest].decided);
        if (!is_open || !rota->one_by_one)
            rota->next_lane = (rota->next_lane + 1) % rota->lane_count;
        if (is_open) {
            *job = lane->job;
            job->seed = job_seed(rota->run->seed, rota->series->purpose,
                                 rota->series->first_sample + lane->planned++);
            return true;
        }
    }
    return false;
}

/* Jobs that were planned before a verdict came are dropped, so it does not matter how many there were. */
static bool take(void *context, const Job *job, const JobResult *result) {
    Rota *rota = context;
    if (rota->series->total)
        tally_add(rota->series->total, job_score(result), (int)result->count, 1);
    if (!rota->tests)
        return true;
    SequentialTest *test = &rota->tests[job->contest];
    if (test->decided)
        return false;
    tally_add(&test->tally, job_score(result), (int)result->count, 1);
    test->decided =
        sprt_verdict(sprt_llr(&test->tally, rota->series->elo0, rota->series->elo1)) != SPRT_INCONCLUSIVE;
    return true;
}

bool series_play(Run *run, int64_t first, const Series *series, Problem *problem) {
    Rota rota = {.run = run, .series = series};
    add_lanes(&rota, first);
    if (series->sequential)
        rota.tests = memory_zeroed(run->contest_count, sizeof *rota.tests);

    /* What is planned beyond a verdict is wasted, so a sequential series keeps only a little ahead. */
    Planner planner = {.activity = series->activity,
                       .ahead = series->sequential ? 8 * runner_threads(run)
                                                   : AHEAD + AHEAD_PER_THREAD * runner_threads(run),
                       .context = &rota,
                       .plan = plan,
                       .take = take};
    for (size_t i = 0; i < rota.lane_count; i++)
        planner.jobs += rota.lanes[i].samples;
    bool played = runner_play(run, &planner, problem);
    free(rota.lanes);
    free(rota.tests);
    return played;
}
