#include "harness/stats/mean.h"

#include <assert.h>

void mean_add(Mean *mean, double figure) {
    assert(isfinite(figure));
    double count = (double)++mean->count, shift = (figure - mean->value) / count;
    double square = shift * shift * count * (count - 1);
    mean->value += shift;
    mean->cubes += shift * (square * (count - 2) - 3 * mean->squares);
    mean->squares += square;
}

/* Student's t for a 95% interval: exact for 1 and 2 degrees of freedom, then a series that is good
   to 0.2%. */
static double student_95(double freedom) {
    if (freedom < 3)
        return freedom < 2 ? 12.7062 : 4.3027;
    return NORMAL_95 + (2.3723 + (2.8225 + (2.5558 + 1.5895 / freedom) / freedom) / freedom) / freedom;
}

static double standard_error(const Mean *mean) {
    double count = (double)mean->count;
    return sqrt(mean->squares / (count * (count - 1)));
}

/* How many standard errors the interval reaches towards a tail of this skewness: Student's t, and the first
   Cornish-Fisher term. Few figures seldom show their tail, so the skewness is raised by its own error. */
static double reach(double count, double skewness) {
    double t = student_95(count - 1), tail = fmax(0, skewness + sqrt(6 / count));
    return t + tail * (2 * t * t + 1) / (6 * sqrt(count));
}

Estimate mean_estimate(const Mean *mean) {
    if (mean->count < 2)
        return (Estimate){.value = mean->value, .low = -INFINITY, .high = INFINITY};
    double count = (double)mean->count, error = standard_error(mean);
    double skewness = error > 0 ? mean->cubes / mean->squares / sqrt(mean->squares / count) : 0;
    return (Estimate){.value = mean->value,
                      .low = mean->value - error * reach(count, -skewness),
                      .high = mean->value + error * reach(count, skewness)};
}

/* Rounding leaves a trace of spread among equal differences such as 1.3 - 1.2 and 90.3 - 90.2. */
static bool are_all_equal(const Mean *differences) {
    return sqrt(differences->squares / (double)differences->count) <= 1e-9 * fabs(differences->value);
}

Estimate mean_lead(const Mean *differences) {
    Estimate lead = mean_estimate(differences);
    if (differences->count < 2 || !are_all_equal(differences))
        return lead;
    /* With no spread to measure, all that is known is that so many had the same sign. That clears 0 from the
       fourth on. */
    double doubt = fabs(lead.value) * NORMAL_95 * NORMAL_95 / (double)differences->count;
    return (Estimate){.value = lead.value, .low = lead.value - doubt, .high = lead.value + doubt};
}

double mean_superiority(const Mean *differences) {
    if (differences->count == 0 || differences->value == 0)
        return 0.5;
    if (are_all_equal(differences))
        return normal_below(copysign(sqrt((double)differences->count), differences->value));
    Estimate lead = mean_lead(differences);
    double doubt = lead.value > 0 ? lead.value - lead.low : lead.high - lead.value;
    return normal_below(NORMAL_95 * lead.value / doubt);
}
