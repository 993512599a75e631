/* The search of a calibration, on curves whose true scores are known. */
#include <math.h>

#include "games/base/compiler.h"
#include "games/random.h"
#include "harness/calibrate/dial.h"
#include "tests/support/test.h"

enum { TRIALS = 300, MOST_ROUNDS = 30 };

static constexpr double TOLERANCE = 0.03;
static constexpr double TARGETS[] = {0.25, 0.5, 0.75};

typedef double Truth(double position);

static double of_logit(double logit) {
    return 1 / (1 + exp(-logit));
}

static double straight(double position) {
    return of_logit(3 - 8 * position);
}

static double steep(double position) {
    return of_logit(2 - 150 * position);
}

static double bent(double position) {
    return of_logit(3 - 9 * sqrt(position));
}

static double late(double position) {
    return of_logit(3 - 6 * pow(position, 6));
}

static double humped(double position) {
    return of_logit(1.3 + 7 * position - 16 * position * position);
}

static double with_a_floor(double position) {
    return 0.2 + 0.7 * exp(-12 * position);
}

static double narrow(double position) {
    return 0.6 - 0.2 * position;
}

/* Returns the games played. */
static uint64_t search(Dial *dial, Truth *truth, Random *random) {
    uint64_t games = 0;
    for (size_t turn = 0; turn < MOST_ROUNDS * COUNT_OF(TARGETS); turn++) {
        Aim aim = dial_aim(dial, TARGETS[turn % COUNT_OF(TARGETS)], TOLERANCE);
        if (aim.probe_games == 0)
            continue;
        double chance = truth(aim.position);
        int64_t wins = 0;
        for (uint64_t i = 0; i < aim.probe_games; i++)
            wins += random_unit(random) < chance;
        Tally tally = {};
        tally_add(&tally, 1, 1, wins);
        tally_add(&tally, 0, 1, (int64_t)aim.probe_games - wins);
        dial_add(dial, aim.position, &tally);
        games += aim.probe_games;
    }
    return games;
}

/* How many levels in a hundred are further from their targets than the tolerance, before any check. */
static uint64_t percent_missed(Truth *truth, uint64_t most_games) {
    Random random = {1};
    uint64_t games = 0, misses = 0;
    for (int trial = 0; trial < TRIALS; trial++) {
        Dial dial = {};
        games += search(&dial, truth, &random);
        for (size_t i = 0; i < COUNT_OF(TARGETS); i++)
            misses += fabs(truth(dial_aim(&dial, TARGETS[i], TOLERANCE).position) - TARGETS[i]) > TOLERANCE;
        dial_destroy(&dial);
    }
    assert_in_range(games / TRIALS, 1, most_games);
    return 100 * misses / (TRIALS * COUNT_OF(TARGETS));
}

/* Knowing each position beforehand, it would take 6,250 games to measure the three scores as closely. */
static void lands_within_the_tolerance_on_curves_of_many_shapes(void **) {
    Truth *const shapes[] = {straight, steep, bent, late, humped};
    for (size_t i = 0; i < COUNT_OF(shapes); i++)
        assert_int_equal(percent_missed(shapes[i], 8000), 0);
}

/* A line fits worst just above a plateau. It is then for the check to catch the miss. */
static void mostly_lands_just_above_a_plateau(void **) {
    assert_in_range(percent_missed(with_a_floor, 9000), 0, 8);
}

static void gives_up_early_on_what_is_out_of_range(void **) {
    Random random = {2};
    uint64_t games = 0;
    for (int trial = 0; trial < TRIALS; trial++) {
        Dial dial = {};
        games += search(&dial, narrow, &random);
        Aim low = dial_aim(&dial, 0.25, TOLERANCE), even = dial_aim(&dial, 0.5, TOLERANCE),
            high = dial_aim(&dial, 0.75, TOLERANCE);
        assert_true(low.is_beyond && low.position == 1 && high.is_beyond && high.position == 0);
        assert_false(even.is_beyond);
        dial_destroy(&dial);
    }
    assert_in_range(games / TRIALS, 1, 4500);
}

int main() {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(lands_within_the_tolerance_on_curves_of_many_shapes),
        cmocka_unit_test(mostly_lands_just_above_a_plateau),
        cmocka_unit_test(gives_up_early_on_what_is_out_of_range),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
