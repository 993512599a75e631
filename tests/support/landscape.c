#include "tests/support/landscape.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>

#include "games/base/memory.h"
#include "harness/stats/estimate.h"

static double between(Random *random, double low, double high) {
    return low + (high - low) * random_unit(random);
}

static double dot(const double *a, const double *b, size_t count) {
    double sum = 0;
    for (size_t i = 0; i < count; i++)
        sum += a[i] * b[i];
    return sum;
}

/* The distance from the best point along each rotated axis. */
static void rotate(const Landscape *landscape, const double *point, double *restrict rotated) {
    memset(rotated, 0, landscape->count * sizeof *rotated);
    for (size_t i = 0; i < landscape->count; i++) {
        double distance = point[i] - landscape->best[i];
        for (size_t axis = 0; axis < landscape->count; axis++)
            rotated[axis] += distance * landscape->rotation[i][axis];
    }
}

static double bowl(const Landscape *landscape, const double *point) {
    double sum = 0;
    for (size_t i = 0; i < landscape->count; i++)
        sum += landscape->steepness[i] * (point[i] - landscape->best[i]) * (point[i] - landscape->best[i]);
    return sum;
}

static double rotated_bowl(const Landscape *landscape, const double *point) {
    double rotated[LANDSCAPE_MAX_WEIGHTS], sum = 0;
    rotate(landscape, point, rotated);
    for (size_t i = 0; i < landscape->count; i++)
        sum += landscape->steepness[i] * rotated[i] * rotated[i];
    return sum;
}

static double angle(const Landscape *landscape, const double *point) {
    const double *best = landscape->best;
    size_t count = landscape->count;
    return 1 - dot(point, best, count) / sqrt(dot(point, point, count) * dot(best, best, count) + 1e-300);
}

static double skewed_bowl(const Landscape *landscape, const double *point) {
    double rotated[LANDSCAPE_MAX_WEIGHTS], sum = 0;
    rotate(landscape, point, rotated);
    for (size_t i = 0; i < landscape->count; i++)
        sum += landscape->steepness[i] * (exp(3 * rotated[i]) - 1 - 3 * rotated[i]);
    return sum;
}

static double cone(const Landscape *landscape, const double *point) {
    return sqrt(rotated_bowl(landscape, point));
}

static double valley(const Landscape *landscape, const double *point) {
    double sum = 0, floor = 0;
    for (size_t i = 0; i < landscape->count; i++) {
        double distance = point[i] - landscape->best[i];
        sum += (i % 2 ? 10 : 1) * (distance - floor) * (distance - floor);
        floor = i % 2 ? 0 : 1.5 * distance * distance;
    }
    return sum;
}

static double plateau(const Landscape *landscape, const double *point) {
    return 1 - exp(-1.5 * bowl(landscape, point) / bowl(landscape, landscape->start));
}

static double stairs(const Landscape *landscape, const double *point) {
    double rotated[LANDSCAPE_MAX_WEIGHTS], sum = 0;
    rotate(landscape, point, rotated);
    for (size_t i = 0; i < landscape->count; i++) {
        int stair = (int)(fabs(rotated[i]) / 0.08);
        sum += landscape->steepness[i] * stair * (stair + 1);
    }
    return sum + 1e-9;
}

/* A third of the weights are best at their bound. */
static double edge(const Landscape *landscape, const double *point) {
    double sum = 0;
    for (size_t i = 0; i < landscape->count; i++) {
        double distance = point[i] - landscape->best[i];
        sum += landscape->steepness[i] * (i % 3 ? distance * distance : (1 - point[i]) * (2 - point[i]) / 10);
    }
    return sum;
}

/* Too much of a weight costs four times as much as too little. */
static double lopsided(const Landscape *landscape, const double *point) {
    double sum = 0;
    for (size_t i = 0; i < landscape->count; i++) {
        double distance = point[i] - landscape->best[i];
        sum += landscape->steepness[i] * distance * distance * (distance > 0 ? 4 : 1);
    }
    return sum;
}

static double pyramid(const Landscape *landscape, const double *point) {
    double sum = 0;
    for (size_t i = 0; i < landscape->count; i++)
        sum += landscape->steepness[i] * fabs(point[i] - landscape->best[i]);
    return sum;
}

