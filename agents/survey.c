#include "agents/survey.h"

#include "agents/narrow.h"
#include "agents/score.h"

void survey_init(Survey *survey, const Agent *agent, const Settings *settings, const Shape *shape) {
    survey->choice = (Choice){};
    plan_init(&survey->plan, agent, nullptr, true);
    choice_prepare(&survey->choice, &survey->plan, settings, shape);
}

void survey_destroy(Survey *survey) {
    choice_destroy(&survey->choice);
}

bool survey_take(Survey *survey, const void *state, Decision decision, Problem *problem) {
    choice_begin(&survey->choice, state, decision, false);
    for (Scope scope = 0; scope < SCOPE_COUNT; scope++)
        choice_fill(&survey->choice, scope);
    if (!score_choice(&survey->choice, problem))
        return false;
    survey->rule = narrow_choice(&survey->choice);
    return choice_check(&survey->choice, problem);
}
