/* The constants here were chosen by search, on the landscapes that docs/tuners.md calls basic and awkward. */
#include "harness/tune/climb.h"

#include <string.h>

#include "games/base/bounds.h"
#include "games/base/compiler.h"

/* A weight is perturbed by its LONG reach, or one time in eight by its SHORT one. The mean square is 1. */
static constexpr double LONG = 1.043;
static constexpr double SHORT = 0.626;

/* How far out each side of a probe lies, and what its lead counts for in the contrast. Over near and far
   duels in their shares, the mean of radius squared is 1, and the mean of contrast times radius is 0: a slope
   that is the same at both radii leaves no contrast. */
static constexpr double NEAR = 0.926;
static constexpr double FAR = 1.343;
static const double RADIUS[] = {[PROBE_NEAR] = NEAR, [PROBE_FAR] = FAR, [PROBE_INNER] = 1, [PROBE_OUTER] = 3};
static const double RIVAL_RADIUS[] = {[PROBE_NEAR] = NEAR, [PROBE_FAR] = FAR, [PROBE_OUTER] = 1};
static const double CONTRAST[] = {[PROBE_NEAR] = -1.472, [PROBE_FAR] = 5.751};

/* The size of an inner gauge, at the widest spreads. */
static constexpr double WIDEST_GAUGE = 0.28;

/* An update waits for this many duels or this much time, and for more as the run goes on. */
static constexpr double LEAST_BATCH = 8;

/* The spreads start at this, and never grow past it. Against a fixed opponent or alone, two heavily perturbed
   agents both do badly and their duel says little, so it is narrower. */
static double widest(const TunerSetup *setup) {
    return setup->objective == TUNER_SELF_PLAY ? 0.41 : 0.32;
}

void climb_init(Climb *climb, const TunerSetup *setup) {
    *climb = (Climb){.ceiling = widest(setup), .radius = 1};
    for (size_t i = 0; i < setup->weight_count; i++) {
        climb->centre[i] = climb->average[i] = setup->start[i];
        climb->spread[i] = climb->ceiling;
    }
}

/* The point goes `forward` and its rival `backward`, in each weight by the same random sign. Their reaches
   are drawn apart, so that the one that strayed further in a weight shows what perturbing it costs. */
static void draw_reaches(const TunerSetup *setup, const Trial *trial, double *forward, double *backward) {
    static const double reaches[] = {SHORT,  LONG,  LONG,  LONG,  LONG,  LONG,  LONG,  LONG,
                                     -SHORT, -LONG, -LONG, -LONG, -LONG, -LONG, -LONG, -LONG};
    Random random = sample_random(setup, trial->sample.seed_number);
    uint64_t bits = 0;
    for (size_t i = 0; i < setup->weight_count; i++) {
        /* A byte for each weight: three bits for each side's reach, and one for the sign that they share. */
        bits = i % 8 ? bits >> 8 : random_next(&random);
        forward[i] = reaches[bits & 15];
        backward[i] = reaches[(bits & 8) | (bits >> 4 & 7)];
    }
}

VECTORISED void climb_perturb(const Climb *climb, const TunerSetup *setup, Trial *trial) {
    Vector forward, backward;
    draw_reaches(setup, trial, forward, backward);
    double radius = probe_is_gauge(trial->role) ? WIDEST_GAUGE / widest(setup) : climb->radius;
    double out = RADIUS[trial->role], back = RIVAL_RADIUS[trial->role];
    for (size_t i = 0; i < setup->weight_count; i++) {
        /* A perturbation that a bound cuts short on one side would draw the weight to that bound. */
        double centre = climb->centre[i], spread = radius * climb->spread[i];
        spread = least(spread, most(1 - fabs(centre), spread / 2));
        trial->sample.point[i] = clip(centre + out * spread * forward[i], 1);
        trial->sample.rival[i] = clip(centre - back * spread * backward[i], 1);
    }
}

void climb_resize(Climb *climb, const TunerSetup *setup, double factor) {
    for (size_t i = 0; i < setup->weight_count; i++)
        climb->spread[i] = least(climb->ceiling, climb->spread[i] * factor);
}

void climb_move_ceiling(Climb *climb, const TunerSetup *setup, double factor) {
    climb->ceiling = fmin(widest(setup), climb->ceiling * factor);
    climb_resize(climb, setup, fmin(1, factor));
}

VECTORISED static void gather(Batch *batch, const TunerSetup *setup, const Trial *trial, double lead) {
    Vector forward, backward;
    draw_reaches(setup, trial, forward, backward);
    double radius = RADIUS[trial->role], slope = lead * radius, contrast = lead * CONTRAST[trial->role];
    /* Time is mostly the evidence that was seen. A little is what a duel between equals would bring, so that
       it passes even if every game is drawn. */
    double even_games = setup->games_per_sample * (trial->sample.has_rival ? 1 : 0.5);
    batch->duels++;
    batch->time += 0.9 * lead * lead / 4 + 0.1 * even_games;
    batch->slope.noise += slope * slope;
    batch->contrast.noise += contrast * contrast;
    for (size_t i = 0; i < setup->weight_count; i++) {
        double apart = (forward[i] + backward[i]) / 2;
        batch->slope.sum[i] += slope * apart;
        batch->contrast.sum[i] += contrast * apart;
        batch->cost[i] -= slope * radius * apart * (forward[i] - backward[i]);
    }
}

/* Adds `news` to a sum that fades by `memory`. Returns the sum's mean square, which is near 1 for pure
   noise. */
