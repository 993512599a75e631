#include "harness/report/explanation.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "agents/score.h"
#include "agents/survey.h"
#include "games/base/memory.h"
#include "harness/report/json.h"
#include "harness/report/table.h"

enum { BEST_FEW = 8 };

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
                                  bool everything) {
    const Choice *choice = &survey->choice;
    json_t *features = json_object(), *parts = json_object();
    for (uint32_t feature = 0; feature < plan->agent->feature_count; feature++) {
        const Term *term = &plan->agent->features[feature];
        float value = choice_value(choice, feature, ranked->pair);
        bool is_whole = value == floorf(value) && fabsf(value) < 1e15F;
        if (everything || plan->uses[feature])
            json_object_set_new(features, term->name,
                                is_whole ? json_integer((json_int_t)value) : json_of_float(value));
        if (term->weight != 0)
            json_object_set_new(parts, term->name,
                                json_of_float((float)term->weight * score_curve(&term->curve, value) + 0.0F));
    }
    char name[GAME_MOVE_NAME_SIZE];
    plan->agent->game->name_move(choice->state, choice->decision, choice_move(choice, ranked->pair), name);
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

static json_t *describe(const Survey *survey, const Player *player, Move chosen, bool everything) {
    const Choice *choice = &survey->choice;
    Ranked *ranking = rank_pairs(survey, chosen);
    uint32_t left = choice_count_left(choice), shown = everything        ? choice->pairs.count
                                                       : left < BEST_FEW ? left
                                                                         : BEST_FEW;
    json_t *candidates = json_array();
    for (uint32_t i = 0; i < shown; i++)
        json_array_append_new(candidates, describe_candidate(survey, &player->plan, &ranking[i], everything));
    json_t *explanation =
        json_pack("{ss?sOsssosisisoso}", "rule", player->rule ? player->rule->name : NULL, "chosen",
                  json_object_get(json_array_get(candidates, 0), "move"), "reason",
                  reason_of(player, choice->decision, ranking, left), "margin",
                  left > 1 ? json_of_float(ranking[0].score - ranking[1].score) : json_null(), "legal",
                  choice->pairs.count, "left", left, "weights", json_of_weights(player->plan.agent),
                  "candidates", candidates);
    free(ranking);
    return explanation;
}

json_t *explanation_make(Match *match, Decision decision, bool everything, Problem *problem) {
    Player *player = &match->players[decision.seat];
    Survey *survey = memory_zeroed(1, sizeof *survey);
    survey_init(survey, player->plan.agent, &match->settings, &match->arena->shape);
    Move chosen;
    json_t *explanation = NULL;
    if (survey_take(survey, match->state, decision, problem) &&
        player_decide(player, match->state, decision, &chosen, problem))
        explanation = describe(survey, player, chosen, everything);
    survey_destroy(survey);
    free(survey);
    return explanation;
}

/* A column for each move and a row for each feature, since there are more features than fit across a page. */
static void print_candidates(const json_t *explanation, size_t first, size_t end) {
    const json_t *candidates = json_object_get(explanation, "candidates"),
                 *weights = json_object_get(explanation, "weights");
    Table table = {0};
    table_columns(&table, "feature", ">weight", NULL);
    for (size_t i = first; i < end; i++) {
        const json_t *candidate = json_array_get(candidates, i);
        table_column(&table, json_is_true(json_object_get(candidate, "kept")) ? ">%s" : ">(%s)",
                     json_text_at(candidate, "move"));
    }
    json_t *names = json_object_get(json_array_get(candidates, 0), "features");
    for (void *at = json_object_iter(names); at; at = json_object_iter_next(names, at)) {
        const char *name = json_object_iter_key(at);
        table_cell(&table, "%s", name);
        table_cell(&table, "%g", json_number_value(json_object_get(weights, name)));
        for (size_t i = first; i < end; i++)
            table_cell(&table, "%.4g",
                       json_figure_at(json_object_get(json_array_get(candidates, i), "features"), name));
    }
    table_cell(&table, "score");
    table_cell(&table, "%s", "");
    for (size_t i = first; i < end; i++)
        table_cell(&table, "%g", json_figure_at(json_array_get(candidates, i), "score"));
    table_print(&table);
}

void explanation_print(const json_t *explanation) {
    table_say("Chosen: %s (%s)", json_text_at(explanation, "chosen"), json_text_at(explanation, "reason"));
    table_say("Rules left %" PRId64 " of %" PRId64 " legal moves%s%s.", json_whole_at(explanation, "left"),
              json_whole_at(explanation, "legal"),
              *json_text_at(explanation, "rule") ? ", by the gambit " : "",
              json_text_at(explanation, "rule"));
    size_t count = json_array_size(json_object_get(explanation, "candidates"));
    if (count > (size_t)json_whole_at(explanation, "left"))
        table_say("Those that they removed are in brackets.");
    putchar('\n');
    for (size_t first = 0; first < count; first += BEST_FEW)
        print_candidates(explanation, first, first + BEST_FEW < count ? first + BEST_FEW : count);
}
