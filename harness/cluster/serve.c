/* The calling thread reads the messages, and queues the jobs. Each worker sends its own results. */
#include "harness/cluster/serve.h"

#include <pthread.h>
#include <stdlib.h>
#include <string.h>

#include "games/base/memory.h"
#include "harness/cluster/roster.h"
#include "harness/run/clock.h"
#include "harness/run/interrupt.h"
#include "harness/run/runner.h"

typedef struct Queued {
    struct Queued *next;
    uint64_t number;
    RosterJob unpacked;
} Queued;

typedef struct {
    pthread_mutex_t lock; /* guards the link too */
    pthread_cond_t changed;
    Queued *first, **end;
    bool failed, quitting;

    Roster roster;
    pthread_t threads[RUNNER_MAX_THREADS];
    uint32_t thread_count;
} Server;

static void report_fault(Server *server, const Problem *problem) {
    if (!server->failed && !server->quitting)
        link_send(0, WIRE_FAULT, problem, sizeof *problem);
    server->failed = true;
}

static Queued *dequeue(Server *server) {
    Queued *queued = server->first;
    server->first = queued->next;
    server->end = server->first ? server->end : &server->first;
    return queued;
}

static void *work(void *argument) {
    Server *server = argument;
    Match *match = memory_zeroed(1, sizeof *match);
    pthread_mutex_lock(&server->lock);
    while (!server->quitting) {
        if (!server->first) {
            pthread_cond_wait(&server->changed, &server->lock);
            continue;
        }
        Queued *queued = dequeue(server);
        pthread_mutex_unlock(&server->lock);
        WireResult wire = {.number = queued->number};
        Problem problem = {};
        bool played = job_play(&queued->unpacked.job, match, &wire.result, &problem);
        free(queued);
        pthread_mutex_lock(&server->lock);
        if (played)
            link_send(0, WIRE_RESULT, &wire, sizeof wire);
        else
            report_fault(server, &problem);
    }
    pthread_mutex_unlock(&server->lock);
    match_destroy(match);
    free(match);
    return nullptr;
}

static bool start_threads(Server *server, Problem *problem) {
    for (; server->thread_count < server->roster.threads; server->thread_count++) {
        int error = pthread_create(&server->threads[server->thread_count], nullptr, work, server);
        if (error)
            return problem_failed(problem, "cannot start a thread: %s", strerror(error));
    }
    return true;
}

static void enqueue(Server *server, const WireJob *wire) {
    Queued *queued = *server->end = memory_zeroed(1, sizeof *queued);
    server->end = &queued->next;
    queued->number = wire->number;
    roster_unpack(&server->roster, wire, &queued->unpacked);
    pthread_cond_signal(&server->changed);
}

static void obey(Server *server, const Message *message) {
    Problem problem = {};
    server->quitting = message->tag == WIRE_QUIT;
    if (server->quitting || server->failed)
        return;
    if (message->tag == WIRE_JOB)
        enqueue(server, message->bytes);
    else if (!roster_learn(&server->roster, message, &problem) || !start_threads(server, &problem))
        report_fault(server, &problem);
}

static void listen_until_quit(Server *server) {
    double heard_at = clock_seconds();
    while (!server->quitting) {
        Message message;
        pthread_mutex_lock(&server->lock);
        bool heard = link_poll(&message);
        if (heard) {
            obey(server, &message);
            free(message.bytes);
            heard_at = clock_seconds();
        }
        pthread_mutex_unlock(&server->lock);
        if (!heard)
            link_pause(clock_seconds() - heard_at);
    }
}

void serve_jobs() {
    Server server = {
        .lock = PTHREAD_MUTEX_INITIALIZER, .changed = PTHREAD_COND_INITIALIZER, .end = &server.first};
    uint32_t cores = runner_cores();
    link_send(0, WIRE_HELLO, &cores, sizeof cores);
    listen_until_quit(&server);

    /* If the run has failed, matches may still be under way. This stops them. */
    interrupt_raised = true;
    pthread_cond_broadcast(&server.changed);
    while (server.thread_count)
        pthread_join(server.threads[--server.thread_count], nullptr);
    while (server.first)
        free(dequeue(&server));
    roster_destroy(&server.roster);
    link_send(0, WIRE_BYE, "", 0);
}
