#include "harness/tune/spread.h"

#include <math.h>
#include <stdlib.h>

#include "agents/score.h"
#include "agents/survey.h"
#include "games/base/memory.h"
#include "harness/run/job.h"

/* Whole games are played, since a feature may matter only late, unless they go on and on. */
enum {
    ENOUGH_GAMES = 2,
    PATIENT_GAMES = 16,
    MOST_GAMES = 5000, /* a game may end with no decision at all */
    ENOUGH_DECISIONS = 5000,
    MOST_DECISIONS = 100000,
    SAMPLED_PAIRS = 64
};

/* For an agent with no weights, what a feature's typical gap between two moves is worth. */
static constexpr double PLAIN_SCORE_GAP = 100;

typedef struct {
    uint32_t decisions;              /* in which it varied */
    double variance, score_variance; /* summed over those */
    double gaps, log_gaps;           /* between two moves that it tells apart, where no score does */
} Sums;

typedef struct {
    Match match;
    Survey survey;
    uint32_t decisions;
    Probed total;
    Sums features[AGENT_MAX_FEATURES];
} Probe;

static double variance_of(const double *values, uint32_t count) {
    double sum = 0, squares = 0;
    for (uint32_t i = 0; i < count; i++) {
        sum += values[i] - values[0];
        squares += (values[i] - values[0]) * (values[i] - values[0]);
    }
    return count ? fmax(0, squares - sum * sum / count) / count : 0;
}

static void add_gaps(Sums *sums, const double *values, uint32_t count) {
    for (uint32_t i = 0; i < count; i++) {
        double gap = fabs(values[i] - values[(i + (count + 1) / 2) % count]);
        sums->gaps += gap > 0;
        sums->log_gaps += gap > 0 ? log(gap) : 0;
    }
}

/* An agent with no weights plays at random, into ruinous positions whose huge values swamp a variance. The
   geometric mean of the gaps takes little notice of them. */
static Spread spread_of(const Sums *sums, uint32_t decisions) {
    if (sums->variance == 0)
        return (Spread){};
    double natural = sums->score_variance > 0 ? sqrt(sums->score_variance / sums->variance)
                                              : PLAIN_SCORE_GAP / exp(sums->log_gaps / fmax(1, sums->gaps));
    return (Spread){sqrt(sums->variance / decisions), natural};
}

static void measure_decision(Probe *probe, const Agent *agent) {
    const Choice *choice = &probe->survey.choice;
    uint32_t pairs[SAMPLED_PAIRS], count = 0, seen = 0;
    Random random = {probe->decisions++};
    for (uint32_t pair = 0; pair < choice->pairs.count; pair++) {
        if (!choice_is_left(choice, pair))
            continue;
        /* Reservoir sampling: each pair that is left has the same chance. */
        seen++;
        uint32_t place = count < SAMPLED_PAIRS ? count++ : random_below(&random, seen);
        if (place < SAMPLED_PAIRS)
            pairs[place] = pair;
    }
    double values[SAMPLED_PAIRS];
    for (uint32_t i = 0; i < count; i++)
        values[i] = survey_score(&probe->survey, pairs[i]);
    double score_variance = variance_of(values, count);
    for (uint32_t feature = 0; feature < agent->feature_count; feature++) {
        for (uint32_t i = 0; i < count; i++)
            values[i] = score_curve(&agent->features[feature].curve, choice_value(choice, feature, pairs[i]));
        double variance = variance_of(values, count);
        probe->features[feature].decisions += variance > 0;
        probe->features[feature].variance += variance;
        probe->features[feature].score_variance += variance > 0 ? score_variance : 0;
        if (variance > 0 && score_variance == 0)
            add_gaps(&probe->features[feature], values, count);
    }
}

static bool measure_game(Probe *probe, const Arena *arena, const Agent *agent, uint64_t seed,
                         Problem *problem) {
    Match *match = &probe->match;
    match_start_alike(match, arena, agent, seed);
    survey_init(&probe->survey, agent, &match->settings, &arena->shape);
    bool measured = true;
    for (Decision decision;
         measured && probe->decisions < MOST_DECISIONS && arena->game->advance(match->state, &decision);) {
        measured = survey_take(&probe->survey, match->state, decision, problem);
        if (measured)
            measure_decision(probe, agent);
        measured = measured && match_step(match, decision, problem);
    }
    probe->total.games++;
    for (int32_t seat = 0; seat < arena->shape.seats; seat++)
        probe->total.decisions += match->players[seat].decisions;
    survey_destroy(&probe->survey);
    return measured;
}

/* A weight may matter only in some games, so a few more are played before it is said to do nothing. */
static bool is_enough(const Probe *probe, const Agent *agent, uint32_t games) {
    bool all_vary = true;
    for (uint32_t feature = 0; feature < agent->feature_count; feature++) {
        const Term *term = &agent->features[feature];
        all_vary &= !term->weighted || term->fixed || probe->features[feature].decisions > 0;
    }
    return games >= MOST_GAMES || probe->decisions >= MOST_DECISIONS ||
           (probe->decisions >= ENOUGH_DECISIONS && games >= (all_vary ? ENOUGH_GAMES : PATIENT_GAMES));
}

bool spread_measure(const Arena *arena, const Agent *agent, uint64_t run_seed, Spread *spreads,
                    Probed *probed, Problem *problem) {
    Probe *probe = memory_zeroed(1, sizeof *probe);
    bool measured = true;
    for (uint32_t game = 0; measured && !is_enough(probe, agent, game); game++)
        measured = measure_game(probe, arena, agent, job_seed(run_seed, PURPOSE_PROBE, game), problem);
    for (uint32_t feature = 0; feature < agent->feature_count; feature++)
        spreads[feature] = spread_of(&probe->features[feature], probe->decisions);
    *probed = probe->total;
    match_destroy(&probe->match);
    free(probe);
    return measured;
}
