#include "harness/stats/likelihood.h"

/* Each side of a link is given this many points more, which keeps the maximum finite and shifts no rating by
   a visible amount. */
static constexpr double TRACE = 1e-6;

/* In log odds. Far from the maximum, a Newton step can be of any length. */
static constexpr double LONGEST_STEP = 30;

enum { MAX_ITERATIONS = 200, MAX_HALVINGS = 30 };

/* The likelihood's slope at a point, and the Cholesky factor of its curvature there. */
typedef struct {
    size_t count;
    Strengths slope;
    double factor[RATINGS_MAX_AGENTS][RATINGS_MAX_AGENTS];
} Expansion;

double strengths_dot(const Strengths *a, const Strengths *b, size_t count) {
    double sum = 0;
    for (size_t i = 0; i < count; i++)
        sum += a->at[i] * b->at[i];
    return sum;
}

static Strengths moved(Strengths from, const Strengths *step, double length) {
    for (size_t i = 0; i < RATINGS_MAX_AGENTS; i++)
        from.at[i] += length * step->at[i];
    return from;
}

static double gap(const Link *link, const Strengths *strengths) {
    return strengths->at[link->a] - strengths->at[link->b];
}

/* The expected scores of a link's two sides. Each is exact even where the other rounds to 1. */
typedef struct {
    double a, b;
} Shares;

static Shares shares(const Link *link, const Strengths *strengths) {
    double lead = gap(link, strengths), odds = exp(-fabs(lead)), greater = 1 / (1 + odds);
    return lead > 0 ? (Shares){greater, odds * greater} : (Shares){odds * greater, greater};
}

static double information(const Link *link, Shares expected) {
    return (link->points_a + link->points_b) * expected.a * expected.b + TRACE * TRACE;
}

/* Minus the log likelihood. */
static double misfit(const Likelihood *likelihood, const Strengths *strengths) {
    double sum = 0;
    for (const Link *link = likelihood->links; link < likelihood->links + likelihood->link_count; link++) {
        double lead = gap(link, strengths), upsets = lead > 0 ? link->points_b : link->points_a;
        sum += (link->points_a + link->points_b + 2 * TRACE) * log1p(exp(-fabs(lead))) +
               (upsets + TRACE) * fabs(lead);
    }
    return sum;
}

static void factorise(Expansion *expansion) {
    for (size_t row = 0; row < expansion->count; row++) {
        double *line = expansion->factor[row], least = 1e-14 * line[row];
        for (size_t column = 0; column <= row; column++) {
            const double *above = expansion->factor[column];
            double rest = line[column];
            for (size_t k = 0; k < column; k++)
                rest -= line[k] * above[k];
            line[column] = column < row ? rest / above[column] : sqrt(fmax(rest, least));
        }
    }
}

static void expand(const Likelihood *likelihood, const Strengths *strengths, Expansion *expansion) {
    *expansion = (Expansion){.count = likelihood->agent_count};
    for (const Link *link = likelihood->links; link < likelihood->links + likelihood->link_count; link++) {
        Shares expected = shares(link, strengths);
        double surplus = (link->points_a + TRACE) * expected.b - (link->points_b + TRACE) * expected.a;
        double weight = information(link, expected);
        expansion->slope.at[link->a] += surplus;
        expansion->slope.at[link->b] -= surplus;
        expansion->factor[link->a][link->a] += weight;
        expansion->factor[link->b][link->b] += weight;
        expansion->factor[link->a][link->b] = expansion->factor[link->b][link->a] = -weight;
    }
    expansion->factor[0][0] = 1e100; /* Only gaps matter, so no step may move the first agent. */
    factorise(expansion);
}

/* The change of strengths that would balance `force`. */
static Strengths solve(const Expansion *expansion, Strengths force) {
    for (size_t row = 0; row < expansion->count; row++) {
        for (size_t k = 0; k < row; k++)
            force.at[row] -= expansion->factor[row][k] * force.at[k];
        force.at[row] /= expansion->factor[row][row];
    }
    for (size_t row = expansion->count; row-- > 0;) {
        force.at[row] /= expansion->factor[row][row];
        for (size_t k = 0; k < row; k++)
            force.at[k] -= expansion->factor[row][k] * force.at[row];
    }
    return force;
}

