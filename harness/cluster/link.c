#include "harness/cluster/link.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "games/base/memory.h"
#include "harness/run/clock.h"
#include "harness/run/interrupt.h"

/* Starting MPI takes a quarter of a second, so it is done only where mpirun has started other ranks. */
static bool is_launched() {
    const char *ranks = getenv("OMPI_COMM_WORLD_SIZE");
    return ranks && strcmp(ranks, "1") != 0;
}

void link_pause(double idle_seconds) {
    usleep((useconds_t)(1e6 * fmin(0.005, 0.0002 + idle_seconds / 16)));
}

bool link_await(Message *message, Problem *problem) {
    for (double started = clock_seconds(); !link_poll(message);) {
        if (!interrupt_check(problem))
            return false;
        link_pause(clock_seconds() - started);
    }
    return true;
}

#ifdef KUMITE_MPI

/* MPI's own error handler ends every rank if a call fails, and the run can then be resumed. */
#include <mpi.h>

/* A message on its way, whose bytes MPI may still be reading. */
typedef struct Parcel {
    struct Parcel *next;
    MPI_Request request;
    char bytes[];
} Parcel;

static Parcel *oldest, **end = &oldest;

bool link_open(Place *place, Problem *problem) {
    *place = (Place){.ranks = 1};
    if (!is_launched())
        return true;
    int provided = 0;
    MPI_Init_thread(nullptr, nullptr, MPI_THREAD_SERIALIZED, &provided);
    MPI_Comm_rank(MPI_COMM_WORLD, &place->rank);
    MPI_Comm_size(MPI_COMM_WORLD, &place->ranks);
    return provided >= MPI_THREAD_SERIALIZED ||
           problem_failed(problem, "this MPI library does not allow threads");
}

static void release_delivered() {
    for (int delivered = 0;
         oldest && MPI_Test(&oldest->request, &delivered, MPI_STATUS_IGNORE) == MPI_SUCCESS && delivered;) {
        Parcel *parcel = oldest;
        oldest = parcel->next;
        end = oldest ? end : &oldest;
        free(parcel);
    }
}

void link_send(int rank, int tag, const void *bytes, size_t size) {
    Parcel *parcel = *end = memory_zeroed(1, sizeof *parcel + size);
    end = &parcel->next;
    MPI_Isend(memcpy(parcel->bytes, bytes, size), (int)size, MPI_BYTE, rank, tag, MPI_COMM_WORLD,
              &parcel->request);
    release_delivered();
} // NOLINT(clang-analyzer-optin.mpi.MPI-Checker): MPI_Test completes the request, in a later call

bool link_poll(Message *message) {
    release_delivered();
    int arrived = 0, size = 0;
    MPI_Status status;
    /* A probe that finds nothing fetches what is on the wire, so the next may find it. */
    for (int tries = 0; tries < 2 && !arrived; tries++)
        MPI_Iprobe(MPI_ANY_SOURCE, MPI_ANY_TAG, MPI_COMM_WORLD, &arrived, &status);
    if (!arrived)
        return false;
    MPI_Get_count(&status, MPI_BYTE, &size);
    *message = (Message){status.MPI_SOURCE, status.MPI_TAG, memory_zeroed((size_t)size + 1, 1), (size_t)size};
    MPI_Recv(message->bytes, size, MPI_BYTE, message->rank, message->tag, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
    return true;
}

void link_close() {
    while (oldest)
        release_delivered();
    MPI_Finalize();
}

#else

/* Each rank would otherwise play the whole run by itself. With that refused, there is nobody to talk to. */
bool link_open(Place *place, Problem *problem) {
    *place = (Place){.ranks = 1};
    return !is_launched() ||
           problem_input(problem, "this kumite was built without MPI; 'make deps mpi' builds one with it");
}

void link_send(int, int, const void *, size_t) {
    abort();
}

bool link_poll(Message *) {
    abort();
}

void link_close() {
    abort();
}

#endif
