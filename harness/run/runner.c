/* The workers share all the chores: whoever finishes the oldest job takes the results that are now in order,
   and commits them if a commit is due. So N threads keep N cores busy, and no more. The calling thread only
   draws the progress bar, and commits when every worker is deep in a long match. Under mpirun one more
   thread works for all the other ranks. */
#include "harness/run/runner.h"

#include <inttypes.h>
#include <pthread.h>
#include <sched.h>
#include <stdlib.h>
#include <string.h>

#include "games/base/bounds.h"
#include "games/base/memory.h"
#include "harness/cluster/cluster.h"
#include "harness/cluster/dispatch.h"
#include "harness/cluster/link.h"
#include "harness/run/clock.h"
#include "harness/run/history.h"
#include "harness/run/interrupt.h"
#include "harness/run/progress.h"

/* A commit waits for the disk, so rows are batched. A crash loses at most the last OVERDUE_SECONDS. */
static constexpr double COMMIT_SECONDS = 0.4;
static constexpr double OVERDUE_SECONDS = 0.6;
static constexpr double WATCH_SECONDS = 0.1;
enum { BATCH_BYTES = 2 << 20, LATE_BATCH_BYTES = 256 << 10, JOBS_PER_DRAWING = 1 << 16 };

typedef struct {
    Job job;
    JobResult result;
    bool finished;
} Slot;

typedef struct {
    Run *run;
    const Planner *planner;
    Dispatch dispatch; /* belongs to the thread that works for the other ranks, once that has started */

    pthread_mutex_t lock;   /* guards everything below, the planner, and the run's batch */
    pthread_cond_t changed; /* there may be a job to claim, or room in the batch */
    pthread_cond_t ended;   /* a worker has left */

    Slot *slots;                      /* a ring of planner->ahead */
    uint64_t taken, claimed, planned; /* counts of jobs, in rising order */
    bool all_planned;
    uint32_t workers;

    Batch committing; /* in use outside the lock while `is_committing` */
    bool is_committing, commit_failed;
    double committed_at;

    bool failed;
    Problem *problem; /* the first */
} Runner;

uint32_t runner_cores() {
    cpu_set_t allowed;
    return sched_getaffinity(0, sizeof allowed, &allowed) == 0 ? (uint32_t)CPU_COUNT(&allowed) : 1;
}

uint32_t runner_threads(const Run *run) {
    return run->threads + cluster_threads(run->chosen_threads);
}

static Slot *slot_of(const Runner *runner, uint64_t number) {
    return &runner->slots[number % runner->planner->ahead];
}

static void stop(Runner *runner, const Problem *problem) {
    if (!runner->failed)
        *runner->problem = *problem;
    runner->failed = true;
    pthread_cond_broadcast(&runner->changed);
}

static void plan_ahead(Runner *runner) {
    const Planner *planner = runner->planner;
    while (!runner->all_planned && runner->planned - runner->taken < planner->ahead) {
        Slot *slot = slot_of(runner, runner->planned);
        slot->finished = false;
        runner->all_planned = !planner->plan(planner->context, &slot->job);
        runner->planned += !runner->all_planned;
    }
}

static void take_in_order(Runner *runner) {
    const Planner *planner = runner->planner;
    while (runner->taken < runner->claimed && slot_of(runner, runner->taken)->finished) {
        const Slot *slot = slot_of(runner, runner->taken++);
        if (planner->take(planner->context, &slot->job, &slot->result))
            run_record(runner->run, &slot->job, &slot->result);
        plan_ahead(runner);
        pthread_cond_broadcast(&runner->changed);
    }
}

static bool has_stored_jobs(const Runner *runner) {
    return history_remains(runner->run) && runner->taken < runner->planned;
}

/* Hands the planner some of what a resumed run has stored, in the order of hooks that playing would have
   given. */
