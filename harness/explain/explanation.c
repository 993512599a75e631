#include "harness/explain/explanation.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "agents/score.h"
#include "agents/survey.h"
#include "games/base/bounds.h"
#include "games/base/memory.h"
#include "games/base/names.h"
#include "games/base/text.h"
#include "harness/explain/map.h"
#include "harness/output/json.h"

typedef struct {
    uint32_t pair;
    bool chosen, left;
    float score;
} Ranked;

/* The chosen move, then those that the rules left, then the rest; each group by falling score. */
static int by_rank(const void *first, const void *second) {
    const Ranked *a = first, *b = second;
    int order = a->chosen != b->chosen ? b->chosen - a->chosen : b->left - a->left;
    order = order ? order : (a->score < b->score) - (a->score > b->score);
    return order ? order : (a->pair > b->pair) - (a->pair < b->pair);
}

static Ranked *rank_pairs(const Survey *survey, Move chosen) {
    const Choice *choice = &survey->choice;
    Ranked *ranking = memory_zeroed(choice->pairs.count, sizeof *ranking);
    for (uint32_t pair = 0; pair < choice->pairs.count; pair++) {
        Move move = choice_move(choice, pair);
        ranking[pair] = (Ranked){pair, move.site == chosen.site && move.deed == chosen.deed,
                                 choice_is_left(choice, pair), survey_score(survey, pair)};
    }
    qsort(ranking, choice->pairs.count, sizeof *ranking, by_rank);
    return ranking;
}

static json_t *describe_candidate(const Survey *survey, const Plan *plan, const Ranked *ranked,
                                  Inquiry inquiry) {
    const Choice *choice = &survey->choice;
    json_t *features = json_object(), *parts = json_object();
    for (uint32_t feature = 0; feature < plan->agent->feature_count; feature++) {
        const Term *term = &plan->agent->features[feature];
        float value = choice_value(choice, feature, ranked->pair);
        float part = term->weight != 0 ? (float)term->weight * score_curve(&term->curve, value) + 0.0F : 0;
        if (inquiry.brief && (!ranked->chosen || part == 0))
            continue;
        bool is_whole = value == floorf(value) && fabsf(value) < 1e15F;
        if (inquiry.everything || plan->uses[feature])
            json_object_set_new(features, term->name,
                                is_whole ? json_integer((json_int_t)value) : json_of_float(value));
        if (term->weight != 0)
            json_object_set_new(parts, term->name, json_of_float(part));
    }
    char name[GAME_MOVE_NAME_SIZE];
    plan->agent->game->name_move(choice->state, choice->decision, choice_move(choice, ranked->pair), name);
    text_mend(name); /* a plugin's text could be anything */
    return json_pack("{sssosbsoso}", "move", name, "score", json_of_float(ranked->score), "kept",
                     ranked->left, "features", features, "contributions", parts);
}

static const char *reason_of(const Player *player, Decision decision, const Ranked *ranking, uint32_t left) {
    if (player->was_at_random)
        return "noise: a random pick among the moves that the rules left";
    if (decision.follow_up && !player->rule)
        return "the default, since no skill rule applies";
    if (left == 1)
        return "the only move left";
    if (player->plan.agent->depth > 1 && !decision.follow_up)
        return "the best line of lookahead; the scores are those of the first move alone";
    return ranking[0].score == ranking[1].score ? "drawn by lot from the moves that tie for the best score"
                                                : "the best score";
}

static int find_feature(const Agent *agent, const char *name) {
    return names_find(NAMES_OF(agent->features, agent->feature_count), name);
}

bool explanation_can_map(const Agent *agent, const char *name) {
    return strcmp(name, "score") == 0 || find_feature(agent, name) >= 0;
}

static json_t *describe_map(const Match *match, const Choice *choice, const Ranked *ranking,
                            const char *name) {
    const Stage *stage = match->arena->game->stage;
    if (!name || !stage || !stage->locate)
        return nullptr;
    int feature = find_feature(choice->plan->agent, name);
    MapMark *marks = memory_zeroed(choice->pairs.count, sizeof *marks);
    for (uint32_t i = 0; i < choice->pairs.count; i++)
        marks[i] = (MapMark){
            stage->locate(choice->state, choice->decision, choice_move(choice, ranking[i].pair).site),
            feature < 0 ? ranking[i].score : choice_value(choice, (uint32_t)feature, ranking[i].pair),
            ranking[i].left};
    json_t *map = explanation_map(match, name, marks, choice->pairs.count);
    free(marks);
    return map;
}

/* Each curve by its feature's name, as [[x, y], ...]. */
static json_t *describe_curves(const Agent *agent) {
    json_t *curves = json_object();
    for (const Term *term = agent->features; term != agent->features + agent->feature_count; term++) {
        if (term->curve.count)
            json_object_set_new(curves, term->name, json_array());
        for (uint32_t i = 0; i < term->curve.count; i++)
            json_array_append_new(
                json_object_get(curves, term->name),
                json_pack("[oo]", json_of_float(term->curve.x[i]), json_of_float(term->curve.y[i])));
    }
    return curves;
}

static json_t *describe(const Match *match, const Survey *survey, Move chosen, Inquiry inquiry) {
    const Choice *choice = &survey->choice;
    const Player *player = &match->players[choice->decision.seat];
    Ranked *ranking = rank_pairs(survey, chosen);
    uint32_t left = choice_count_left(choice), best = least(left, inquiry.candidates);
    json_t *candidates = json_array();
    for (uint32_t i = 0; i < (inquiry.everything ? choice->pairs.count : best); i++)
        json_array_append_new(candidates, describe_candidate(survey, &player->plan, &ranking[i], inquiry));
    json_t *explanation =
        json_pack("{ss?sOsssbsosisisosososo*}", "rule", player->rule ? player->rule->name : nullptr, "chosen",
                  json_object_get(json_array_get(candidates, 0), "move"), "reason",
                  reason_of(player, choice->decision, ranking, left), "follow_up", choice->decision.follow_up,
                  "margin", left > 1 ? json_of_float(ranking[0].score - ranking[1].score) : json_null(),
                  "legal", choice->pairs.count, "left", left, "weights", json_of_weights(player->plan.agent),
                  "curves", describe_curves(player->plan.agent), "candidates", candidates, "map",
                  describe_map(match, choice, ranking, inquiry.map));
    free(ranking);
    return explanation;
}

json_t *explanation_make(Match *match, Decision decision, Inquiry inquiry, Problem *problem) {
    Player *player = &match->players[decision.seat];
    const Agent *agent = player->plan.agent;
    if (inquiry.map && !explanation_can_map(agent, inquiry.map)) {
        names_require(NAMES_OF(agent->features, agent->feature_count), "feature", inquiry.map, problem);
        return nullptr;
    }
    Survey *survey = memory_zeroed(1, sizeof *survey);
    survey_init(survey, agent, &match->settings, &match->arena->shape);
    Move chosen;
    json_t *explanation = nullptr;
    if (survey_take(survey, match->state, decision, problem) &&
        player_decide(player, match->state, decision, &chosen, problem))
        explanation = describe(match, survey, chosen, inquiry);
    survey_destroy(survey);
    free(survey);
    return explanation;
}
