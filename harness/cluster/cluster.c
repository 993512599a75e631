#include "harness/cluster/cluster.h"

#include <stdlib.h>

#include "games/base/memory.h"
#include "harness/cluster/link.h"
#include "harness/cluster/serve.h"
#include "harness/cluster/wire.h"
#include "harness/run/interrupt.h"

static Place place = {.ranks = 1};
static uint32_t *cores; /* by rank */

bool cluster_join(bool *has_served, Problem *problem) {
    if (!link_open(&place, problem))
        return false;
    *has_served = place.rank > 0;
    if (*has_served) {
        serve_jobs();
        link_close();
        return true;
    }
    cores = memory_zeroed((size_t)place.ranks, sizeof *cores);
    for (int greeted = 1; greeted < place.ranks; greeted++) {
        Message hello;
        if (!link_await(&hello, problem))
            return false;
        cores[hello.rank] = *(const uint32_t *)hello.bytes;
        free(hello.bytes);
    }
    return true;
}

/* After an interruption mpirun is ending every rank, and some may be gone already. */
void cluster_leave() {
    free(cores);
    Problem problem;
    if (place.ranks == 1 || !interrupt_check(&problem))
        return;
    for (int rank = 1; rank < place.ranks; rank++)
        link_send(rank, WIRE_QUIT, "", 0);
    for (int gone = 1; gone < place.ranks;) {
        Message message;
        if (!link_await(&message, &problem))
            return;
        gone += message.tag == WIRE_BYE;
        free(message.bytes);
    }
    link_close();
}

int cluster_ranks() {
    return place.ranks;
}

uint32_t cluster_threads_of(int rank, uint32_t chosen) {
    return chosen ? chosen : cores[rank];
}

uint32_t cluster_threads(uint32_t chosen) {
    uint32_t threads = 0;
    for (int rank = 1; rank < place.ranks; rank++)
        threads += cluster_threads_of(rank, chosen);
    return threads;
}