/* A bowl with a false top every quarter of a unit. */
static double ripples(const Landscape *landscape, const double *point) {
    double sum = bowl(landscape, point);
    for (size_t i = 0; i < landscape->count; i++) {
        double waves = 4 * fabs(point[i] - landscape->best[i]), phase = waves - (int)waves;
        sum += landscape->steepness[i] * phase * phase * (1 - phase) * (1 - phase);
    }
    return sum;
}

static double worst_axis(const Landscape *landscape, const double *point) {
    double rotated[LANDSCAPE_MAX_WEIGHTS], worst = 0;
    rotate(landscape, point, rotated);
    for (size_t i = 0; i < landscape->count; i++) {
        double loss = landscape->steepness[i] * rotated[i] * rotated[i];
        worst = loss > worst ? loss : worst;
    }
    return worst;
}

static double funnel(const Landscape *landscape, const double *point) {
    return log1p(5 * bowl(landscape, point) / bowl(landscape, landscape->start));
}

/* What is lost by picking among moves whose features are normally distributed and correlated: the angle to
   the best weights, as the features' covariance measures it. */
static double chooser(const Landscape *landscape, const double *point) {
    static const double origin[LANDSCAPE_MAX_WEIGHTS];
    double error[LANDSCAPE_MAX_WEIGHTS], minus_best[LANDSCAPE_MAX_WEIGHTS];
    double overlap = 0, own = 1e-300, best = 0;
    rotate(landscape, point, error);
    rotate(landscape, origin, minus_best);
    for (size_t i = 0; i < landscape->count; i++) {
        double weight = error[i] - minus_best[i];
        overlap -= landscape->steepness[i] * weight * minus_best[i];
        own += landscape->steepness[i] * weight * weight;
        best += landscape->steepness[i] * minus_best[i] * minus_best[i];
    }
    return 1 - overlap / sqrt(own * best);
}

/* Weights run from 0.1 to 2.1, and half the best is as bad as twice. */
static double ratios(const Landscape *landscape, const double *point) {
    double sum = 0;
    for (size_t i = 0; i < landscape->count; i++) {
        double ratio = (point[i] + 1.1) / (landscape->best[i] + 1.1);
        sum += landscape->steepness[i] * (ratio + 1 / ratio - 2);
    }
    return sum;
}

typedef struct {
    const char *name;
    double (*height)(const Landscape *landscape, const double *point);
    double start_loss;
    double condition; /* the steepest axis over the gentlest */
    double widening;  /* each range is up to this many times too wide */
    bool idle_third;  /* a third of the axes do nothing */
    bool scale_free;  /* only the direction of the weights matters */
    bool cliffs;      /* a quarter of the weights must have the right sign */
} Shape;

static const Shape shapes[] = {
    {"quad", bowl, .start_loss = 300, .condition = 10, .widening = 1},
    {"rot", rotated_bowl, .start_loss = 300, .condition = 1000, .widening = 1, .idle_third = true},
    {"cliff", angle, .start_loss = 300, .condition = 1, .widening = 1, .scale_free = true, .cliffs = true},
    {"skew", skewed_bowl, .start_loss = 300, .condition = 10, .widening = 1},
    {"ranges", bowl, .start_loss = 300, .condition = 10, .widening = 20},
    {"flat", bowl, .start_loss = 30, .condition = 10, .widening = 1},
    {"cone", cone, .start_loss = 400, .condition = 30, .widening = 1},
    {"valley", valley, .start_loss = 300, .condition = 1, .widening = 1},
    {"plateau", plateau, .start_loss = 400, .condition = 10, .widening = 3},
    {"stairs", stairs, .start_loss = 200, .condition = 10, .widening = 1},
    {"edge", edge, .start_loss = 500, .condition = 100, .widening = 1},
    {"lopsided", lopsided, .start_loss = 100, .condition = 10, .widening = 2},
    {"pyramid", pyramid, .start_loss = 300, .condition = 10, .widening = 1},
    {"ripples", ripples, .start_loss = 300, .condition = 10, .widening = 1},
    {"worst", worst_axis, .start_loss = 200, .condition = 3, .widening = 1},
    {"funnel", funnel, .start_loss = 300, .condition = 10, .widening = 2},
    {"chooser", chooser, .start_loss = 300, .condition = 100, .widening = 1, .scale_free = true},
    {"ratios", ratios, .start_loss = 150, .condition = 30, .widening = 1},
};

