/* The statistics against published answers, and at their edges. test_coverage.c has the simulations. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "games/base/compiler.h"
#include "games/random.h"
#include "harness/stats/mean.h"
#include "harness/stats/ratings.h"
#include "harness/stats/sprt.h"
#include "tests/support/test.h"

enum { MAX_FIELDS = 16, MAX_PAIRINGS = RATINGS_MAX_AGENTS * (RATINGS_MAX_AGENTS - 1) / 2 };

#define assert_near(actual, expected, tolerance)                                               \
    do {                                                                                       \
        if (!(fabs((actual) - (expected)) <= (tolerance)))                                     \
            fail_msg("%s is %.12g, not %.12g", #actual, (double)(actual), (double)(expected)); \
    } while (0)

typedef struct {
    FILE *file;
    char line[512];
    const char *fields[MAX_FIELDS];
} Csv;

static bool csv_next(Csv *csv) {
    char *rest = fgets(csv->line, sizeof csv->line, csv->file);
    if (!rest) {
        fclose(csv->file);
        return false;
    }
    rest[strcspn(rest, "\r\n")] = '\0';
    for (size_t i = 0; i < MAX_FIELDS; i++)
        csv->fields[i] = rest ? strsep(&rest, ",") : "";
    return true;
}

static void csv_open(Csv *csv, const char *path) {
    csv->file = fopen(path, "r");
    assert_non_null(csv->file);
    assert_true(csv_next(csv));
}

static double csv_number(const Csv *csv, int field) {
    return strtod(csv->fields[field], nullptr);
}

static void assert_ordered(Estimate estimate) {
    assert_true(estimate.low <= estimate.value && estimate.value <= estimate.high); /* false for NaN */
}

static void pairs_match_fishtest(void **) {
    enum { COUNTS = 1, ELO0 = 6, ELO1, ELO, LOW, HIGH, LOS, LLR, FLAGS };
    Csv csv;
    int rows = 0, intervals = 0;
    for (csv_open(&csv, "tests/data/pair-statistics.csv"); csv_next(&csv); rows++) {
        Tally tally = {};
        for (int quarters = 0; quarters < TALLY_QUARTERS; quarters++) {
            tally_add(&tally, quarters / 4.0, 2, (int64_t)csv_number(&csv, COUNTS + quarters));
            assert_int_equal(tally_pairs(&tally, quarters), csv_number(&csv, COUNTS + quarters));
        }
        assert_near(sprt_llr(&tally, csv_number(&csv, ELO0), csv_number(&csv, ELO1)), csv_number(&csv, LLR),
                    1e-6);
        Estimate elo = tally_elo(&tally);
        assert_ordered(elo);
        if (*csv.fields[FLAGS] || tally.samples < 1000)
            continue;
        double width = csv_number(&csv, HIGH) - csv_number(&csv, LOW);
        assert_near(elo.value, csv_number(&csv, ELO), 1e-6);
        assert_near(fabs(elo.low - csv_number(&csv, LOW)) + fabs(elo.high - csv_number(&csv, HIGH)), 0,
                    0.02 * width);
        assert_near(tally_superiority(&tally), csv_number(&csv, LOS), 1e-6);
        intervals++;
    }
    assert_int_equal(rows, 44);
    assert_int_equal(intervals, 8);
}

static void every_count_has_an_answer(void **) {
    static const int64_t counts[] = {0, 1, 7, INT64_C(1) << 40};
    for (int choice = 0; choice < 1 << 2 * TALLY_QUARTERS; choice++) {
        Tally tally = {};
        for (int quarters = 0; quarters < TALLY_QUARTERS; quarters++)
            tally_add(&tally, quarters / 4.0, 2, counts[choice >> 2 * quarters & 3]);
        Estimate score = tally_score(&tally);
        assert_ordered(score);
        assert_ordered(tally_elo(&tally));
        assert_true(score.low >= 0 && score.low < score.high && score.high <= 1);
        assert_true(tally_superiority(&tally) >= 0 && tally_superiority(&tally) <= 1);
        assert_true(isfinite(sprt_llr(&tally, 0, 5)) &&
                    isfinite(sprt_llr(&tally, -SPRT_MAX_ELO, SPRT_MAX_ELO)));
    }
}

static void a_clean_sweep_is_not_certainty(void **) {
    Tally tally = {};
    tally_add(&tally, 1, 2, 3);
    Estimate elo = tally_elo(&tally);
    assert_true(isinf(elo.value) && isinf(elo.high) && elo.low < 0);
    assert_near(tally_superiority(&tally), normal_below(sqrt(3)), 1e-12);
    assert_int_equal(sprt_verdict(sprt_llr(&tally, 0, 10)), SPRT_INCONCLUSIVE);
    tally_add(&tally, 1, 2, 200);
    assert_string_equal(sprt_verdict_name(sprt_verdict(sprt_llr(&tally, 0, 10))), "h1");
}

