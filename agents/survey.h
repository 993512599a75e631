/* A full look at one decision, for people and for measurements: every legal pair, with every feature. */
#ifndef KUMITE_SURVEY_H
#define KUMITE_SURVEY_H

#include "agents/choice.h"

typedef struct {
    Plan plan;
    Choice choice;    /* read the pairs through choice_move(), choice_value() and choice_is_left() */
    const Rule *rule; /* the gambit or skill rule that applied, or nullptr */
} Survey;

/* A Survey must not be moved. */
void survey_init(Survey *survey, const Agent *agent, const Settings *settings, const Shape *shape);
void survey_destroy(Survey *survey);

/* Scores every legal pair, and then applies the rules, so that those that they remove have a score too. */
bool survey_take(Survey *survey, const void *state, Decision decision, Problem *problem);

static inline float survey_score(const Survey *survey, uint32_t pair) {
    return survey->choice.sums[SCOPE_PAIR][pair];
}

#endif
