#include "harness/chart/scale.h"

#include <math.h>
#include <stdio.h>

/* Far enough inside a double's range that no width or step overflows. */
static constexpr double LARGEST = 1e100;

Scale scale_start(ChartMeasure measure) {
    Scale scale = {.low = INFINITY, .high = -INFINITY, .percent = measure.percent};
    scale_cover_interval(&scale, measure.has_reference ? measure.reference : NAN, measure.low, measure.high);
    return scale;
}

void scale_cover(Scale *scale, double value) {
    if (fabs(value) < LARGEST) {
        scale->low = fmin(scale->low, value);
        scale->high = fmax(scale->high, value);
    }
}

void scale_cover_interval(Scale *scale, double value, double low, double high) {
    scale_cover(scale, value);
    if (low < high) {
        scale_cover(scale, low);
        scale_cover(scale, high);
    }
}

void scale_finish(Scale *scale, int steps) {
    if (scale->low > scale->high) {
        scale->low = 0;
        scale->high = 1;
    }
    double size = fmax(fabs(scale->low), fabs(scale->high));
    if (scale->high - scale->low < fmax(size * 1e-5, 1 / LARGEST)) {
        double margin = size > 1 / LARGEST ? size / 10 : 1;
        bool share = scale->percent && scale->low >= 0 && scale->high <= 1;
        scale->low = fmax(scale->low - margin, share ? 0 : -INFINITY);
        scale->high = fmin(scale->high + margin, share ? 1 : INFINITY);
    }
    double even = (scale->high - scale->low) / steps, power = pow(10, floor(log10(even))),
           lead = even / power;
    bool quarters = scale->percent && power > 0.05;
    scale->step = power * (lead < 1.4 ? 1 : lead < 3.2 ? (quarters ? 2.5 : 2) : lead < 7 ? 5 : 10);
}

void scale_round(Scale *scale) {
    scale->low = floor(scale->low / scale->step + 1e-9) * scale->step;
    scale->high = ceil(scale->high / scale->step - 1e-9) * scale->step;
}

double scale_clamp(Scale scale, double value) {
    return fmax(scale.low, fmin(scale.high, value));
}

Numeral scale_tick(Scale scale, double value) {
    double size = fmax(fabs(scale.low), fabs(scale.high));
    Numeral numeral;
    value += 0.0; /* no negative zero */
    if (scale.percent)
        snprintf(numeral.text, sizeof numeral.text, "%.7g%%", 100 * value);
    else if (value != 0 && size >= 1e4 && size < 1e10 && scale.step >= 100)
        snprintf(numeral.text, sizeof numeral.text, "%.7g%c", value / (size < 1e6 ? 1e3 : 1e6),
                 size < 1e6 ? 'k' : 'M');
    else
        snprintf(numeral.text, sizeof numeral.text, "%.7g", value);
    return numeral;
}

Numeral scale_figure(Scale scale, double value) {
    Numeral numeral;
    int decimals = (int)fmax(0, 2 - floor(log10(scale.high - scale.low)));
    if (!isfinite(value))
        snprintf(numeral.text, sizeof numeral.text, "%s", isnan(value) ? "n/a" : value > 0 ? "∞" : "-∞");
    else if (scale.percent && value > 0 && value < 0.0005)
        snprintf(numeral.text, sizeof numeral.text, "<0.1%%");
    else if (scale.percent && value < 1 && value >= 0.9995)
        snprintf(numeral.text, sizeof numeral.text, ">99.9%%");
    else if (scale.percent)
        snprintf(numeral.text, sizeof numeral.text, "%.1f%%", 100 * value);
    else if (fabs(value) >= 1e9 || decimals > 6)
        snprintf(numeral.text, sizeof numeral.text, "%.6g", value);
    else
        snprintf(numeral.text, sizeof numeral.text, "%.*f", decimals,
                 fabs(value) * pow(10, decimals) <= 0.5 ? 0 : value);
    return numeral;
}
