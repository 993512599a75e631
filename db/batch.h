/* The rows that come with matches. They wait in memory, so that one short transaction can store many. */
#ifndef KUMITE_BATCH_H
#define KUMITE_BATCH_H

#include "db/database.h"

typedef struct {
    int64_t match, contest;
    uint64_t seed;
    uint32_t seating;
    double share;
    int64_t ticks;      /* -1 if the game gave none */
    const char *ending; /* "" if it gave none */
    bool lacks_hash;
    uint64_t hash;
} MatchRow;

typedef struct {
    int64_t match;
    int32_t seat, rank;
    int64_t agent;
    double outcome; /* NaN if there is none */
    double score;
    uint64_t decisions, candidates;
} SeatRow;

/* A contest's, in place of any that are stored. */
typedef struct {
    int64_t contest, games, wins, draws, losses;
    double score;          /* NaN if there is no opponent, and so no wins, draws or losses either */
    double mean_a, mean_b; /* NaN if there is none */
} TotalRow;

/* Start from all zeros. Setting `size` to 0 empties it. */
typedef struct {
    char *bytes;
    size_t size, room;
} Batch;

void batch_add_match(Batch *batch, const MatchRow *row);
void batch_add_seat(Batch *batch, const SeatRow *row);
void batch_add_totals(Batch *batch, const TotalRow *row);
void batch_add_proposal(Batch *batch, int64_t proposal, uint64_t hash, const int32_t *steps, uint32_t count);

/* One that is already stored is left as it is, since a resumed run comes by it again. */
void batch_add_checkpoint(Batch *batch, uint64_t games, const char *weights_json);

void batch_add_inputs(Batch *batch, int64_t match, const char *inputs_json);

/* The caller holds a transaction. */
bool batch_store(const Batch *batch, Database *database, int64_t run, Problem *problem);

void batch_destroy(Batch *batch);

#endif
