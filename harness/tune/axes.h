/* The weights that a tuning varies, their ranges, and the way between them and a tuner's points. */
#ifndef KUMITE_AXES_H
#define KUMITE_AXES_H

#include "harness/run/job.h"
#include "harness/tune/spread.h"
#include "harness/tune/tuner.h"

/* How far an external game's weight with no range may go either way, in its own size. */
enum { AXES_EXTERNAL_REACH = 3 };

typedef struct {
    uint32_t feature;
    const Term *term;
    double low, high;
    double unit;   /* proposals are whole multiples of it */
    double spread; /* NaN in an external game */
} Axis;

/* The tuned weights come first. After them, as axes of no width, come those that are held. */
typedef struct {
    Axis items[AGENT_MAX_FEATURES];
    uint32_t tuned_count, count;
    bool is_anchored; /* the scale of the tuned weights matters, as when one that is held is not 0 */
} Axes;

/* Tunes every weight that is not `fixed`, and with `all_features` every other feature that tells moves
   apart. */
void axes_choose(Axes *axes, const Agent *agent, const Spread *spreads, bool all_features);

/* The same for an external game, whose numbers may mean anything: a range comes from the weight alone, and
   the result is never rescaled. */
bool axes_choose_external(Axes *axes, const Agent *agent, Problem *problem);

/* Where a weight lies on its axis: -1 at `low`, and 1 at `high`. */
double axes_coordinate(const Axis *axis, double weight);

/* The agent that a tuner's point stands for. */
void axes_propose(const Axes *axes, const double *point, Proposal *proposal);

/* The tuned weights at a point, for people: at the start's scale, and rounded. */
void axes_present(const Axes *axes, const double *point, double *weights);

#endif
