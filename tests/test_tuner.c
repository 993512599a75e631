/* What every tuning method must do, and what the default one promises beyond that. */
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "games/base/memory.h"
#include "harness/stats/estimate.h"
#include "harness/tune/method.h"
#include "tests/support/landscape.h"
#include "tests/support/test.h"

enum { OBJECTIVES = 3 };

static Landscape landscape;

static TunerSetup setup_for(size_t method, TunerObjective objective, uint64_t samples) {
    return (TunerSetup){.method = (uint32_t)method,
                        .objective = objective,
                        .weight_count = 3,
                        .games_per_sample = 1,
                        .ahead = TUNER_DEFAULT_AHEAD,
                        .samples = samples,
                        .seed = 1};
}

/* Every method with every objective, in turn. */
static bool nth_setup(size_t index, uint64_t samples, TunerSetup *setup) {
    *setup = setup_for(index / OBJECTIVES, (TunerObjective)(index % OBJECTIVES), samples);
    return setup->method < tuner_methods().count;
}

static void assert_within_ranges(const double *point, size_t count) {
    for (size_t i = 0; i < count; i++)
        assert_true(fabs(point[i]) <= 1); /* false for NaN */
}

static void assert_well_formed(const TunerSample *sample, uint64_t number, const TunerSetup *setup) {
    assert_within_ranges(sample->point, setup->weight_count);
    assert_within_ranges(sample->rival, sample->has_rival ? setup->weight_count : 0);
    assert_true(sample->seed_number <= number && number - sample->seed_number <= 1);
    if (setup->objective != TUNER_OPPONENT)
        assert_int_equal(sample->has_rival, setup->objective == TUNER_SELF_PLAY);
}

typedef double Judge(const TunerSample *sample, Random *luck);

/* Asks as far ahead as the setup allows. */
static void tune(const TunerSetup *setup, Judge *judge, double *point) {
    Tuner *tuner = tuner_create(setup);
    double *scores = memory_zeroed(setup->samples, sizeof *scores);
    for (uint64_t told = 0, asked = 0; told < setup->samples; told++) {
        for (; asked < setup->samples && asked <= told + setup->ahead; asked++) {
            TunerSample sample;
            tuner_ask(tuner, &sample);
            assert_well_formed(&sample, asked, setup);
            Random luck = random_stream(setup->seed + 1, sample.seed_number);
            scores[asked] = judge(&sample, &luck);
        }
        tuner_tell(tuner, scores[told]);
    }
    tuner_recommend(tuner, point);
    assert_within_ranges(point, setup->weight_count);
    free(scores);
    free(tuner);
}

static double more_is_better(const TunerSample *sample, Random *luck) {
    double lead = sample->point[0] - (sample->has_rival ? sample->rival[0] : 0.5);
    return random_unit(luck) < score_of_elo(500 * lead);
}

static double always_lost(const TunerSample *, Random *) {
    return 0;
}

static double always_won(const TunerSample *sample, Random *luck) {
    return 1 - always_lost(sample, luck);
}

static double always_drawn(const TunerSample *sample, Random *luck) {
    return always_won(sample, luck) / 2;
}

static void the_same_scores_lead_to_the_same_answer(void **) {
    TunerSetup setup;
    for (size_t i = 0; nth_setup(i, 600, &setup); i++) {
        Vector first, again;
        tune(&setup, more_is_better, first);
        tune(&setup, more_is_better, again);
        assert_true(first[0] > 0);
        assert_memory_equal(first, again, setup.weight_count * sizeof(double));
    }
}

static void the_start_stands_until_something_is_learned(void **) {
    TunerSetup setup;
    for (size_t i = 0; nth_setup(i, 500, &setup); i++) {
        setup.start[0] = 0.25;
        setup.start[1] = -1;
        Vector point;
        tune(&setup, always_drawn, point);
        assert_memory_equal(point, setup.start, setup.weight_count * sizeof(double));
    }
}

static void no_size_or_result_breaks_a_method(void **) {
    static Judge *const judges[] = {always_lost, always_won, more_is_better};
    static const struct {
        uint32_t weight_count, ahead, games_per_sample, samples;
    } sizes[] = {{1, 0, 1, 1},
                 {1, 0, 8, 2000},
                 {2, 1, 2, 7},
                 {5, TUNER_MAX_AHEAD, 1, 100},
                 {TUNER_MAX_WEIGHTS, 3, 1, 24}};
    TunerSetup setup;
    for (size_t size = 0; size < COUNT_OF(sizes); size++)
        for (size_t i = 0; nth_setup(i, sizes[size].samples, &setup); i++) {
            setup.weight_count = sizes[size].weight_count;
            setup.ahead = sizes[size].ahead;
            setup.games_per_sample = sizes[size].games_per_sample;
            Vector point;
            for (size_t judge = 0; judge < COUNT_OF(judges); judge++)
                tune(&setup, judges[judge], point);
        }
}