static double weigh(Evidence *evidence, const Evidence *news, double memory, size_t count) {
    double squares = 0;
    for (size_t i = 0; i < count; i++) {
        evidence->sum[i] = memory * evidence->sum[i] + news->sum[i];
        squares += evidence->sum[i] * evidence->sum[i];
    }
    evidence->noise = memory * memory * evidence->noise + news->noise;
    return squares / (double)count / (evidence->noise + 1e-9);
}

/* What the steps of one update share. */
typedef struct {
    size_t count;
    double weights;  /* the same, for arithmetic */
    double progress; /* the batch's share of all time: memories fade by this, and so lengthen with the run */
    double lag;      /* the time between asking for a sample and learning from it */
} Update;

/* Larger weights suffer less from a given perturbation, so the slope points outward even where scaling every
   weight changes nothing. That bias grows with the radius, so the contrast measures it. It is taken off as
   far as it stands out from the noise. */
static void cancel_outward_bias(Climb *climb, const TunerSetup *setup, Update update) {
    constexpr double STANDS_OUT = 1.8; /* times the variance of pure noise */
    Batch *batch = &climb->batch;
    Vector outward;
    double squares = 1e-12, contrast = 0, log_size = 0;
    for (size_t i = 0; i < update.count; i++) {
        outward[i] = (climb->centre[i] - setup->zero[i]) / climb->spread[i];
        squares += outward[i] * outward[i];
        contrast += outward[i] * batch->contrast.sum[i];
        log_size += log(climb->radius * climb->spread[i]);
    }
    /* The bias goes as the cube of the size, so batches of all sizes are fitted to that. */
    double length = sqrt(squares), cube = exp(3 * log_size / update.weights),
           memory = exp(-update.progress / 8);
    double sum = climb->outward_bias.sum = memory * climb->outward_bias.sum + cube * contrast / length;
    climb->outward_bias.noise =
        memory * memory * climb->outward_bias.noise + cube * cube * batch->contrast.noise;
    climb->outward_bias.weight = memory * climb->outward_bias.weight + cube * cube * batch->time;
    if (sum * sum <= STANDS_OUT * climb->outward_bias.noise)
        return;
    double trust = 0.8 * (1 - STANDS_OUT * climb->outward_bias.noise / (sum * sum));
    double bias = trust * batch->time * cube * sum / climb->outward_bias.weight;
    for (size_t i = 0; i < update.count; i++)
        batch->slope.sum[i] -= bias * outward[i] / length;
}

/* The rate falls with time, but rises again while the slope keeps its direction. It stays low enough that the
   samples still being played cannot carry the weights past the top. */
static void step_uphill(Climb *climb, Update update) {
    constexpr double MOST_HASTE = 8;
    const Evidence *slope = &climb->batch.slope;
    double trend = weigh(&climb->trend, slope, exp(-0.6 * update.progress), update.count);
    double haste = fmax(1, fmin(MOST_HASTE, 1.3 * trend));
    double wanted = 0.38 * haste * pow(update.weights, 0.15) / pow(climb->time + 40 * update.weights, 0.72);
    double steady = sqrt(update.weights) / (6 * update.lag);
    double rate = 1 / (1 / wanted + 1 / steady); /* a smooth minimum of the two */
    for (size_t i = 0; i < update.count; i++)
        climb->centre[i] = clip(climb->centre[i] + rate * climb->spread[i] * slope->sum[i], 1);
}

/* When every weight costs the same to perturb, each is learned as fast as the rest, whatever its range. */
static void even_out_costs(Climb *climb, Update update) {
    const double *cost = climb->batch.cost;
    double mean = 0, rate = 38 / (climb->time + 80 * update.weights + 2 * update.lag);
    for (size_t i = 0; i < update.count; i++)
        mean += cost[i] / update.weights;
    for (size_t i = 0; i < update.count; i++)
        climb->spread[i] = least(climb->ceiling, climb->spread[i] * exp(clip(rate * (mean - cost[i]), 0.2)));
}

/* A wide radius learns fastest, but finds the top of a blurred landscape. So it shrinks while near and far
   duels disagree about the slope, and recovers while they agree. */
static void adapt_radius(Climb *climb, Update update) {
    double square =
        weigh(&climb->disagreement, &climb->batch.contrast, exp(-2.5 * update.progress), update.count);
    /* In standard deviations: under pure noise, that of a mean of n squares is sqrt(2 / n). */
    double deviations = fmin(15, (square - 1) * sqrt(update.weights / 2));
    climb->radius = fmax(0.1, fmin(1, climb->radius * exp(0.5 * update.progress * (0.35 - deviations))));
}

/* Later points count for more. */
static void average_the_path(Climb *climb, Update update) {
    double weight = climb->batch.duels * pow(climb->duels, 4);
    climb->average_weight += weight;
    for (size_t i = 0; i < update.count; i++)
        climb->average[i] += weight / climb->average_weight * (climb->centre[i] - climb->average[i]);
}

void climb_learn(Climb *climb, const TunerSetup *setup, const Trial *trial, double lead) {
    Batch *batch = &climb->batch;
    gather(batch, setup, trial, lead);
    if (fmax(batch->duels, batch->time) < fmax(LEAST_BATCH, sqrt(climb->time) / 2))
        return;
    climb->duels += batch->duels;
    climb->time += batch->time;
    double time_per_sample = climb->time / ((double)trial->number + 1);
    Update update = {.count = setup->weight_count,
                     .weights = setup->weight_count,
                     .progress = batch->time / (climb->time + 200.0 * setup->weight_count),
                     .lag = setup->ahead * time_per_sample + LEAST_BATCH};
    cancel_outward_bias(climb, setup, update);
    step_uphill(climb, update);
    even_out_costs(climb, update);
    adapt_radius(climb, update);
    average_the_path(climb, update);
    memset(batch, 0, sizeof *batch);
}
