/* Near any one score, the log odds are close to a straight line along the dial. So a line is fitted to the
   probes, each trusted less the further it is from the target, and the next probe goes where the line meets
   the target. A probe is as large as all that is known there already: wrong guesses cost little, and nearly
   all the games are played where they tell the most. */
#include "harness/calibrate/dial.h"

#include <stdlib.h>

#include "games/base/memory.h"

enum { LEAST_GAMES = 32, REFITS = 6 };

/* The tolerance, in standard errors of the search and of the check. */
static constexpr double SEARCH_ERRORS = 3;
static constexpr double CHECK_ERRORS = 2.5;

/* A result this many standard errors from the target is not luck. */
static constexpr double SURE = 3;

/* Scores near 0 or 1 vary less, but it takes more games than that suggests to see their rare side. */
static constexpr double LEAST_SPREAD = 0.1;

/* A line through weighted probes. */
typedef struct {
    double position, logit, worth; /* their means */
    double slope;
    double weight;   /* their total */
    double leverage; /* the weighted sum of their squared distances from `position` */
} Fit;

/* Where no probe stands, an end is that of the dial, with no variance and the goal's log odds. */
typedef struct {
    Probe strong, weak;
} Bracket;

static double logit_of(double score) {
    return log(score / (1 - score));
}

static double score_of(double logit) {
    return 1 / (1 + exp(-logit));
}

void dial_add(Dial *dial, double position, const Tally *results) {
    /* Half a game each way keeps the odds of a clean sweep finite. */
    double flips = tally_effective_games(results),
           score = (tally_score(results).value * flips + 0.5) / (flips + 1);
    dial->probes = memory_resize(dial->probes, dial->count + 1, sizeof(Probe));
    dial->probes[dial->count++] = (Probe){.position = position,
                                          .logit = logit_of(score),
                                          .variance = 1 / ((flips + 1) * score * (1 - score)),
                                          .worth = flips / (double)results->games};
}

/* The weakest position that is surely too strong, and the next that is surely too weak. */
static Bracket bracket_of(const Dial *dial, double goal) {
    Bracket bracket = {.strong = {.position = 0, .logit = goal}, .weak = {.position = 1, .logit = goal}};
    const Probe *end = dial->probes + dial->count;
    for (const Probe *probe = dial->probes; probe != end; probe++)
        if (probe->logit - SURE * sqrt(probe->variance) > goal && probe->position >= bracket.strong.position)
            bracket.strong = *probe;
    for (const Probe *probe = dial->probes; probe != end; probe++)
        if (probe->logit + SURE * sqrt(probe->variance) < goal &&
            probe->position >= bracket.strong.position && probe->position <= bracket.weak.position)
            bracket.weak = *probe;
    return bracket;
}

/* The line through its ends. Starting from that keeps probes far out on a plateau from flattening the fit. */
static Fit first_fit(Bracket bracket) {
    double width = bracket.weak.position - bracket.strong.position;
    return (Fit){.position = bracket.strong.position,
                 .logit = bracket.strong.logit,
                 .slope = width > 0 ? (bracket.weak.logit - bracket.strong.logit) / width : 0};
}

static double fit_at(const Fit *fit, double position) {
    return fit->logit + fit->slope * (position - fit->position);
}

/* At a distance of d in log odds, the line is taken to be out by about d squared. A probe is far from
  `position` if the last fit says so, or if its own result does. */
static double weight_of(const Probe *probe, const Fit *last, double position) {
    double distance = fmax(fabs(last->slope * (probe->position - position)),
                           fabs(probe->logit - fit_at(last, position)) - 2 * sqrt(probe->variance));
    return 1 / (probe->variance + pow(distance, 4));
}

static Fit refit(const Dial *dial, const Fit *last, double position) {
    Fit fit = {};
    double covariance = 0;
    for (const Probe *probe = dial->probes; probe != dial->probes + dial->count; probe++) {
        double weight = weight_of(probe, last, position), shift = probe->position - fit.position;
        fit.weight += weight;
        fit.position += shift * weight / fit.weight;
        fit.logit += (probe->logit - fit.logit) * weight / fit.weight;
        fit.worth += (probe->worth - fit.worth) * weight / fit.weight;
        fit.leverage += weight * shift * (probe->position - fit.position);
        covariance += weight * shift * (probe->logit - fit.logit);
    }
    fit.slope = covariance / fit.leverage;
    return fit;
}

/* Where the fit meets the goal. If that is somewhere already ruled out, it halves the bracket instead. */
static double next_position(const Fit *fit, Bracket bracket, double goal) {
    double position = fit->position + (goal - fit->logit) / fmin(fit->slope, -1e-9);
    if ((bracket.strong.variance > 0 && position <= bracket.strong.position) ||
        (bracket.weak.variance > 0 && position >= bracket.weak.position))
        return (bracket.strong.position + bracket.weak.position) / 2;
    return fmin(fmax(position, 0), 1);
}

static double round_to_three_digits(double number) {
    double scale = number > 1e-9 ? pow(10, 2 - floor(log10(number))) : 1;
    return round(number * scale) / scale;
}

/* Weighs what is known of the score at a position against what is wanted, both as numbers of coin flips. */
static Aim aim_from(const Fit *fit, double position, double target, double tolerance) {
    double error = sqrt(1 / fit->weight + pow(position - fit->position, 2) / fit->leverage);
    double logit = fit_at(fit, position), score = score_of(logit);
    double known = 1 / (error * error * fmax(score * (1 - score), target * (1 - target)));
    double unit = fmax(target * (1 - target), LEAST_SPREAD) / (tolerance * tolerance);
    double wanted = SEARCH_ERRORS * SEARCH_ERRORS * unit;

    Aim aim = {.position = position,
               .check_games = (uint64_t)ceil(CHECK_ERRORS * CHECK_ERRORS * unit / fit->worth)};
    bool at_end = position == 0 || position == 1;
    if (at_end) {
        double outward = position == 0 ? 1 : -1, doubt = known < wanted ? SURE * error : 0;
        aim.is_beyond = outward * (target - score_of(logit + outward * doubt)) > tolerance;
    }
    /* A position that only halves the bracket is never the answer, and gets a smaller probe. */
    if (!at_end && fabs(score - target) > tolerance / SEARCH_ERRORS)
        aim.probe_games = (uint64_t)fmax(LEAST_GAMES, fmin(known, wanted) / 4 / fit->worth);
    else if (!aim.is_beyond && known < wanted)
        aim.probe_games = (uint64_t)fmax(LEAST_GAMES, fmin(known, wanted - known) / fit->worth);
    return aim;
}

Aim dial_aim(const Dial *dial, double target, double tolerance) {
    if (dial->count < 2) /* the two ends come first */
        return (Aim){.position = (double)dial->count, .probe_games = LEAST_GAMES};
    double goal = logit_of(target);
    Bracket bracket = bracket_of(dial, goal);
    Fit fit = first_fit(bracket);
    double position = next_position(&fit, bracket, goal);
    for (int i = 0; i < REFITS; i++) {
        fit = refit(dial, &fit, position);
        position = round_to_three_digits(next_position(&fit, bracket, goal));
    }
    return aim_from(&fit, position, target, tolerance);
}

void dial_destroy(Dial *dial) {
    free(dial->probes);
}
