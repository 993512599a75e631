/* Measures the tuning methods on made-up landscapes. docs/tuners.md has the figures.

     tuners                              each method's own work with 200 weights
     tuners SET GAMES SEEDS [OBJECTIVE]  Elo left on the table; SET is basic, awkward or held-out
     tuners SET                          the set's shapes and numbers of weights
     tuners serve SHAPE WEIGHTS SEED     plays one landscape for tuner_peers.py */
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#include "games/base/number.h"
#include "tests/support/landscape.h"

static const char *const set_names[] = {"basic", "awkward", "held-out", nullptr};
static const size_t weight_counts[][2] = {{8, 24}, {5, 32}, {6, 20}};

enum { SELF_PLAY, OPPONENT, SOLO, HOPELESS };
static const char *const objective_names[] = {"self-play", "opponent", "solo", "hopeless", nullptr};
static const TunerObjective objectives[] = {TUNER_SELF_PLAY, TUNER_OPPONENT, TUNER_SOLO, TUNER_OPPONENT};

/* Far from the seeds that the default method's constants were chosen on. */
static constexpr uint64_t FIRST_SEED = UINT64_C(1) << 40;

typedef struct {
    int set, objective;
    int64_t games, seeds;
} Study;

static Landscape landscape;

/* The mean over the seeds of the logarithm of the loss, counting any loss below 0.01 Elo as that. */
static double log_loss(const Study *study, size_t shape, size_t count, TunerSetup setup) {
    double sum = 0;
    for (int64_t seed = 0; seed < study->seeds; seed++) {
        setup.seed = FIRST_SEED + (uint64_t)seed;
        landscape_init(&landscape, shape, count, setup.seed);
        if (study->objective == HOPELESS)
            landscape.opponent_loss = -2000;
        sum += log(fmax(0.01, landscape_tune(&landscape, setup)));
    }
    return sum / (double)study->seeds;
}

static double best_in_hindsight(const Study *study, size_t shape, size_t count, TunerSetup setup) {
    static const double perturbations[] = {0.05, 0.1, 0.2, 0.4};
    static const double rates[] = {0.0001, 0.0003, 0.001, 0.003, 0.01, 0.03};
    double best = INFINITY;
    for (size_t i = 0; i < COUNT_OF(perturbations) * COUNT_OF(rates); i++) {
        setup.c_end = perturbations[i / COUNT_OF(rates)];
        /* The best rate falls as the budget grows, and the grid follows it. */
        setup.r_end = rates[i % COUNT_OF(rates)] * pow((double)setup.samples / 20000, -0.5);
        best = fmin(best, log_loss(study, shape, count, setup));
    }
    return best;
}

static size_t shape_at(const Study *study, size_t index) {
    return (size_t)study->set * LANDSCAPE_SET_SIZE + index;
}

static void print_row(const Study *study, const char *method, const char *remark, int64_t games,
                      double (*measure)(const Study *, size_t, size_t, TunerSetup)) {
    TunerSetup setup = {.method = (uint32_t)names_find(tuner_methods(), method),
                        .objective = objectives[study->objective],
                        .games_per_sample = 1,
                        .ahead = TUNER_DEFAULT_AHEAD,
                        .samples = (uint64_t)games};
    double total = 0;
    printf("%-14s%-11s", method, remark);
    for (size_t i = 0; i < LANDSCAPE_SET_SIZE; i++) {
        size_t shape = shape_at(study, i);
        const size_t *counts = weight_counts[study->set];
        double mean = (measure(study, shape, counts[0], setup) + measure(study, shape, counts[1], setup)) / 2;
        printf("%9.3g", exp(mean));
        total += mean;
    }
    printf("%9.3g\n", exp(total / LANDSCAPE_SET_SIZE));
}

