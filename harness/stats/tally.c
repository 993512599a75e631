#include "harness/stats/tally.h"

#include <assert.h>

/* A small tally may have missed a rare result. So each end of the interval takes the spread that the scores
   would have with this many more samples, all at that extreme. */
static constexpr double UNSEEN_SAMPLES = 3;

static double mean_score(const Tally *tally) {
    return tally->samples ? tally->total / (double)tally->samples : 0.5;
}

void tally_add(Tally *tally, double score, int games, int64_t count) {
    assert(score >= 0 && score <= 1 && games > 0 && count >= 0);
    if (count == 0)
        return;
    double distance = score - mean_score(tally), before = (double)tally->samples, added = (double)count;
    tally->squares += distance * distance * before * added / (before + added);
    tally->total += score * added;
    tally->samples += count;
    tally->games += count * games;
    long bin = lround(score * TALLY_STEPS);
    tally->bins[bin].samples += count;
    tally->bins[bin].total += score * added;
}

int64_t tally_pairs(const Tally *tally, int quarters) {
    assert(quarters >= 0 && quarters < TALLY_QUARTERS);
    return tally->bins[quarters * TALLY_STEPS / 4].samples;
}

/* The number of coin flips whose mean would be as steady, given the unseen samples at `distance` from ours.
   Scores of 0 and 1 alone have the most spread there can be, so this is never below the number of samples. */
static double flips(const Tally *tally, double distance) {
    double mean = mean_score(tally), samples = (double)tally->samples;
    double unseen = UNSEEN_SAMPLES * distance * distance;
    return samples * (samples * mean * (1 - mean) + unseen) / (tally->squares + unseen);
}

double tally_effective_games(const Tally *tally) {
    double mean = mean_score(tally);
    return flips(tally, fmax(mean, 1 - mean));
}

/* The lower end of Wilson's interval for `share`, with the continuity correction. */
static double lower_end(const Tally *tally, double share) {
    if (share <= 0)
        return 0;
    double count = flips(tally, share), z = NORMAL_95;
    double wins = fmax(share * count - 0.5, share * count / 4); /* a fraction of a win is still not none */
    return wins * wins / (count * (wins + z * z / 2 + z * sqrt(wins * (1 - wins / count) + z * z / 4)));
}

Estimate tally_score(const Tally *tally) {
    double mean = mean_score(tally);
    if (tally->samples == 0)
        return (Estimate){.value = mean, .low = 0, .high = 1};
    return (Estimate){.value = mean, .low = lower_end(tally, mean), .high = 1 - lower_end(tally, 1 - mean)};
}

Estimate tally_elo(const Tally *tally) {
    Estimate score = tally_score(tally);
    return (Estimate){
        .value = elo_of_score(score.value), .low = elo_of_score(score.low), .high = elo_of_score(score.high)};
}

double tally_superiority(const Tally *tally) {
    double lead = mean_score(tally) - 0.5;
    /* Rounding leaves a trace of spread among equal scores such as 1/3. */
    if (tally->squares > 1e-9)
        return normal_below(lead * (double)tally->samples / sqrt(tally->squares));
    return normal_below(2 * lead * sqrt(tally_effective_games(tally)));
}
