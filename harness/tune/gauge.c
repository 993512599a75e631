/* Like those of climb.c, the constants here were chosen on made-up landscapes. */
#include "harness/tune/gauge.h"

/* In log odds: the spreads are sized so that an inner gauge wins one game in seven. */
static constexpr double INNER_COST = 1.8;

/* Gauges come often at first and ever more rarely, inner and outer by turns. */
bool gauges_ask(Gauges *gauges, const TunerSetup *setup, Trial *trial) {
    if ((double)gauges->asked >= 1.75 * sqrt(((double)trial->number + 1) / setup->games_per_sample))
        return false;
    trial->role = gauges->asked++ % 2 ? PROBE_OUTER : PROBE_INNER;
    trial->note = gauges->log_size;
    return true;
}

/* What one more gauge counts for, among all so far. The first sizes count as some games too, so that no
   single gauge settles them. */
static double latest_share(const Gauges *gauges, const TunerSetup *setup) {
    constexpr double PRIOR_GAMES = 8;
    return setup->games_per_sample / (gauges->inner_games + PRIOR_GAMES);
}

/* The cost of a perturbation goes as the square of its size. */
static double expected_score(double log_oversize) {
    return 1 / (1 + exp(INNER_COST * exp(2 * log_oversize)));
}

/* A gauge is judged at the size at which it was asked. Otherwise all those that were in play together would
   each correct the same error. */
static void read_inner(Gauges *gauges, const TunerSetup *setup, const Trial *trial, double score,
                       Climb *climb) {
    gauges->inner_games += setup->games_per_sample;
    gauges->inner_score = score;
    double surprise = (score - expected_score(trial->note - gauges->log_size)) / expected_score(0);
    double change = clip(0.55 * surprise * latest_share(gauges, setup), 0.3);
    gauges->log_size += change;
    climb_resize(climb, setup, exp(change));
}

/* In many games an agent can get only so bad. Perturbations then look cheap however wide they are, and show
   no slope. The sign of it is that tripling one costs less than making it did. */
static void read_outer(Gauges *gauges, const TunerSetup *setup, double score, Climb *climb) {
    double share = latest_share(gauges, setup), memory = exp(-3 * share), gap = score - gauges->inner_score;
    gauges->levelling.sum = memory * gauges->levelling.sum + gap;
    gauges->levelling.noise = memory * memory * gauges->levelling.noise + gap * gap;
    double deviations = gauges->levelling.sum / sqrt(gauges->levelling.noise + 1) - 0.2;
    /* The ceiling falls faster than it recovers. */
    double rate = deviations > 0 ? 1.4 : 0.45;
    climb_move_ceiling(climb, setup, exp(-rate * deviations * share));
}

void gauges_tell(Gauges *gauges, const TunerSetup *setup, const Trial *trial, DuelResult result,
                 Climb *climb) {
    double score = result.score;
    /* A gauge aims at a share of wins, so in a solo game the higher score wins. */
    if (setup->objective == TUNER_SOLO)
        score = (1 + (score > result.rival_score) - (score < result.rival_score)) / 2.0;
    if (trial->role == PROBE_INNER)
        read_inner(gauges, setup, trial, score, climb);
    else
        read_outer(gauges, setup, score, climb);
}