static bool print_losses(int count, char **words, Problem *problem) {
    Study study = {.set = names_require(names_of_list(set_names), "set", words[0], problem)};
    if (count == 4 && study.set >= 0)
        study.objective = names_require(names_of_list(objective_names), "objective", words[3], problem);
    if (study.set < 0 || study.objective < 0 ||
        !number_parse_whole(words[1], 2, 10000000, &study.games, problem) ||
        !number_parse_whole(words[2], 1, 1000, &study.seeds, problem))
        return false;
    printf("%-25s", "");
    for (size_t i = 0; i < LANDSCAPE_SET_SIZE; i++)
        printf("%9s", names_at(landscape_shapes(), shape_at(&study, i)));
    printf("%9s\n", "all");
    print_row(&study, "gauged-spsa", "half games", study.games / 2, log_loss);
    for (size_t method = 0; method < tuner_methods().count; method++)
        print_row(&study, names_at(tuner_methods(), method), "", study.games, log_loss);
    if (study.objective == SELF_PLAY)
        print_row(&study, "spsa", "hindsight", study.games, best_in_hindsight);
    return true;
}

static bool print_set(const char *name, Problem *problem) {
    Study study = {.set = names_require(names_of_list(set_names), "set", name, problem)};
    for (size_t i = 0; study.set >= 0 && i < 2 * LANDSCAPE_SET_SIZE; i++)
        printf("%s %zu\n", names_at(landscape_shapes(), shape_at(&study, i / 2)),
               weight_counts[study.set][i % 2]);
    return study.set >= 0;
}

static void print_own_work() {
    for (uint32_t method = 0; method < tuner_methods().count; method++) {
        TunerSetup setup = {.method = method, .weight_count = 200, .games_per_sample = 1, .samples = 40000};
        Tuner *tuner = tuner_create(&setup);
        TunerSample sample;
        Random luck = {};
        clock_t began = clock();
        while (tuner_asked(tuner) < setup.samples) {
            tuner_ask(tuner, &sample);
            tuner_tell(tuner, random_below(&luck, 2));
        }
        printf("%-14s%6.2f microseconds a sample\n", names_at(tuner_methods(), method),
               1e6 * (double)(clock() - began) / CLOCKS_PER_SEC / (double)setup.samples);
        free(tuner);
    }
}

/* Writes the start. Then, for each request of a number of games, a point and its rival, writes the point's
   score and its loss. All are raw doubles. */
static bool serve(char **words, Problem *problem) {
    int shape = names_require(landscape_shapes(), "shape", words[0], problem);
    int64_t weights, seed;
    if (shape < 0 || !number_parse_whole(words[1], 1, LANDSCAPE_MAX_WEIGHTS, &weights, problem) ||
        !number_parse_whole(words[2], 0, 1000, &seed, problem))
        return false;
    size_t count = (size_t)weights;
    landscape_init(&landscape, (size_t)shape, count, FIRST_SEED + (uint64_t)seed);
    fwrite(landscape.start, sizeof(double), count, stdout);
    double request[1 + 2 * LANDSCAPE_MAX_WEIGHTS], *point = request + 1;
    while (fflush(stdout) == 0 && fread(request, sizeof(double), 1 + 2 * count, stdin) == 1 + 2 * count) {
        double reply[] = {landscape_play(&landscape, point, point + count, (uint32_t)request[0]),
                          landscape_loss(&landscape, point)};
        fwrite(reply, sizeof reply, 1, stdout);
    }
    return true;
}

static bool run(int count, char **words, Problem *problem) {
    if (count == 4 && strcmp(words[0], "serve") == 0)
        return serve(words + 1, problem);
    if (count == 3 || count == 4)
        return print_losses(count, words, problem);
    if (count == 1)
        return print_set(words[0], problem);
    if (count != 0)
        return problem_input(problem,
                             "usage: tuners [SET [GAMES SEEDS [OBJECTIVE]] | serve SHAPE WEIGHTS SEED]");
    print_own_work();
    return true;
}

int main(int count, char **words) {
    Problem problem;
    if (run(count - 1, words + 1, &problem))
        return 0;
    fprintf(stderr, "tuners: %s\n", problem.message);
    return (int)problem.kind;
}