/* The geometric mean over a few seeds. */
static double loss_on(const char *shape, size_t count, TunerSetup setup, double opponent_loss) {
    enum { SEEDS = 4 };
    double product = 1;
    for (setup.seed = 0; setup.seed < SEEDS; setup.seed++) {
        landscape_init(&landscape, (size_t)names_find(landscape_shapes(), shape), count, setup.seed);
        landscape.opponent_loss = opponent_loss;
        product *= landscape_tune(&landscape, setup);
    }
    return pow(product, 1.0 / SEEDS);
}

static void every_method_climbs_a_bowl(void **) {
    TunerSetup setup;
    for (size_t i = 0; nth_setup(i, 10000, &setup); i++)
        assert_true(loss_on("quad", 4, setup, 300) < (setup.method ? 100 : 5));
}

static void the_default_beats_every_other_method_with_half_the_games(void **) {
    double log_loss[8] = {};
    assert_true(tuner_methods().count <= COUNT_OF(log_loss));
    for (size_t method = 0; method < tuner_methods().count; method++) {
        TunerSetup setup = setup_for(method, TUNER_SELF_PLAY, method ? 2000 : 1000);
        for (size_t shape = 0; shape < LANDSCAPE_SET_SIZE; shape++)
            log_loss[method] += log(loss_on(names_at(landscape_shapes(), shape), 8, setup, 0));
        assert_true(method == 0 || log_loss[0] < log_loss[method]);
    }
}

static void the_default_gains_on_an_opponent_that_wins_every_game(void **) {
    assert_true(loss_on("quad", 8, setup_for(0, TUNER_OPPONENT, 4000), -5000) < 10);
}

static void the_default_stays_steady_far_ahead_of_its_results(void **) {
    TunerSetup setup = setup_for(0, TUNER_SELF_PLAY, 10000);
    setup.ahead = 512;
    setup.games_per_sample = 2;
    assert_true(loss_on("ranges", 8, setup, 0) < 10);
}

static void the_default_finds_a_peak_in_a_plateau(void **) {
    assert_true(loss_on("plateau", 5, setup_for(0, TUNER_SELF_PLAY, 20000), 0) < 20);
}

/* Self-play leads to -0.5, but the opponent is weak against 0.5, and at first wins nearly every game. */
static double opponent_has_a_weakness(const TunerSample *sample, Random *luck) {
    double mine = sample->point[0], theirs = sample->rival[0];
    double elo = sample->has_rival ? 300 * (pow(theirs + 0.5, 2) - pow(mine + 0.5, 2))
                                   : 200 - 700 * pow(mine - 0.5, 2);
    return random_unit(luck) < score_of_elo(elo);
}

static void the_default_aims_at_the_opponent_where_self_play_leads_elsewhere(void **) {
    TunerSetup setup = setup_for(0, TUNER_OPPONENT, 10000);
    setup.start[0] = -0.5;
    Vector point;
    tune(&setup, opponent_has_a_weakness, point);
    assert_true(fabs(point[0] - 0.5) < 0.1);
}

/* A large negative score, most of which is the seed's doing. */
static double luck_dwarfs_skill(const TunerSample *sample, Random *luck) {
    return -1e9 - 1e6 * random_unit(luck) - 100 * pow(sample->point[0] - 0.4, 2);
}

/* More of the weight scores less on nine seeds in ten, but more on average. */
static double a_gamble_pays(const TunerSample *sample, Random *luck) {
    return sample->point[0] * (random_below(luck, 10) ? -1 : 30);
}

static void the_default_raises_the_mean_of_any_solo_score(void **) {
    TunerSetup setup = setup_for(0, TUNER_SOLO, 10000);
    Vector point;
    tune(&setup, luck_dwarfs_skill, point);
    assert_true(fabs(point[0] - 0.4) < 0.02);
    tune(&setup, a_gamble_pays, point);
    assert_true(point[0] > 0.8);
}

int main() {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_same_scores_lead_to_the_same_answer),
        cmocka_unit_test(the_start_stands_until_something_is_learned),
        cmocka_unit_test(no_size_or_result_breaks_a_method),
        cmocka_unit_test(every_method_climbs_a_bowl),
        cmocka_unit_test(the_default_beats_every_other_method_with_half_the_games),
        cmocka_unit_test(the_default_gains_on_an_opponent_that_wins_every_game),
        cmocka_unit_test(the_default_stays_steady_far_ahead_of_its_results),
        cmocka_unit_test(the_default_finds_a_peak_in_a_plateau),
        cmocka_unit_test(the_default_aims_at_the_opponent_where_self_play_leads_elsewhere),
        cmocka_unit_test(the_default_raises_the_mean_of_any_solo_score),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