static bool feed_stored_jobs(Runner *runner) {
    Run *run = runner->run;
    bool fed = true;
    for (int count = 0; fed && count < JOBS_PER_DRAWING && has_stored_jobs(runner); count++) {
        fed = interrupt_check(runner->problem) &&
              history_feed(run, runner->planner, &slot_of(runner, runner->taken)->job, runner->problem);
        runner->claimed = ++runner->taken;
        if (fed)
            plan_ahead(runner);
    }
    recall_rest(&run->stored.seats);
    return fed && sheet_read(&run->sheet, &run->database, run->id, run->matches, runner->problem);
}

static bool catch_up(Runner *runner) {
    Run *run = runner->run;
    if (!history_remains(run))
        return true;
    Progress progress = progress_start("catching up", (uint64_t)run->stored.matches);
    bool fed = feed_stored_jobs(runner);
    for (; fed && has_stored_jobs(runner); fed = feed_stored_jobs(runner))
        progress_draw(&progress, (uint64_t)run->matches);
    progress_end(&progress);
    return fed && run_store(run, runner->problem);
}

/* Nothing is played during the last commit, so a large batch goes while the last jobs are still out. */
static bool is_commit_due(const Runner *runner, double seconds) {
    return runner->run->batch.size >= (runner->all_planned ? LATE_BATCH_BYTES : BATCH_BYTES) ||
           clock_seconds() - runner->committed_at >= seconds;
}

/* Lets go of the lock while it writes, so that play goes on. After one commit has failed there is no other,
   since it would leave a gap in the run. */
static void commit_after(Runner *runner, double seconds) {
    Run *run = runner->run;
    if (runner->is_committing || runner->commit_failed || !is_commit_due(runner, seconds))
        return;
    Batch full = run->batch;
    run->batch = runner->committing;
    runner->committing = full;
    runner->is_committing = true;
    runner->committed_at = clock_seconds();

    pthread_mutex_unlock(&runner->lock);
    Problem problem;
    bool committed = run_commit(run, &runner->committing, &problem);
    pthread_mutex_lock(&runner->lock);

    runner->is_committing = false;
    runner->commit_failed = !committed;
    if (!committed)
        stop(runner, &problem);
    pthread_cond_broadcast(&runner->changed);
}

static bool has_more_to_claim(const Runner *runner) {
    return !runner->failed && !(runner->all_planned && runner->claimed == runner->planned);
}

/* The jobs that can be claimed now. Play pauses while saving has stalled. */
static uint64_t waiting_jobs(const Runner *runner) {
    bool is_stalled = runner->is_committing && runner->run->batch.size >= BATCH_BYTES;
    return runner->failed || is_stalled ? 0 : runner->planned - runner->claimed;
}

static void leave(Runner *runner) {
    runner->workers--;
    pthread_cond_signal(&runner->ended);
    pthread_mutex_unlock(&runner->lock);
}

static void *work(void *argument) {
    Runner *runner = argument;
    Match *match = memory_zeroed(1, sizeof *match);
    pthread_mutex_lock(&runner->lock);
    while (has_more_to_claim(runner)) {
        if (!waiting_jobs(runner)) {
            pthread_cond_wait(&runner->changed, &runner->lock);
            continue;
        }
        Slot *slot = slot_of(runner, runner->claimed++);
        pthread_mutex_unlock(&runner->lock);
        Problem problem;
        bool played = job_play(&slot->job, match, &slot->result, &problem);
        pthread_mutex_lock(&runner->lock);
        slot->finished = played;
        if (!played)
            stop(runner, &problem);
        take_in_order(runner);
        commit_after(runner, COMMIT_SECONDS);
    }
    leave(runner);
    match_destroy(match);
    free(match);
    return nullptr;
}

static void send_jobs(Runner *runner) {
    for (; dispatch_wants(&runner->dispatch, waiting_jobs(runner)); runner->claimed++)
        dispatch_send(&runner->dispatch, runner->claimed, &slot_of(runner, runner->claimed)->job);
}

