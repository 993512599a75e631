#include "harness/run/run.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <xxhash.h>

#include "games/base/memory.h"
#include "harness/external/external.h"
#include "harness/report/json.h"
#include "harness/run/catalog.h"

const char *const role_names[ROLES + 1] = {"pairing", "search",   "curve", "check",
                                           "point",   "baseline", "probe"};

const Entrant *run_enter(Run *run, Entrant *entrant) {
    if (!entrant)
        return NULL;
    run->names = run->names ? run->names : json_object();
    char *label = entrant->name;
    entrant->name = memory_printf("%s", label);
    for (int copy = 2; json_object_get(run->names, entrant->name); copy++) {
        free(entrant->name);
        entrant->name = memory_printf("%s#%d", label, copy);
    }
    free(label);
    json_object_set_new(run->names, entrant->name, json_true());

    catalog_record(run->details, entrant->agent);
    entrant->id = (int64_t)run->entrant_count;
    run->entrants = memory_resize(run->entrants, run->entrant_count + 1, sizeof(Entrant *));
    run->entrants[run->entrant_count++] = entrant;
    return entrant;
}

int64_t run_add_contest(Run *run, Role role, const Entrant *a, const Entrant *b, json_t *point) {
    int64_t id = (int64_t)run->contest_count++;
    run->contests = memory_resize(run->contests, run->contest_count, sizeof *run->contests);
    run->contests[id] = (Contest){
        .id = id, .role = role, .a = a, .b = b, .arena = &run->arena, .point = point ? point : json_object()};
    return id;
}

void run_note(Run *run, const char *format, ...) {
    if (!json_object_get(run->details, "notes"))
        json_object_set_new(run->details, "notes", json_array());
    va_list arguments;
    va_start(arguments, format);
    json_array_append_new(json_object_get(run->details, "notes"), json_vsprintf(format, arguments));
    va_end(arguments);
}

static bool store_header(Run *run, int64_t *id, Problem *problem) {
    const External *external = run->arena.external;
    if (external && *external->greeting.version)
        json_object_set_new(run->details, "game_version", json_string(external->greeting.version));
    char *options = json_into_text(arena_options(&run->arena)),
         *details = json_into_text(json_incref(run->details));
    RunRow row = {.command = run->command,
                  .command_line = run->command_line,
                  .game = run->arena.game->name,
                  .rules_version = run->arena.game->rules_version,
                  .seed = run->seed,
                  .options_json = options,
                  .details_json = details};
    bool stored = writer_add_run(&run->database, &row, id, problem);
    free(options);
    free(details);
    return stored;
}

static bool store_entrant(Run *run, int64_t id, const Entrant *entrant, Problem *problem) {
    char *weights = json_into_text(json_of_weights(entrant->agent));
    AgentRow row = {.agent = entrant->id,
                    .name = entrant->name,
                    .hash = entrant->hash,
                    .definition = entrant->definition,
                    .weights_json = weights};
    bool stored = writer_add_agent(&run->database, id, &row, problem);
    free(weights);
    return stored;
}

static bool store_contest(Run *run, int64_t id, const Contest *contest, Problem *problem) {
    char *point = json_into_text(json_incref(contest->point));
    ContestRow row = {.contest = contest->id,
                      .role = role_names[contest->role],
                      .a = contest->a->id,
                      .b = contest->b ? contest->b->id : -1,
                      .seats = contest->arena->shape.seats,
                      .matches_per_seed = job_matches(&contest->arena->shape),
                      .point_json = point};
    bool stored = writer_add_contest(&run->database, id, &row, problem);
    free(point);
    return stored;
}

bool run_store(Run *run, Problem *problem) {
    int64_t id = run->id;
    if ((!id && !database_open_to_write(&run->database, run->database_path, problem)) ||
        !database_begin(&run->database, problem))
        return false;
    bool stored = id || store_header(run, &id, problem);
    while (stored && run->entrants_stored < run->entrant_count)
        stored = store_entrant(run, id, run->entrants[run->entrants_stored++], problem);
    while (stored && run->contests_stored < run->contest_count)
        stored = store_contest(run, id, &run->contests[run->contests_stored++], problem);
    if (!database_end(&run->database, stored, problem))
        return false;
    run->id = id;
    return true;
}

/* Returns the number that the contender's seats are stored under. */
static int64_t record_contender(Run *run, const Contender *contender) {
    const Proposal *proposal = contender->proposal;
    if (!proposal)
        return contender->entrant ? contender->entrant->id : 0;
    const Entrant *entrant = contender->entrant;
    uint64_t hash =
        XXH3_64bits_withSeed(proposal->weights, entrant->agent->feature_count * sizeof(float), entrant->hash);
    batch_add_proposal(&run->batch, ++run->proposals, hash, proposal->steps, proposal->step_count);
    return -run->proposals;
}

void run_record(Run *run, const Job *job, const JobResult *result) {
    int64_t a = record_contender(run, &job->a), b = record_contender(run, &job->b);
    int32_t seats = job->arena->shape.seats;
    for (uint32_t i = 0; i < result->count; i++, run->matches++) {
        const MatchResult *match = &result->matches[i];
        batch_add_match(&run->batch, &(MatchRow){.match = run->matches,
                                                 .contest = job->contest,
                                                 .seed = job->seed,
                                                 .seating = result->seatings[i],
                                                 .share = result->shares[i],
                                                 .ticks = match->outcome.ticks,
                                                 .ending = match->ending,
                                                 .lacks_hash = match->lacks_hash,
                                                 .hash = match->hash});
        for (int32_t seat = 0; seat < seats; seat++) {
            uint32_t own = 1U << seat, others = ((1U << seats) - 1) ^ own;
            batch_add_seat(&run->batch,
                           &(SeatRow){.match = run->matches,
                                      .seat = seat,
                                      .agent = result->seatings[i] & own ? a : b,
                                      .rank = match->outcome.rank[seat],
                                      .outcome = others ? job_share(&match->outcome, own, others) : NAN,
                                      .score = match->outcome.score[seat],
                                      .decisions = match->decisions[seat],
                                      .candidates = match->candidates[seat]});
        }
    }
}

static void note_faults(Run *run) {
    const char *latest = NULL;
    uint64_t faults = run->arena.external ? external_faults(run->arena.external, &latest) : 0;
    if (faults)
        run_note(run,
                 "The game failed %" PRIu64 " time%s, and did better when restarted. The last time, it %s.",
                 faults, faults == 1 ? "" : "s", latest);
}

bool run_finish(Run *run, bool succeeded, Problem *problem) {
    if (!run->id)
        return succeeded;
    note_faults(run);
    const char *status = succeeded ? "done" : problem->kind == PROBLEM_INTERRUPTED ? "interrupted" : "failed";
    char *details = json_into_text(json_incref(run->details));
    /* If the run failed, its own cause is the one to report. */
    Problem later;
    bool stored = writer_end_run(&run->database, run->id, status, details, succeeded ? problem : &later);
    free(details);
    return succeeded && stored;
}

void run_destroy(Run *run) {
    for (size_t i = 0; i < run->entrant_count; i++)
        entrant_destroy(run->entrants[i]);
    for (size_t i = 0; i < run->contest_count; i++)
        json_decref(run->contests[i].point);
    free(run->entrants);
    free(run->contests);
    json_decref(run->names);
    json_decref(run->details);
    arena_close(&run->arena);
    batch_destroy(&run->batch);
    database_close(&run->database);
}
