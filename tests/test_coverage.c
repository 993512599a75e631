/* Do the intervals cover the truth, and does the sequential test err as often as it says? Each test prints
   the figure that stands in docs/statistics.md. */
#include <stdio.h>

#include "games/base/compiler.h"
#include "games/random.h"
#include "harness/stats/mean.h"
#include "harness/stats/ratings.h"
#include "harness/stats/sprt.h"
#include "tests/support/test.h"

static constexpr double LEAST_COVERAGE = 0.93;

static bool covers(Estimate estimate, double truth) {
    return estimate.low <= truth && truth <= estimate.high;
}

/* The lowest and the mean coverage over a set of cases. */
typedef struct {
    double least, total, cases;
} Coverage;

static void coverage_add(Coverage *coverage, double share) {
    coverage->least = coverage->cases++ ? fmin(coverage->least, share) : share;
    coverage->total += share;
}

/* An interval that always covers would be no use either. */
static void coverage_check(const Coverage *coverage, double highest_mean) {
    double mean = coverage->total / coverage->cases;
    printf("%.0f cases: coverage at least %.1f%%, mean %.1f%%\n", coverage->cases, 100 * coverage->least,
           100 * mean);
    assert_true(coverage->least >= LEAST_COVERAGE);
    assert_true(mean <= highest_mean);
}

/* Samples that take two values are the hardest for an interval, and their coverage can be summed exactly. */
static void cover_two_values(Coverage *coverage, double low, double high, int samples) {
    Estimate estimates[1001];
    double log_ways[1001];
    for (int highs = 0; highs <= samples; highs++) {
        Tally tally = {};
        tally_add(&tally, low, 2, samples - highs);
        tally_add(&tally, high, 2, highs);
        estimates[highs] = tally_score(&tally);
        log_ways[highs] = highs ? log_ways[highs - 1] + log((samples - highs + 1.0) / highs) : 0;
    }
    for (int elo = -1500; elo <= 1500; elo += 5) {
        double chance = score_of_elo(elo), truth = low + chance * (high - low), covered = 0;
        double log_high = log(chance), log_low = log1p(-chance);
        for (int highs = 0; highs <= samples; highs++)
            if (covers(estimates[highs], truth))
                covered += exp(log_ways[highs] + highs * log_high + (samples - highs) * log_low);
        coverage_add(coverage, covered);
    }
}

static void score_intervals_cover_every_two_valued_pairing(void **) {
    static const int sizes[] = {1, 2, 3, 5, 7, 10, 14, 20, 30, 50, 100, 200, 1000};
    Coverage coverage = {};
    for (size_t size = 0; size < COUNT_OF(sizes); size++)
        for (int high = 1; high <= 4; high++)
            for (int low = 0; low < high; low++)
                cover_two_values(&coverage, low / 4.0, high / 4.0, sizes[size]);
    coverage_check(&coverage, 0.995);
}

/* Two games with the seats swapped. */
typedef struct {
    double seat_edge; /* in Elo */
    double draws;     /* the chance that a game is drawn between equals */
    double repeats;   /* the chance that the seed decides both games alike */
} PairModel;

static const PairModel pair_models[] = {{0, 0, 0}, {0, 0.7, 0}, {500, 0, 0}, {50, 0.2, 0.8}};

static double expected_score(PairModel model, double elo) {
    return (score_of_elo(elo + model.seat_edge) + score_of_elo(elo - model.seat_edge)) / 2;
}

static double game_score(double luck, double chance, double draws) {
    double margin = draws * fmin(chance, 1 - chance);
    return luck < chance - margin ? 1 : luck < chance + margin ? 0.5 : 0;
}

static Tally *play_pairs(Tally *tally, PairModel model, double elo, int pairs, Random *random) {
    double first = score_of_elo(elo + model.seat_edge), second = score_of_elo(elo - model.seat_edge);
    for (int pair = 0; pair < pairs; pair++) {
        double luck = random_unit(random), score = game_score(luck, first, model.draws);
        if (random_unit(random) >= model.repeats)
            luck = random_unit(random);
        tally_add(tally, (score + game_score(luck, second, model.draws)) / 2, 2, 1);
    }
    return tally;
}

static void score_intervals_cover_swapped_pairs(void **) {
    enum { TRIALS = 1500 };
    static const int sizes[] = {3, 10, 30, 200};
    static const double elos[] = {0, 100, 300, 500, 700, 1000};
    Random random = {1};
    Coverage coverage = {};
    for (size_t model = 0; model < COUNT_OF(pair_models); model++)
        for (size_t i = 0; i < COUNT_OF(sizes) * COUNT_OF(elos); i++) {
            double elo = elos[i % COUNT_OF(elos)], covered = 0;
            for (int trial = 0; trial < TRIALS; trial++) {
                Tally tally = {};
                play_pairs(&tally, pair_models[model], elo, sizes[i / COUNT_OF(elos)], &random);
                covered += covers(tally_score(&tally), expected_score(pair_models[model], elo));
            }
            coverage_add(&coverage, covered / TRIALS);
        }
    coverage_check(&coverage, 0.99);
}