/* It leaves the commits to the others, since every other rank would wait while it wrote. */
static void *work_through_ranks(void *argument) {
    Runner *runner = argument;
    Dispatch *dispatch = &runner->dispatch;
    double heard_at = clock_seconds();
    pthread_mutex_lock(&runner->lock);
    while (has_more_to_claim(runner) || (dispatch->out && !runner->failed)) {
        send_jobs(runner);
        pthread_mutex_unlock(&runner->lock);
        WireResult wire;
        Problem problem;
        Dispatched news =
            interrupt_check(&problem) ? dispatch_collect(dispatch, &wire, &problem) : DISPATCH_FAULT;
        if (news == DISPATCH_NOTHING)
            link_pause(clock_seconds() - heard_at);
        else
            heard_at = clock_seconds();
        pthread_mutex_lock(&runner->lock);
        if (news == DISPATCH_FAULT)
            stop(runner, &problem);
        if (news == DISPATCH_RESULT) {
            slot_of(runner, wire.number)->result = wire.result;
            slot_of(runner, wire.number)->finished = true;
            runner->run->remote_matches += wire.result.count;
            take_in_order(runner);
        }
    }
    leave(runner);
    return nullptr;
}

static void watch(Runner *runner) {
    const Planner *planner = runner->planner;
    uint32_t matches = job_matches(&runner->run->arena.shape);
    Progress progress = progress_start(planner->activity, planner->jobs * matches);
    progress.given = runner->taken * matches;
    while (runner->workers) {
        struct timespec until = clock_deadline(WATCH_SECONDS);
        if (pthread_cond_timedwait(&runner->ended, &runner->lock, &until) == 0)
            continue;
        commit_after(runner, OVERDUE_SECONDS);
        uint64_t done = runner->taken * matches;
        progress.total = planner->jobs * matches;
        pthread_mutex_unlock(&runner->lock);
        progress_draw(&progress, done);
        pthread_mutex_lock(&runner->lock);
    }
    progress_end(&progress);
}

/* Returns how many it has started: no more than there are jobs. The caller holds the lock. */
static uint32_t start_workers(Runner *runner, pthread_t *threads) {
    uint32_t dispatchers = cluster_ranks() > 1;
    uint64_t wanted = least(dispatchers + runner->run->threads, runner->planned - runner->taken);
    /* The other ranks get their first jobs before any thread here can take them all, or change the run. */
    if (dispatchers && wanted && !runner->failed) {
        dispatch_init(&runner->dispatch, runner->run);
        send_jobs(runner);
    }
    while (!runner->failed && runner->workers < wanted) {
        int error = pthread_create(&threads[runner->workers], nullptr,
                                   runner->workers < dispatchers ? work_through_ranks : work, runner);
        if (error) {
            problem_failed(runner->problem, "cannot start thread %" PRIu32 ": %s", runner->workers + 1,
                           strerror(error));
            runner->failed = true;
        } else {
            runner->workers++;
        }
    }
    return runner->workers;
}

bool runner_play(Run *run, const Planner *planner, Problem *problem) {
    if (!run_store(run, problem))
        return false;
    Runner runner = {.run = run,
                     .planner = planner,
                     .lock = PTHREAD_ADAPTIVE_MUTEX_INITIALIZER_NP,
                     .changed = PTHREAD_COND_INITIALIZER,
                     .ended = PTHREAD_COND_INITIALIZER,
                     .slots = memory_zeroed(planner->ahead, sizeof(Slot)),
                     .committed_at = clock_seconds(),
                     .problem = problem};
    plan_ahead(&runner);
    /* Until it has caught up, the batch holds only what is stored already, and may not be trusted. */
    runner.failed = !catch_up(&runner);
    runner.commit_failed = runner.failed || history_remains(run);

    pthread_t threads[RUNNER_MAX_THREADS + 1];
    pthread_mutex_lock(&runner.lock);
    uint32_t started = start_workers(&runner, threads);
    watch(&runner);
    commit_after(&runner, 0);
    pthread_mutex_unlock(&runner.lock);

    while (started)
        pthread_join(threads[--started], nullptr);
    dispatch_destroy(&runner.dispatch);
    batch_destroy(&runner.committing);
    free(runner.slots);
    return !runner.failed;
}