/* Takes as much of `step` as improves the fit, if any does. */
static bool descend(const Likelihood *likelihood, Strengths *strengths, const Strengths *step) {
    double before = misfit(likelihood, strengths), length = 1;
    for (size_t i = 0; i < likelihood->agent_count; i++)
        length = fmin(length, LONGEST_STEP / fabs(step->at[i]));
    for (int halvings = 0; halvings < MAX_HALVINGS; halvings++) {
        Strengths next = moved(*strengths, step, ldexp(length, -halvings));
        if (misfit(likelihood, &next) < before) {
            *strengths = next;
            return true;
        }
    }
    return false;
}

/* Newton's method, keeping the contrast as it is if one is given. Leaves the expansion at the maximum. */
static void climb(const Likelihood *likelihood, const Strengths *contrast, double tolerance,
                  Strengths *strengths, Expansion *expansion) {
    size_t count = likelihood->agent_count;
    for (int iteration = 0; iteration < MAX_ITERATIONS; iteration++) {
        expand(likelihood, strengths, expansion);
        Strengths step = solve(expansion, expansion->slope);
        if (contrast) {
            Strengths give = solve(expansion, *contrast);
            step = moved(step, &give,
                         -strengths_dot(contrast, &step, count) / strengths_dot(contrast, &give, count));
        }
        if (strengths_dot(&step, &expansion->slope, count) < tolerance ||
            !descend(likelihood, strengths, &step))
            return;
    }
}

Strengths likelihood_maximise(const Likelihood *likelihood) {
    Strengths strengths = {{}};
    Expansion expansion;
    climb(likelihood, nullptr, TRACE * TRACE, &strengths, &expansion);
    return strengths;
}

/* How much log likelihood the interval's end may lose. That is z * z / 2 with plenty of independent games,
   and nearly twice as much where the contrast rests on a few upsets or none, which is where the chi-squared
   law fails. It grows with the dispersion of the links, each counted by its part in the
   contrast's variance. */
static double allowance(const Likelihood *likelihood, const Strengths *best, const Strengths *give) {
    double variance = 0, true_variance = 0;
    for (const Link *link = likelihood->links; link < likelihood->links + likelihood->link_count; link++) {
        double part = information(link, shares(link, best)) * gap(link, give) * gap(link, give);
        variance += part;
        true_variance += part * link->dispersion;
    }
    double dispersion = true_variance / variance, upsets = 1 / true_variance;
    double plenty = NORMAL_95 * NORMAL_95 / 2, none = -log(0.025);
    return dispersion * (plenty + (none - plenty) / (1 + upsets));
}

Strengths likelihood_influence(const Likelihood *likelihood, const Strengths *best,
                               const Strengths *contrast) {
    Expansion expansion;
    expand(likelihood, best, &expansion);
    return solve(&expansion, *contrast);
}

double likelihood_bound(const Likelihood *likelihood, const Strengths *best, const Strengths *contrast,
                        double inflation, double direction) {
    size_t count = likelihood->agent_count;
    Strengths strengths = *best;
    Expansion expansion;
    Strengths give = likelihood_influence(likelihood, best, contrast);
    double least = misfit(likelihood, best), allowed = inflation * allowance(likelihood, best, &give);
    double stride = fmin(1, sqrt(2 * allowed * strengths_dot(contrast, &give, count)));
    /* The loss grows as a square near a finite rating and exponentially from an infinite one, so Newton's
       method on its logarithm suits both. */
    for (int iteration = 0; iteration < MAX_ITERATIONS && fabs(stride) > 1e-5; iteration++) {
        strengths = moved(strengths, &give, direction * stride / strengths_dot(contrast, &give, count));
        double loss = misfit(likelihood, &strengths) - least;
        climb(likelihood, contrast, 1e-4 * fmin(loss, allowed), &strengths, &expansion);
        give = solve(&expansion, *contrast);
        loss = misfit(likelihood, &strengths) - least;
        double rate = -direction * strengths_dot(&expansion.slope, &give, count) /
                      strengths_dot(contrast, &give, count);
        stride = loss > 0 && rate > 0 ? fmin(LONGEST_STEP, log(allowed / loss) * loss / rate) : 1;
    }
    return strengths_dot(contrast, &strengths, count);
}
