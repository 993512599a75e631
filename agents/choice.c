#include "agents/choice.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>

#include "games/base/bounds.h"
#include "games/base/memory.h"

enum { TOPIC_BITS = 16 }; /* of Feature.topics */

/* Hands out the next part of the choice's memory, or nullptr once it has run out. The count is rounded up to
   a multiple of 64, which is the room that games and evaluators are promised. */
static void *carve(Choice *choice, size_t *used, size_t count, size_t size) {
    size_t start = *used;
    *used += memory_round(count) * size;
    return *used <= choice->memory_size && choice->memory ? choice->memory + start : nullptr;
}

/* Points every array into the choice's memory, if that is large enough. Returns the size that it needs. */
static size_t lay_out(Choice *choice, const Settings *settings, const Shape *shape) {
    const Agent *agent = choice->plan->agent;
    size_t used = 0, pairs = (size_t)shape->max_sites * shape->max_deeds;
    size_t matrix = (size_t)(shape->max_sites + 63) / 64 * shape->max_deeds;
    const size_t room[SCOPE_COUNT] = {1, shape->max_sites, shape->max_deeds, pairs};

    choice->candidates.sites = carve(choice, &used, shape->max_sites, sizeof(uint32_t));
    choice->candidates.deeds = carve(choice, &used, shape->max_deeds, sizeof(uint32_t));
    choice->candidates.legal = carve(choice, &used, matrix, sizeof(uint64_t));
    choice->trial = carve(choice, &used, matrix, sizeof(uint64_t));
    choice->pairs.site = carve(choice, &used, pairs, sizeof(uint16_t));
    choice->pairs.deed = carve(choice, &used, pairs, sizeof(uint16_t));
    choice->curved = carve(choice, &used, pairs, sizeof(float));
    choice->ties = carve(choice, &used, pairs, sizeof(uint32_t));
    for (Scope scope = 0; scope < SCOPE_COUNT; scope++) {
        choice->masks[scope] = carve(choice, &used, (room[scope] + 63) / 64, sizeof(uint64_t));
        choice->sums[scope] = carve(choice, &used, room[scope], sizeof(float));
    }
    size_t zero_count = 0;
    for (uint32_t feature = 0; feature < agent->feature_count; feature++) {
        size_t count = room[plan_scope(choice->plan, feature)];
        bool is_used = choice->plan->uses[feature];
        choice->columns[feature] = is_used ? carve(choice, &used, count, sizeof(float)) : nullptr;
        if (is_used && agent->features[feature].feature->topics)
            zero_count = most(zero_count, count);
    }
    float *zeros = carve(choice, &used, zero_count, sizeof(float));
    choice->zeros = zeros ? memset(zeros, 0, memory_round(zero_count) * sizeof(float)) : nullptr;
    for (uint32_t i = 0; i < agent->evaluator_count; i++) {
        const Evaluator *evaluator = agent->evaluators[i];
        choice->scratch[i] =
            carve(choice, &used, evaluator->scratch_size ? evaluator->scratch_size(settings) : 0, 1);
    }
    return used;
}

void choice_prepare(Choice *choice, const Plan *plan, const Settings *settings, const Shape *shape) {
    assert(shape->max_sites <= GAME_MAX_CHOICES && shape->max_deeds <= GAME_MAX_CHOICES);
    choice->plan = plan;
    choice->fresh_scratch = UINT32_MAX;
    size_t needed = lay_out(choice, settings, shape);
    if (needed > choice->memory_size) {
        free(choice->memory);
        choice->memory = memory_aligned(needed);
        choice->memory_size = needed;
        lay_out(choice, settings, shape);
    }
}

void choice_destroy(Choice *choice) {
    free(choice->memory);
}

void choice_begin(Choice *choice, const void *state, Decision decision, bool continues) {
    choice->state = state;
    choice->decision = decision;
    choice->topic_bit = (uint32_t)decision.topic < TOPIC_BITS ? 1U << decision.topic : 0;
    choice->paired = choice->pairs_outdated = false;
    choice->filled_scopes = 0;
    choice->faulty = nullptr;
    if (!continues)
        choice->fresh_scratch = UINT32_MAX;
    choice->plan->agent->game->list(state, decision, &choice->candidates);
}

VECTORISED void choice_pair(Choice *choice) {
    if (choice->paired)
        return;
    uint32_t count = 0, words = candidates_words(&choice->candidates);
    const uint64_t *legal = choice->candidates.legal;
    uint16_t *restrict sites = choice->pairs.site, *restrict deeds = choice->pairs.deed;
    for (uint32_t deed = 0; deed < choice->candidates.deed_count; deed++)
        for (uint32_t word = 0; word < words; word++)
            for (uint64_t bits = *legal++; bits; bits &= bits - 1) {
                sites[count] = (uint16_t)(word * 64 + (uint32_t)__builtin_ctzll(bits));
                deeds[count++] = (uint16_t)deed;
            }
    choice->pairs.count = count;
    choice->paired = true;
}

void choice_query(Choice *choice, Scope scope) {
    uint32_t evaluators = choice->plan->evaluators[scope];
    choice->filled_scopes |= 1U << scope;
    if (!evaluators)
        return;
    if (scope == SCOPE_PAIR)
        choice_pair(choice);

    Query query = {.state = choice->state,
                   .decision = choice->decision,
                   .candidates = &choice->candidates,
                   .pairs = scope == SCOPE_PAIR ? &choice->pairs : nullptr,
                   .scope = scope,
                   .columns = choice->columns};
    for (uint32_t i = 0; evaluators >> i; i++) {
        const Evaluator *evaluator = choice->plan->agent->evaluators[i];
        if (evaluators >> i & 1) {
            query.scratch = choice->scratch[i];
            query.fresh = choice->fresh_scratch >> i & 1;
            evaluator->fill(&query);
        }
        query.columns += evaluator->feature_count;
    }
    choice->fresh_scratch &= ~evaluators;
}

static const Evaluator *evaluator_of(const Agent *agent, const Term *term) {
    uint32_t evaluator = 0, feature = (uint32_t)(term - agent->features);
    while (feature >= agent->evaluators[evaluator]->feature_count)
        feature -= agent->evaluators[evaluator++]->feature_count;
    return agent->evaluators[evaluator];
}

bool choice_check(const Choice *choice, Problem *problem) {
    if (!choice->faulty)
        return true;
    const Agent *agent = choice->plan->agent;
    return problem_failed(problem, "feature '%s' of evaluator '%s' is not a finite number",
                          choice->faulty->name, evaluator_of(agent, choice->faulty)->name);
}

VECTORISED uint32_t choice_count_left(const Choice *choice) {
    uint32_t count = 0, words = candidates_words(&choice->candidates) * choice->candidates.deed_count;
    for (uint32_t word = 0; word < words; word++)
        count += (uint32_t)__builtin_popcountll(choice->candidates.legal[word]);
    return count;
}

VECTORISED Move choice_nth_left(const Choice *choice, uint32_t nth) {
    const Candidates *candidates = &choice->candidates;
    uint32_t word = 0, words = candidates_words(candidates);
    while (nth >= (uint32_t)__builtin_popcountll(candidates->legal[word]))
        nth -= (uint32_t)__builtin_popcountll(candidates->legal[word++]);
    uint64_t bits = candidates->legal[word];
    for (; nth; nth--)
        bits &= bits - 1;
    return (Move){.site = candidates->sites[word % words * 64 + (uint32_t)__builtin_ctzll(bits)],
                  .deed = candidates->deeds[word / words]};
}
