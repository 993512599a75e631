#include "harness/stats/sprt.h"

#include <assert.h>
#include <stddef.h>

/* Stands in for a count of 0, so that no result is impossible and every hypothesis has a likelihood. */
static constexpr double TRACE = 0.001;

enum { MAX_ITERATIONS = 200 };

typedef struct {
    size_t count;
    double score[TALLY_STEPS + 1], samples[TALLY_STEPS + 1];
} Histogram;

static Histogram histogram_of(const Tally *tally) {
    Histogram histogram = {};
    for (int bin = 0; bin <= TALLY_STEPS; bin++) {
        double samples = (double)tally->bins[bin].samples;
        if (samples == 0 && bin % (TALLY_STEPS / 4) != 0)
            continue;
        histogram.score[histogram.count] =
            samples > 0 ? tally->bins[bin].total / samples : (double)bin / TALLY_STEPS;
        histogram.samples[histogram.count++] = samples > 0 ? samples : TRACE;
    }
    return histogram;
}

/* The likeliest distribution with a given mean has shares in proportion to samples / (1 + tilt * (score -
   mean)). This finds the tilt by Newton's method, kept within a bracket that closes in on the root. */
static double solve_tilt(const Histogram *histogram, double mean) {
    double low = -1 / (1 - mean), high = 1 / mean, tilt = 0;
    for (int iteration = 0; iteration < MAX_ITERATIONS; iteration++) {
        double slope = 0, curvature = 0;
        for (size_t i = 0; i < histogram->count; i++) {
            double distance = histogram->score[i] - mean, term = distance / (1 + tilt * distance);
            slope += histogram->samples[i] * term;
            curvature += histogram->samples[i] * term * term;
        }
        if (slope * slope < 1e-18 * curvature)
            break;
        *(slope > 0 ? &low : &high) = tilt;
        double next = tilt + slope / curvature;
        if (next <= low || next >= high)
            next = (low + high) / 2;
        if (high - low < 1e-14 * fabs(next))
            break;
        tilt = next;
    }
    return tilt;
}

/* How much log likelihood is lost by insisting on `elo`. */
static double misfit(const Histogram *histogram, double elo) {
    assert(fabs(elo) <= SPRT_MAX_ELO);
    double mean = score_of_elo(elo), tilt = solve_tilt(histogram, mean), sum = 0;
    for (size_t i = 0; i < histogram->count; i++)
        sum += histogram->samples[i] * log1p(tilt * (histogram->score[i] - mean));
    return sum;
}

double sprt_llr(const Tally *tally, double elo0, double elo1) {
    Histogram histogram = histogram_of(tally);
    return misfit(&histogram, elo0) - misfit(&histogram, elo1);
}

SprtVerdict sprt_verdict(double llr) {
    if (llr >= SPRT_BOUND)
        return SPRT_H1;
    return llr <= -SPRT_BOUND ? SPRT_H0 : SPRT_INCONCLUSIVE;
}

const char *sprt_verdict_name(SprtVerdict verdict) {
    static const char *const names[] = {
        [SPRT_INCONCLUSIVE] = "inconclusive", [SPRT_H0] = "h0", [SPRT_H1] = "h1"};
    return names[verdict];
}
