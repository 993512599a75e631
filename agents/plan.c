#include "agents/plan.h"

#include <string.h>

static void use_rules(Plan *plan, Rules rules) {
    for (uint32_t number = 0; number < rules.count; number++) {
        const Rule *rule = &rules.items[number];
        for (uint32_t i = 0; i < rule->when_count; i++)
            plan->uses[rule->when[i].feature] = true;
        for (uint32_t i = 0; i < rule->keep_count; i++)
            plan->uses[rule->keep[i].feature] = true;
    }
}

static void use_weights(Plan *plan, const float *weights) {
    uint32_t count = 0;
    for (Scope scope = 0; scope < SCOPE_COUNT; scope++) {
        plan->first_addend[scope] = count;
        for (uint32_t feature = 0; feature < plan->agent->feature_count; feature++) {
            const Term *term = &plan->agent->features[feature];
            float weight = weights ? weights[feature] : (float)term->weight;
            if (term->feature->scope != scope || weight == 0)
                continue;
            plan->uses[feature] = true;
            plan->addends[count++] = (Addend){.feature = feature,
                                              .weight = weight,
                                              .gain = term->feature->gain,
                                              .topics = term->curve.count ? 0 : term->feature->topics,
                                              .curve = term->curve.count ? &term->curve : nullptr};
        }
    }
    plan->first_addend[SCOPE_COUNT] = count;
}

void plan_init(Plan *plan, const Agent *agent, const float *weights, bool every_feature) {
    plan->agent = agent;
    for (uint32_t feature = 0; feature < agent->feature_count; feature++) {
        plan->scopes[feature] = (uint8_t)agent->features[feature].feature->scope;
        plan->topics[feature] = agent->features[feature].feature->topics;
    }
    memset(plan->uses, every_feature, sizeof plan->uses);
    use_rules(plan, agent->filters);
    use_rules(plan, agent->gambits);
    use_rules(plan, agent->skills);
    use_weights(plan, weights);

    memset(plan->evaluators, 0, sizeof plan->evaluators);
    for (uint32_t evaluator = 0, feature = 0; evaluator < agent->evaluator_count; evaluator++)
        for (uint32_t i = 0; i < agent->evaluators[evaluator]->feature_count; i++, feature++)
            plan->evaluators[plan_scope(plan, feature)] |= (uint32_t)plan->uses[feature] << evaluator;
}
