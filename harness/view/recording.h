/* A stored match, rebuilt from the database: all that it takes to play it again. */
#ifndef KUMITE_RECORDING_H
#define KUMITE_RECORDING_H

#include "harness/view/cast.h"

typedef struct {
    int64_t run, number;
    Arena arena;
    uint64_t seed, hash;
    Cast cast;

    json_t *moves; /* those of the people, in order: site, deed, site, deed... */
    json_t *looks; /* their camera's moves, in order: tick, x, y, tick, x, y... */
} Recording;

/* `reference` is RUN:N. It fails, and says why, for a match that this build cannot play. Start from all
   zeros, and destroy it either way. */
bool recording_load(Recording *recording, const char *database_path, const char *reference, Problem *problem);

void recording_destroy(Recording *recording);

#endif
