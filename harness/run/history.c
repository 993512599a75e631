#include "harness/run/history.h"

#include <ctype.h>
#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "agents/file/origin.h"
#include "db/claim.h"
#include "db/queries.h"
#include "harness/external/external.h"
#include "harness/output/json.h"

/* Another machine's libm may round differently, and so move a last digit. Another method moves far more. */
static constexpr double NUMBER_LEEWAY = 0.002; /* as a share of the number */
enum { STEP_LEEWAY = 16 };                     /* of the 16,384 or more across a weight's range */

bool history_open(Run *run, Problem *problem) {
    /* It may have been deleted just before the claim. */
    if (!claim_run(&run->database, run->id, problem) || !query_find_run(&run->database, &run->id, problem) ||
        !query_check_whole(&run->database, run->id, problem))
        return false;
    json_t *row = json_from_text(recall_run(&run->database, run->id, problem), problem);
    run->seed = (uint64_t)json_whole_at(row, "seed");
    run->stored = (Stored){.row = row,
                           .entrants = (size_t)json_whole_at(row, "agents"),
                           .contests = (size_t)json_whole_at(row, "contests"),
                           .matches = json_whole_at(row, "matches"),
                           .seats = {.database = &run->database, .run = run->id}};
    return row;
}

bool history_differs(const Run *run, const char *what, int64_t number, Problem *problem) {
    return problem_input(problem,
                         "this kumite plans the run differently from the one that began it, from %s %" PRId64
                         " on; resume with that version, or start again: %s",
                         what, number, run->command_line);
}

static const json_t *stored_detail(const Run *run, const char *key) {
    return json_object_get(json_object_get(run->stored.row, "details"), key);
}

static bool check_options(const Run *run, Problem *problem) {
    json_t *options = arena_options(&run->arena), *value = nullptr;
    const char *name = nullptr;
    bool same = true;
    json_object_foreach(json_object_get(run->stored.row, "options"), name, value) {
        if (same && !json_equal(value, json_object_get(options, name)))
            same = problem_input(problem, "the option '%s' of the game '%s' has changed since the run began",
                                 name, run->arena.game->name);
    }
    json_decref(options);
    return same;
}

bool history_check_game(const Run *run, Problem *problem) {
    const Game *game = run->arena.game;
    int64_t rules = json_whole_at(run->stored.row, "rules_version");
    if (rules != game->rules_version)
        return problem_input(problem,
                             "the rules of the game '%s' have changed since the run began: they were version "
                             "%" PRId64 ", and are now version %" PRIu32,
                             game->name, rules, game->rules_version);
    const char *then = json_text_at(json_object_get(run->stored.row, "details"), "game_version");
    if (run->arena.external && strcmp(then, run->arena.external->greeting.version) != 0)
        return problem_input(problem,
                             "the game '%s' has changed since the run began: its version was '%s', and is "
                             "now '%s'",
                             game->name, then, run->arena.external->greeting.version);
    return check_options(run, problem);
}

static bool check_evaluators(const Run *run, const Agent *agent, Problem *problem) {
    for (uint32_t i = 0; i < agent->evaluator_count; i++) {
        const Evaluator *evaluator = agent->evaluators[i];
        const json_t *then = json_object_get(stored_detail(run, "evaluator_versions"), evaluator->name);
        if (!then)
            return problem_input(problem, "the evaluator '%s' is not one that the run began with",
                                 evaluator->name);
        if (json_integer_value(then) != evaluator->version)
            return problem_input(problem,
                                 "the evaluator '%s' has changed since the run began: it was version %lld, "
                                 "and is now version %" PRIu32,
                                 evaluator->name, json_integer_value(then), evaluator->version);
    }
    return true;
}

typedef struct {
    const char *game_name;
    AgentFile *file;
} Restoring;

static bool restore_source(void *context, const SourceRow *row, Problem *problem) {
    Restoring *restoring = context;
    Origin origin = {
        .name = row->name, .label = row->label, .folder = row->folder, .text = row->text, .path = row->path};
    restoring->file = origin_restore(restoring->game_name, &origin, restoring->file, problem);
    return restoring->file;
}

Entrant *history_entrant(Run *run, Problem *problem) {
    Restoring restoring = {.game_name = run->arena.game->name};
    int64_t agent = (int64_t)run->entrant_count;
    if (!recall_sources(&run->database, run->id, agent, restore_source, &restoring, problem) ||
        !(restoring.file || history_differs(run, "agent", agent, problem))) {
        agent_file_destroy(restoring.file);
        return nullptr;
    }
    Entrant *entrant =
        entrant_of_file(run->arena.game, restoring.file, agent_file_label(restoring.file), problem);
    if (!entrant || check_evaluators(run, entrant->agent, problem))
        return entrant;
    entrant_destroy(entrant);
    return nullptr;
}

