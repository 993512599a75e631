/* Every tuning method, behind one ask/tell interface. A tuner knows nothing of games: it asks for samples,
   is told their scores, and recommends a point. A point's coordinates are the tuned weights, each scaled so
   that its range is [-1, 1]. What a tuner does depends only on its setup and on the sequence of calls. */
#ifndef KUMITE_TUNER_H
#define KUMITE_TUNER_H

#include <stddef.h>
#include <stdint.h>

#include "games/base/names.h"

enum { TUNER_MAX_WEIGHTS = 256, TUNER_DEFAULT_AHEAD = 32, TUNER_MAX_AHEAD = 4096 };

typedef enum {
    TUNER_SELF_PLAY, /* be strong: every sample has a rival */
    TUNER_OPPONENT,  /* beat a fixed opponent or pool: a sample may have a rival all the same */
    TUNER_SOLO,      /* raise the mean of an unbounded score: no sample has a rival */
} TunerObjective;

typedef struct {
    uint32_t method; /* an index into tuner_methods(); 0 is the default */
    TunerObjective objective;
    uint32_t weight_count;     /* 1 to TUNER_MAX_WEIGHTS */
    uint32_t games_per_sample; /* 1 or more */
    uint32_t ahead;            /* sample n may be asked once those before n - ahead are told */
    uint64_t samples;          /* how many will be asked in all */
    uint64_t seed;
    double start[TUNER_MAX_WEIGHTS]; /* within [-1, 1] */
    double zero[TUNER_MAX_WEIGHTS];  /* where each weight is 0, which may be outside its range */
    double c_end, r_end; /* plain SPSA's last perturbation and rate, or 0 for fishtest's defaults */
} TunerSetup;

/* One seed's games. */
typedef struct {
    /* Derive the games' seed from this, and from nothing else that varies. It is the sample's own number, or
       that of a recent sample which should meet the same luck. */
    uint64_t seed_number;
    uint64_t turn;  /* pick from a pool of opponents by this */
    bool has_rival; /* `point` plays `rival`; otherwise it plays the fixed opponent, or alone */
    double point[TUNER_MAX_WEIGHTS], rival[TUNER_MAX_WEIGHTS];
} TunerSample;

typedef struct Tuner Tuner;

/* The methods' names, for names_require() and names_at(). */
Names tuner_methods();

/* Release with free(). */
Tuner *tuner_create(const TunerSetup *setup);

/* The next sample. Samples are numbered from 0. */
void tuner_ask(Tuner *tuner, TunerSample *sample);

/* The mean score of `point` in the oldest sample not yet told: 0 to 1, or any finite number if solo. */
void tuner_tell(Tuner *tuner, double score);

/* Revises setup.samples, where the budget is not counted in samples. */
void tuner_expect(Tuner *tuner, uint64_t samples);

uint64_t tuner_asked(const Tuner *tuner);
uint64_t tuner_told(const Tuner *tuner);

/* The best estimate so far: the start, until something has been learned. */
void tuner_recommend(const Tuner *tuner, double *point);

#endif
