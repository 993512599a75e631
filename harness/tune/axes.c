#include "harness/tune/axes.h"

#include <float.h>
#include <math.h>
#include <string.h>

#include "games/base/bounds.h"

/* How far a weight with no range may go either way, in natural weights and in its own size. */
static constexpr double REACH_NATURAL = 2;
static constexpr double REACH_OWN = 1.5;

enum { STEPS_ACROSS_BITS = 14, SHOWN_DIGITS = 4 };

/* A power of two, so that every multiple of it within the range is exactly a float. */
static double unit_of(double low, double high) {
    int across = ilogb(high - low) - STEPS_ACROSS_BITS, exact = ilogb(fmax(-low, high)) + 1 - FLT_MANT_DIG;
    return fmax(ldexp(1, across > exact ? across : exact), FLT_MIN);
}

static Axis tuned_axis(uint32_t feature, const Term *term, const Spread *spread) {
    double reach = fmax(REACH_NATURAL * spread->natural_weight, REACH_OWN * fabs(term->weight));
    double low = term->ranged ? term->low : fmax(term->weight - reach, -AGENT_MAX_NUMBER);
    double high = term->ranged ? term->high : fmin(term->weight + reach, AGENT_MAX_NUMBER);
    return (Axis){feature, term, low, high, unit_of(low, high), spread->spread};
}

static bool is_tuned(const Term *term, const Spread *spread, bool all_features) {
    if (term->fixed || (term->ranged && term->low == term->high))
        return false;
    return term->ranged || term->weight != 0 || ((term->weighted || all_features) && spread->spread > 0);
}

void axes_choose(Axes *axes, const Agent *agent, const Spread *spreads, bool all_features) {
    axes->count = 0;
    axes->is_anchored = false;
    for (uint32_t i = 0; i < agent->feature_count; i++)
        if (is_tuned(&agent->features[i], &spreads[i], all_features))
            axes->items[axes->count++] = tuned_axis(i, &agent->features[i], &spreads[i]);
    axes->tuned_count = axes->count;
    for (uint32_t i = 0; i < agent->feature_count; i++) {
        const Term *term = &agent->features[i];
        if (term->weighted && !is_tuned(term, &spreads[i], all_features)) {
            axes->items[axes->count++] =
                (Axis){i, term, term->weight, term->weight, term->weight, spreads[i].spread};
            axes->is_anchored |= term->weight != 0;
        }
    }
}

bool axes_choose_external(Axes *axes, const Agent *agent, Problem *problem) {
    Spread spreads[AGENT_MAX_FEATURES];
    for (uint32_t i = 0; i < agent->feature_count; i++) {
        const Term *term = &agent->features[i];
        if (term->weight == 0 && !term->ranged && !term->fixed)
            return problem_input(
                problem,
                "the weight '%s' is 0, which says nothing of its scale; give it a range, as in "
                "'%s = 0 tune -10..10', or mark it 'fixed'",
                term->name, term->name);
        spreads[i] = (Spread){NAN, AXES_EXTERNAL_REACH * fabs(term->weight) / REACH_NATURAL};
    }
    axes_choose(axes, agent, spreads, false);
    axes->is_anchored = true;
    return true;
}

double axes_coordinate(const Axis *axis, double weight) {
    return 2 * (weight - axis->low) / (axis->high - axis->low) - 1;
}

static double weight_at(const Axis *axis, double coordinate) {
    return axis->low + (coordinate + 1) / 2 * (axis->high - axis->low);
}

void axes_propose(const Axes *axes, const double *point, Proposal *proposal) {
    memset(proposal->weights, 0, sizeof proposal->weights);
    proposal->step_count = axes->count;
    for (uint32_t i = 0; i < axes->count; i++) {
        const Axis *axis = &axes->items[i];
        double steps = 1;
        if (i < axes->tuned_count) {
            steps = rint(weight_at(axis, point[i]) / axis->unit);
            steps += (steps * axis->unit < axis->low) - (steps * axis->unit > axis->high);
        }
        proposal->steps[i] = (int32_t)steps;
        proposal->weights[axis->feature] = (float)(steps * axis->unit);
    }
}

/* Scaling every weight changes no choice, so the scale is free to be the one that the user knows: that at
   which the weights sway the score as much as they did at the start, as far as the user's own ranges
   allow. */
static double scale_of(const Axes *axes, const double *weights) {
    double before = 0, after = 0, smallest = 0, largest = INFINITY;
    for (uint32_t i = 0; i < axes->tuned_count; i++) {
        const Axis *axis = &axes->items[i];
        before += pow(axis->term->weight * axis->spread, 2);
        after += pow(weights[i] * axis->spread, 2);
        if (weights[i] == 0)
            continue;
        double low = axis->term->ranged ? axis->low : -AGENT_MAX_NUMBER,
               high = axis->term->ranged ? axis->high : AGENT_MAX_NUMBER;
        smallest = fmax(smallest, fmin(low / weights[i], high / weights[i]));
        largest = fmin(largest, fmax(low / weights[i], high / weights[i]));
    }
    return axes->is_anchored || before == 0 || after == 0 ? 1
                                                          : clamp(sqrt(before / after), smallest, largest);
}

/* Keeps enough digits to tell a thousand places in the range apart. */
static double rounded(const Axis *axis, double weight) {
    if (weight == 0)
        return 0;
    double power = pow(10, SHOWN_DIGITS - 1 - floor(log10(fmin(fabs(weight), axis->high - axis->low))));
    return (float)(round(weight * power) / power);
}

void axes_present(const Axes *axes, const double *point, double *weights) {
    for (uint32_t i = 0; i < axes->tuned_count; i++) {
        double weight = weight_at(&axes->items[i], point[i]), start = axes->items[i].term->weight;
        weights[i] = fabs(weight - start) < axes->items[i].unit ? start : weight;
    }
    double scale = scale_of(axes, weights);
    for (uint32_t i = 0; i < axes->tuned_count; i++) {
        const Axis *axis = &axes->items[i];
        weights[i] *= scale;
        if (weights[i] != axis->term->weight)
            weights[i] = rounded(axis, weights[i]);
        if (axis->term->ranged)
            weights[i] = clamp(weights[i], axis->low, axis->high);
    }
}