/* Whether two texts are the same, but for the last digits of their numbers. */
static bool are_alike(const char *a, const char *b) {
    while (*a && *b) {
        if (!isdigit((unsigned char)*a) || !isdigit((unsigned char)*b)) {
            if (*a++ != *b++)
                return false;
            continue;
        }
        char *after_a = nullptr, *after_b = nullptr;
        double first = strtod(a, &after_a), second = strtod(b, &after_b);
        if (fabs(first - second) > NUMBER_LEEWAY * first)
            return false;
        a = after_a;
        b = after_b;
    }
    return *a == *b;
}

static bool check_lookahead(const Run *run, const Entrant *entrant, Problem *problem) {
    return entrant->agent->depth <= HISTORY_UNCHANGED_DEPTH ||
           json_integer_value(stored_detail(run, "lookahead_version")) == HISTORY_LOOKAHEAD_VERSION ||
           problem_input(problem,
                         "lookahead has changed since the run began, so '%s' would not play as it did; start "
                         "again: %s",
                         entrant->name, run->command_line);
}

bool history_check_entrant(Run *run, const Entrant *entrant, Problem *problem) {
    char *definition = recall_definition(&run->database, run->id, entrant->id, problem);
    bool same = definition && (are_alike(definition, entrant->definition) ||
                               history_differs(run, "agent", entrant->id, problem));
    free(definition);
    return same && check_lookahead(run, entrant, problem);
}

bool history_check_contest(Run *run, const ContestRow *row, Problem *problem) {
    char *point = recall_point(&run->database, run->id, row, problem);
    bool same = point &&
                (are_alike(point, row->point_json) || history_differs(run, "contest", row->contest, problem));
    free(point);
    return same;
}

static bool has_steps(const char *stored, const Proposal *proposal) {
    for (uint32_t i = 0; stored && i < proposal->step_count; i++) {
        char *after = nullptr;
        if (*stored == ']' || labs(strtol(stored + 1, &after, 10) - proposal->steps[i]) > STEP_LEEWAY)
            return false;
        stored = after;
    }
    return stored && *stored == ']';
}

static bool is_seated(const Recall *row, const Job *job) {
    const Contender *contender = row->match.seating >> row->seat.seat & 1 ? &job->a : &job->b;
    return contender->proposal ? has_steps(row->steps_json, contender->proposal)
                               : contender->entrant && contender->entrant->id == row->seat.agent;
}

static bool is_of_job(const MatchRow *match, const Job *job) {
    return match->contest == job->contest && match->seed == job->seed;
}

static bool read_match(Run *run, const Job *job, uint32_t number, JobResult *result, Problem *problem) {
    Recall *row = &run->stored.seats;
    MatchResult *match = &result->matches[number];
    for (int32_t seat = 0; seat < job->arena->shape.seats; seat++) {
        if (!recall_seat(row, run->matches, seat, problem))
            return false;
        if (!is_of_job(&row->match, job) || !is_seated(row, job))
            return history_differs(run, "match", run->matches, problem);
        match->outcome.rank[seat] = row->seat.rank;
        match->outcome.score[seat] = row->seat.score;
        match->decisions[seat] = row->seat.decisions;
        match->candidates[seat] = row->seat.candidates;
    }
    result->seatings[number] = row->match.seating;
    result->shares[number] = row->match.share;
    match->outcome.ticks = row->match.ticks;
    strncat(match->ending, row->match.ending, sizeof match->ending - 1);
    match->lacks_hash = row->match.lacks_hash;
    match->hash = row->match.hash;
    run->matches++;
    return true;
}

/* A job that is not stored, though later ones are, must be one whose result the planner no longer wants. */
bool history_feed(Run *run, const Planner *planner, const Job *job, Problem *problem) {
    int64_t first = run->matches;
    if (!recall_seat(&run->stored.seats, first, 0, problem))
        return false;
    bool is_stored = is_of_job(&run->stored.seats.match, job);
    JobResult result = {.count = job_matches(&job->arena->shape)};
    for (uint32_t i = 0; is_stored && i < result.count; i++)
        if (!read_match(run, job, i, &result, problem))
            return false;
    run->proposals += is_stored * (!!job->a.proposal + !!job->b.proposal);
    return planner->take(planner->context, job, &result) == is_stored ||
           history_differs(run, "match", first, problem);
}