Names landscape_shapes() {
    return NAMES_OF(shapes, COUNT_OF(shapes));
}

static void draw_rotation(Landscape *landscape, Random *random) {
    size_t count = landscape->count;
    for (size_t row = 0; row < count; row++) {
        double *axis = landscape->rotation[row];
        for (size_t i = 0; i < count; i++)
            axis[i] = between(random, -1, 1);
        for (size_t earlier = 0; earlier < row; earlier++) {
            double overlap = dot(axis, landscape->rotation[earlier], count);
            for (size_t i = 0; i < count; i++)
                axis[i] -= overlap * landscape->rotation[earlier][i];
        }
        double length = sqrt(dot(axis, axis, count));
        for (size_t i = 0; i < count; i++)
            axis[i] /= length;
    }
}

void landscape_init(Landscape *landscape, size_t shape_index, size_t count, uint64_t seed) {
    assert(shape_index < COUNT_OF(shapes) && count <= LANDSCAPE_MAX_WEIGHTS);
    const Shape *shape = &shapes[shape_index];
    *landscape = (Landscape){.shape = shape_index, .count = count, .opponent_loss = shape->start_loss};
    Random random = random_stream(seed, shape_index * LANDSCAPE_MAX_WEIGHTS + count);
    size_t active = shape->idle_third ? count - count / 3 : count;
    for (size_t i = 0; i < count; i++) {
        double widening = pow(shape->widening, random_unit(&random));
        landscape->best[i] = between(&random, -0.5, 0.5) / widening;
        if (shape->scale_free) /* All zeros is no direction. */
            landscape->start[i] = copysign(between(&random, 0, 0.5), landscape->best[i]);
        if (i < active)
            landscape->steepness[i] =
                widening * widening * pow(shape->condition, (double)i / fmax(1, (double)active - 1));
    }
    draw_rotation(landscape, &random);
    landscape->scale = shape->start_loss / shape->height(landscape, landscape->start);
    landscape->luck = random;
}

double landscape_loss(const Landscape *landscape, const double *point) {
    const Shape *shape = &shapes[landscape->shape];
    double loss = landscape->scale * shape->height(landscape, point);
    for (size_t i = 0; shape->cliffs && i < landscape->count; i += 4) {
        double wrong = landscape->best[i] > 0 ? -point[i] : point[i];
        loss += wrong > 0.1 ? 400 : wrong > 0 ? 4000 * wrong : 0;
    }
    return loss;
}

double landscape_play(Landscape *landscape, const double *point, const double *rival, uint32_t games) {
    double rival_loss = rival ? landscape_loss(landscape, rival) : landscape->opponent_loss;
    double chance = score_of_elo(rival_loss - landscape_loss(landscape, point)), wins = 0;
    for (uint32_t game = 0; game < games; game++)
        wins += random_unit(&landscape->luck) < chance;
    return wins / games;
}

static double play_alone(Landscape *landscape, const double *point) {
    double mean = 1000 * exp(-landscape_loss(landscape, point) / ELO_PER_LOGIT);
    return -mean * log1p(-random_unit(&landscape->luck));
}

double landscape_tune(Landscape *landscape, TunerSetup setup) {
    setup.weight_count = (uint32_t)landscape->count;
    memcpy(setup.start, landscape->start, sizeof landscape->start);
    Tuner *tuner = tuner_create(&setup);
    double *scores = memory_zeroed(setup.samples, sizeof *scores);
    TunerSample sample;
    for (uint64_t told = 0, asked = 0; told < setup.samples; told++) {
        for (; asked < setup.samples && asked <= told + setup.ahead; asked++) {
            tuner_ask(tuner, &sample);
            const double *rival = sample.has_rival ? sample.rival : nullptr;
            scores[asked] = setup.objective == TUNER_SOLO
                                ? play_alone(landscape, sample.point)
                                : landscape_play(landscape, sample.point, rival, setup.games_per_sample);
        }
        tuner_tell(tuner, scores[told]);
    }
    tuner_recommend(tuner, sample.point);
    free(scores);
    free(tuner);
    return landscape_loss(landscape, sample.point);
}
