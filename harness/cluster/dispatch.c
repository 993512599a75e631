#include "harness/cluster/dispatch.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "games/base/memory.h"
#include "harness/cluster/cluster.h"
#include "harness/cluster/link.h"
#include "harness/output/json.h"

/* Enough for the shortest matches. A long one leaves a thread with the others still queued for its rank. */
enum { JOBS_PER_THREAD = 16 };

static void send_json(int rank, WireTag tag, json_t *json) {
    char *text = json_into_text(json);
    link_send(rank, (int)tag, text, strlen(text));
    free(text);
}

void dispatch_init(Dispatch *dispatch, const Run *run) {
    *dispatch = (Dispatch){.run = run,
                           .threads = cluster_threads(run->chosen_threads),
                           .ranks = memory_zeroed((size_t)cluster_ranks(), sizeof *dispatch->ranks)};
    char *folder = getcwd(nullptr, 0);
    const Game *game = run->arena.game;
    for (int rank = 1; rank < cluster_ranks(); rank++) {
        uint32_t threads = cluster_threads_of(rank, run->chosen_threads);
        dispatch->ranks[rank] = (struct DispatchRank){
            .threads = threads,
            .knows = memory_zeroed(run->contest_count + run->entrant_count, sizeof(bool))};
        send_json(rank, WIRE_PLANNER,
                  json_pack("{sssisOso?sfsi}", "game", game->name, "rules_version", game->rules_version,
                            "details", run->details, "folder", json_string(folder), "timeout",
                            run->arena.timeout, "threads", threads));
    }
    free(folder);
}

void dispatch_destroy(Dispatch *dispatch) {
    for (int rank = 1; dispatch->ranks && rank < cluster_ranks(); rank++)
        free(dispatch->ranks[rank].knows);
    free(dispatch->ranks);
}

bool dispatch_wants(const Dispatch *dispatch, uint64_t waiting) {
    if (dispatch->out < dispatch->threads)
        return waiting > 0;
    return dispatch->out < JOBS_PER_THREAD * dispatch->threads &&
           waiting > dispatch->out + dispatch->run->threads;
}

static int least_busy(const Dispatch *dispatch) {
    const struct DispatchRank *ranks = dispatch->ranks;
    int best = 1;
    for (int rank = 2, count = cluster_ranks(); rank < count; rank++)
        if ((uint64_t)ranks[rank].out * ranks[best].threads < (uint64_t)ranks[best].out * ranks[rank].threads)
            best = rank;
    return best;
}

/* True the first time that it is asked of a rank and an item. */
static bool is_news(const Dispatch *dispatch, int rank, size_t item) {
    bool known = dispatch->ranks[rank].knows[item];
    dispatch->ranks[rank].knows[item] = true;
    return !known;
}

void dispatch_send(Dispatch *dispatch, uint64_t number, const Job *job) {
    int rank = least_busy(dispatch);
    if (is_news(dispatch, rank, (size_t)job->contest))
        send_json(rank, WIRE_CONTEST,
                  json_pack("{sIso}", "id", (json_int_t)job->contest, "options", arena_options(job->arena)));

    WireJob wire = {.number = number, .seed = job->seed, .cut = job->arena->cut, .contest = job->contest};
    size_t weights = 0;
    for (int side = 0; side < 2; side++) {
        const Contender *contender = side ? &job->b : &job->a;
        const Entrant *entrant = contender->entrant;
        wire.entrants[side] = entrant ? entrant->id : -1;
        if (entrant && is_news(dispatch, rank, dispatch->run->contest_count + (size_t)entrant->id))
            send_json(rank, WIRE_ENTRANT,
                      json_pack("{sIssss}", "id", (json_int_t)entrant->id, "name", entrant->name,
                                "definition", entrant->definition));
        if (entrant && contender->proposal) {
            wire.weight_counts[side] = entrant->agent->feature_count;
            memcpy(wire.weights + weights, contender->proposal->weights,
                   wire.weight_counts[side] * sizeof(float));
            weights += wire.weight_counts[side];
        }
    }
    link_send(rank, WIRE_JOB, &wire, offsetof(WireJob, weights) + weights * sizeof(float));
    dispatch->ranks[rank].out++;
    dispatch->out++;
}

Dispatched dispatch_collect(Dispatch *dispatch, WireResult *result, Problem *problem) {
    Message message;
    if (!link_poll(&message))
        return DISPATCH_NOTHING;
    if (message.tag == WIRE_RESULT) {
        *result = *(const WireResult *)message.bytes;
        dispatch->ranks[message.rank].out--;
        dispatch->out--;
    } else {
        problem_failed(problem, "rank %d: %s", message.rank, ((const Problem *)message.bytes)->message);
    }
    free(message.bytes);
    return message.tag == WIRE_RESULT ? DISPATCH_RESULT : DISPATCH_FAULT;
}