static void shares_between_the_quarters_keep_their_value(void **) {
    Tally tally = {};
    for (int i = 0; i < 3000; i++)
        tally_add(&tally, i % 2 ? 1.0 / 3 : 5.0 / 7, 7, 1);
    double mean = (1.0 / 3 + 5.0 / 7) / 2, error = (5.0 / 7 - mean) / sqrt(3000);
    assert_near(tally_score(&tally).value, mean, 1e-12);
    assert_near(tally_score(&tally).high - mean, NORMAL_95 * error, 0.05 * error);
    double normal_llr = pow((mean - 0.5) / error, 2) / 2;
    assert_near(sprt_llr(&tally, 0, elo_of_score(mean)), normal_llr, 0.01 * normal_llr);
}

static void a_mean_reaches_further_towards_its_tail(void **) {
    static const double figures[] = {1, 2, 3, 4, 40};
    Mean mean = {};
    for (size_t i = 0; i < COUNT_OF(figures); i++) {
        assert_int_equal(isinf(mean_estimate(&mean).high) != 0, i < 2);
        assert_true(mean_superiority(&mean) >= 0.5);
        assert_true((mean_superiority(&mean) > 0.975) == (mean_lead(&mean).low > 0));
        mean_add(&mean, figures[i]);
    }
    assert_near(mean.squares, 1130, 1e-9);
    assert_near(mean.cubes, 25200, 1e-9);
    Estimate estimate = mean_estimate(&mean);
    assert_near(estimate.low, 10 - 2.776 * sqrt(1130.0 / 20), 0.03);
    assert_true(estimate.high - 10 > 1.5 * (10 - estimate.low));
}

static void a_few_equal_differences_are_no_sure_lead(void **) {
    Mean differences = {};
    for (int count = 1; count <= 6; count++) {
        double points = pow(10, count - 1);
        mean_add(&differences, (points + 0.3) - (points + 0.2)); /* each is rounded in its own way */
        assert_int_equal(mean_lead(&differences).low > 0, count >= 4);
        assert_int_equal(mean_superiority(&differences) > 0.975, count >= 4);
    }
}

typedef struct {
    char names[RATINGS_MAX_AGENTS][16];
    size_t agent_count, pairing_count, group_count;
    RatedPairing pairings[MAX_PAIRINGS];
    Tally tallies[MAX_PAIRINGS];
    Rating ratings[RATINGS_MAX_AGENTS];
} League;

static League league;

static size_t agent_named(const char *name) {
    for (size_t i = 0; i < league.agent_count; i++)
        if (strcmp(league.names[i], name) == 0)
            return i;
    snprintf(league.names[league.agent_count], sizeof league.names[0], "%s", name);
    return league.agent_count++;
}

static Tally *meet(size_t a, size_t b, double wins, double draws, double losses) {
    Tally *tally = &league.tallies[league.pairing_count];
    *tally = (Tally){};
    tally_add(tally, 1, 1, (int64_t)wins);
    tally_add(tally, 0.5, 1, (int64_t)draws);
    tally_add(tally, 0, 1, (int64_t)losses);
    league.pairings[league.pairing_count++] = (RatedPairing){.a = a, .b = b, .tally = tally};
    return tally;
}

static void league_start(size_t agent_count) {
    league.agent_count = agent_count;
    league.pairing_count = 0;
}

static const Rating *league_fit() {
    league.group_count =
        ratings_fit(league.pairings, league.pairing_count, league.agent_count, nullptr, league.ratings);
    for (size_t i = 0; i < league.agent_count; i++) {
        Rating rating = league.ratings[i];
        assert_ordered(rating.elo);
        assert_int_equal(isfinite(rating.elo.low) != 0,
                         rating.kind == RATING_FINITE || rating.kind == RATING_AT_LEAST);
        assert_int_equal(isfinite(rating.elo.high) != 0,
                         rating.kind == RATING_FINITE || rating.kind == RATING_AT_MOST);
    }
    return league.ratings;
}

static const Rating *fit_table(const char *table) {
    league_start(0);
    Csv csv;
    for (csv_open(&csv, "tests/data/round-robin-games.csv"); csv_next(&csv);) {
        if (strcmp(csv.fields[0], table) != 0)
            continue;
        size_t a = agent_named(csv.fields[1]), b = agent_named(csv.fields[2]);
        meet(a, b, csv_number(&csv, 3), csv_number(&csv, 4), csv_number(&csv, 5));
    }
    return league_fit();
}

static void ratings_match_ordo(void **) {
    Csv csv;
    int rows = 0;
    for (csv_open(&csv, "tests/data/round-robin-ratings.csv"); csv_next(&csv); rows++) {
        const Rating *ratings = fit_table(csv.fields[0]);
        assert_near(ratings[agent_named(csv.fields[1])].elo.value, csv_number(&csv, 2), 0.01);
    }
    assert_int_equal(rows, 9);
}

