#include "harness/tune/spread.h"

#include <math.h>
#include <stdlib.h>

#include "agents/score.h"
#include "agents/survey.h"
#include "games/base/memory.h"
#include "harness/run/job.h"

/* Whole games are played, since a feature may matter only late, unless they go on and on. */
enum { ENOUGH_GAMES = 2, ENOUGH_DECISIONS = 5000, MOST_DECISIONS = 100000, SAMPLED_PAIRS = 64 };

/* What an agent with no weights is given to work with. */
static const double PLAIN_SCORE_SPREAD = 100;

typedef struct {
    Match match;
    Survey survey;
    uint32_t decisions;
    Probed total;
    struct {
        uint32_t decisions;              /* in which it varied */
        double variance, score_variance; /* summed over those */
    } features[AGENT_MAX_FEATURES];
} Probe;

static double variance_of(const double *values, uint32_t count) {
    double sum = 0, squares = 0;
    for (uint32_t i = 0; i < count; i++) {
        sum += values[i] - values[0];
        squares += (values[i] - values[0]) * (values[i] - values[0]);
    }
    return count ? fmax(0, squares - sum * sum / count) / count : 0;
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

bool spread_measure(const Arena *arena, const Agent *agent, uint64_t run_seed, Spread *spreads,
                    Probed *probed, Problem *problem) {
    Probe *probe = memory_zeroed(1, sizeof *probe);
    bool measured = true;
    for (uint32_t game = 0;
         measured && game < ENOUGH_DECISIONS && (game < ENOUGH_GAMES || probe->decisions < ENOUGH_DECISIONS);
         game++)
        measured = measure_game(probe, arena, agent, job_seed(run_seed, PURPOSE_PROBE, game), problem);
    for (uint32_t feature = 0; feature < agent->feature_count; feature++) {
        double variance = probe->features[feature].variance,
               score_variance = probe->features[feature].score_variance;
        if (score_variance == 0)
            score_variance = PLAIN_SCORE_SPREAD * PLAIN_SCORE_SPREAD * probe->features[feature].decisions;
        spreads[feature] = variance > 0
                               ? (Spread){sqrt(variance / probe->decisions), sqrt(score_variance / variance)}
                               : (Spread){0};
    }
    *probed = probe->total;
    match_destroy(&probe->match);
    free(probe);
    return measured;
}