static void the_sequential_test_errs_one_time_in_twenty(void **) {
    enum { TRIALS = 1000, ELO = 40 };
    Random random = {2};
    double all_errors = 0, all_trials = 0;
    for (size_t i = 0; i < 2 * COUNT_OF(pair_models); i++) {
        PairModel model = pair_models[i / 2];
        double elo1 = elo_of_score(expected_score(model, ELO * (1 + model.seat_edge / 250))), errors = 0;
        for (int trial = 0; trial < TRIALS; trial++) {
            Tally tally = {};
            SprtVerdict verdict = SPRT_INCONCLUSIVE;
            while (verdict == SPRT_INCONCLUSIVE) {
                play_pairs(&tally, model, i % 2 ? ELO * (1 + model.seat_edge / 250) : 0, 4, &random);
                verdict = sprt_verdict(sprt_llr(&tally, 0, elo1));
            }
            errors += verdict != (i % 2 ? SPRT_H1 : SPRT_H0);
        }
        printf("model %zu, H%zu true: %.1f%% wrong\n", i / 2, i % 2, 100 * errors / TRIALS);
        assert_true(errors / TRIALS < 0.065);
        all_errors += errors;
        all_trials += TRIALS;
    }
    double rate = all_errors / all_trials;
    printf("in all: %.1f%% wrong\n", 100 * rate);
    assert_true(rate > 0.03 && rate <= 0.05);
}

static double exponential(Random *random) {
    return -log1p(-random_unit(random));
}

static void mean_intervals_cover_skewed_scores(void **) {
    enum { TRIALS = 4000 };
    static const int sizes[] = {2, 3, 5, 10, 20, 50, 300};
    Random random = {3};
    Coverage coverage = {};
    for (size_t size = 0; size < COUNT_OF(sizes); size++) {
        double covered[3] = {};
        for (int trial = 0; trial < TRIALS; trial++) {
            Mean scores = {}, equal_gaps = {}, unequal_gaps = {};
            for (int i = 0; i < sizes[size]; i++) {
                double first = exponential(&random), second = exponential(&random);
                mean_add(&scores, first);
                mean_add(&equal_gaps, first - second);
                mean_add(&unequal_gaps, first - 3 * second);
            }
            covered[0] += covers(mean_estimate(&scores), 1);
            covered[1] += covers(mean_estimate(&equal_gaps), 0);
            covered[2] += covers(mean_estimate(&unequal_gaps), -2);
        }
        for (size_t i = 0; i < COUNT_OF(covered); i++)
            coverage_add(&coverage, covered[i] / TRIALS);
    }
    coverage_check(&coverage, 0.98);
}

/* The share of a four-agent ladder's ratings that are covered. The truth is taken about the same core. */
static double cover_ladder(PairModel model, double rung, int pairs, Random *random) {
    enum { AGENTS = 4, PAIRINGS = 6 };
    Tally tallies[PAIRINGS] = {{}};
    RatedPairing pairings[PAIRINGS];
    for (size_t a = 0, i = 0; a < AGENTS; a++)
        for (size_t b = 0; b < a; b++, i++)
            pairings[i] =
                (RatedPairing){a, b, play_pairs(&tallies[i], model, rung * (double)(a - b), pairs, random)};
    Rating ratings[AGENTS];
    ratings_fit(pairings, PAIRINGS, AGENTS, nullptr, ratings);
    Mean core = {};
    for (size_t agent = 0; agent < AGENTS; agent++)
        if (ratings[agent].kind == RATING_FINITE)
            mean_add(&core, rung * (double)agent);
    double covered = 0;
    for (size_t agent = 0; agent < AGENTS; agent++)
        covered += covers(ratings[agent].elo, rung * (double)agent - core.value);
    return covered / AGENTS;
}

static void rating_intervals_cover_ladders(void **) {
    enum { TRIALS = 400 };
    static const PairModel models[] = {{0, 0, 0}, {0, 0.7, 0}, {0, 0, 0.8}};
    static const double rungs[] = {0, 200, 500, 800};
    static const int sizes[] = {5, 30, 200};
    Random random = {4};
    Coverage coverage = {};
    for (size_t model = 0; model < COUNT_OF(models); model++)
        for (size_t i = 0; i < COUNT_OF(rungs) * COUNT_OF(sizes); i++) {
            double covered = 0;
            for (int trial = 0; trial < TRIALS; trial++)
                covered += cover_ladder(models[model], rungs[i / COUNT_OF(sizes)], sizes[i % COUNT_OF(sizes)],
                                        &random);
            coverage_add(&coverage, covered / TRIALS);
        }
    coverage_check(&coverage, 0.99);
}

int main() {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(score_intervals_cover_every_two_valued_pairing),
        cmocka_unit_test(score_intervals_cover_swapped_pairs),
        cmocka_unit_test(the_sequential_test_errs_one_time_in_twenty),
        cmocka_unit_test(mean_intervals_cover_skewed_scores),
        cmocka_unit_test(rating_intervals_cover_ladders),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