static void tables_with_no_finite_answer(void **) {
    double half_gap = elo_of_score(0.6) / 2;
    const Rating *ratings = fit_table("deg_unbeaten");
    assert_int_equal(ratings[0].kind, RATING_AT_LEAST);
    assert_near(ratings[0].elo.low, elo_of_score(pow(0.025, 1.0 / 40)), 10);
    assert_near(ratings[1].elo.value, half_gap, 0.01);
    assert_near(ratings[2].elo.value, -half_gap, 0.01);

    ratings = fit_table("deg_disconnected");
    assert_int_equal(league.group_count, 2);
    assert_true(ratings[1].group == 0 && ratings[2].group == 1);
    assert_near(ratings[0].elo.value, half_gap, 0.01);
    assert_near(ratings[2].elo.value, elo_of_score(0.75) / 2, 0.01);

    ratings = fit_table("deg_tiers");
    assert_int_equal(league.group_count, 1);
    assert_near(ratings[0].elo.value, half_gap, 0.01);
    assert_true(ratings[2].kind == RATING_AT_MOST && ratings[3].kind == RATING_AT_MOST);
    assert_true(ratings[3].elo.high < ratings[2].elo.high && ratings[2].elo.high < -200);
}

static void a_ladder_with_no_upsets_is_rated_from_its_middle(void **) {
    league_start(5);
    for (size_t a = 0; a < 5; a++)
        for (size_t b = 0; b < a; b++)
            meet(a, b, 1000, 0, 0);
    const Rating *ratings = league_fit();
    assert_true(ratings[2].kind == RATING_FINITE && ratings[2].elo.value == 0);
    double bound = elo_of_score(pow(0.025, 1.0 / 1000)); /* Clopper and Pearson's */
    assert_near(ratings[3].elo.low, bound, 1);
    assert_near(ratings[1].elo.high, -bound, 1);
    assert_true(ratings[4].elo.low > 2 * bound && ratings[0].elo.high < -2 * bound);
}

static void agents_off_the_scale_are_unknown(void **) {
    league_start(5);
    meet(0, 1, 6, 0, 4);
    meet(0, 2, 10, 0, 0);
    meet(3, 2, 10, 0, 0);
    meet(3, 4, 0, 0, 0);
    const Rating *ratings = league_fit();
    assert_true(ratings[3].kind == RATING_UNKNOWN && ratings[3].group == 0);
    assert_true(ratings[4].kind == RATING_UNKNOWN && ratings[4].group == 1);
}

static void games_that_repeat_each_other_count_once(void **) {
    league_start(2);
    Tally *tally = meet(0, 1, 600, 0, 400);
    Estimate single = league_fit()[0].elo;
    assert_near(2 * single.low, tally_elo(tally).low, 0.5);
    tally->games *= 2;
    assert_near(league_fit()[0].elo.low, single.low, 0.1);
}

static void any_table_has_an_answer(void **) {
    static const double counts[] = {0, 0, 0, 0, 1, 3, 1000, 1e7};
    Random random = {1};
    for (uint32_t table = 0; table < 300; table++) {
        league_start(2 + random_below(&random, 6));
        for (size_t a = 0; a < league.agent_count; a++)
            for (size_t b = 0; b < a; b++)
                meet(a, b, counts[random_below(&random, 8)], 0, counts[random_below(&random, 5 + table % 4)]);
        league_fit();
    }
}

static void the_largest_table(void **) {
    league_start(RATINGS_MAX_AGENTS);
    for (size_t a = 0; a < RATINGS_MAX_AGENTS; a++)
        for (size_t b = 0; b < a; b++) {
            double wins = round(1e5 * score_of_elo(10.0 * (double)(a - b)));
            meet(a, b, wins, 0, 1e5 - wins);
        }
    const Rating *ratings = league_fit();
    for (size_t a = 0; a < RATINGS_MAX_AGENTS; a++)
        assert_near(ratings[a].elo.value, 10.0 * (double)a - 315, 0.01);
}

int main() {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(pairs_match_fishtest),
        cmocka_unit_test(every_count_has_an_answer),
        cmocka_unit_test(a_clean_sweep_is_not_certainty),
        cmocka_unit_test(shares_between_the_quarters_keep_their_value),
        cmocka_unit_test(a_mean_reaches_further_towards_its_tail),
        cmocka_unit_test(a_few_equal_differences_are_no_sure_lead),
        cmocka_unit_test(ratings_match_ordo),
        cmocka_unit_test(tables_with_no_finite_answer),
        cmocka_unit_test(a_ladder_with_no_upsets_is_rated_from_its_middle),
        cmocka_unit_test(agents_off_the_scale_are_unknown),
        cmocka_unit_test(games_that_repeat_each_other_count_once),
        cmocka_unit_test(any_table_has_an_answer),
        cmocka_unit_test(the_largest_table),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
