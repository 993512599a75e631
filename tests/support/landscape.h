/* Made-up games whose best weights are known, for measuring tuners. docs/tuners.md lists them. */
#ifndef KUMITE_TESTS_LANDSCAPE_H
#define KUMITE_TESTS_LANDSCAPE_H

#include "games/random.h"
#include "harness/tune/tuner.h"

enum { LANDSCAPE_MAX_WEIGHTS = 64 };

/* landscape_shapes() lists three sets of this size: basic, awkward and held-out. The default tuner was
   developed on the first two. A change that is made to suit the third calls for a new one. */
enum { LANDSCAPE_SET_SIZE = 6 };

typedef struct {
    size_t shape, count;
    double start[LANDSCAPE_MAX_WEIGHTS], best[LANDSCAPE_MAX_WEIGHTS];
    double steepness[LANDSCAPE_MAX_WEIGHTS];
    double rotation[LANDSCAPE_MAX_WEIGHTS][LANDSCAPE_MAX_WEIGHTS];
    double scale;         /* Elo for each unit of the shape */
    double opponent_loss; /* the fixed opponent's: the start's, unless the caller changes it */
    Random luck;
} Landscape;

Names landscape_shapes();

void landscape_init(Landscape *landscape, size_t shape, size_t count, uint64_t seed);

/* How many Elo weaker `point` is than the best. */
double landscape_loss(const Landscape *landscape, const double *point);

/* The mean score of `point` in `games` games against `rival`, or the fixed opponent if that is nullptr. */
double landscape_play(Landscape *landscape, const double *point, const double *rival, uint32_t games);

/* Runs a tuner as far ahead as it allows, and returns its recommendation's loss. `setup` needs no weights. A
   solo score is exponential, and its mean is in proportion to the odds of winning. */
double landscape_tune(Landscape *landscape, TunerSetup setup);

#endif
