#include "harness/run/run.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <unistd.h>
#include <xxhash.h>

#include "agents/file/origin.h"
#include "games/base/memory.h"
#include "harness/external/external.h"
#include "harness/output/json.h"
#include "harness/run/catalog.h"
#include "harness/run/history.h"
#include "harness/run/interrupt.h"

const Entrant *run_enter(Run *run, Entrant *entrant) {
    if (!entrant)
        return nullptr;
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

const Entrant *run_read(Run *run, const char *preset_or_path, Problem *problem) {
    Entrant *entrant = run->stored.row ? history_entrant(run, problem)
                                       : entrant_read(run->arena.game, preset_or_path, problem);
    if (entrant)
        entrant->is_given = true;
    return run_enter(run, entrant);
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
    json_t *notes = json_object_get(run->details, "notes"), *note = json_vsprintf(format, arguments);
    va_end(arguments);
    if (!json_equal(note, json_array_get(notes, json_array_size(notes) - 1)))
        json_array_append(notes, note);
    json_decref(note);
}

static bool store_header(Run *run, int64_t *id, Problem *problem) {
    char *options = json_into_text(arena_options(&run->arena)),
         *details = json_into_text(json_incref(run->details)),
         *words = json_into_text(json_incref(run->words)), *folder = getcwd(nullptr, 0);
    RunRow row = {.command = run->command,
                  .command_line = run->command_line,
                  .words_json = words,
                  .folder = folder ? folder : "",
                  .game = run->arena.game->name,
                  .rules_version = run->arena.game->rules_version,
                  .seed = run->seed,
                  .options_json = options,
                  .details_json = details};
    bool stored = writer_add_run(&run->database, &row, id, problem);
    free(options);
    free(words);
    free(folder);
    free(details);
    return stored;
}

static bool store_sources(Run *run, int64_t id, const Entrant *entrant, Problem *problem) {
    int depth = 0;
    for (const AgentFile *file = entrant->file; file; file = origin_base(file)) {
        Origin origin = origin_of(file);
        SourceRow row = {.name = origin.name,
                         .label = origin.label,
                         .folder = origin.folder,
                         .text = origin.text,
                         .path = origin.path};
        if (!writer_add_source(&run->database, id, entrant->id, depth++, &row, problem))
            return false;
    }
    return true;
}

static bool store_entrant(Run *run, int64_t id, const Entrant *entrant, Problem *problem) {
    if ((size_t)entrant->id < run->stored.entrants)
        return history_check_entrant(run, entrant, problem);
    if (history_remains(run))
        return history_differs(run, "agent", entrant->id, problem);
    char *weights = json_into_text(json_of_weights(entrant->agent));
    AgentRow row = {.agent = entrant->id,
                    .name = entrant->name,
                    .hash = entrant->hash,
                    .definition = entrant->definition,
                    .weights_json = weights};
    bool stored = writer_add_agent(&run->database, id, &row, problem);
    free(weights);
    return stored && (!entrant->is_given || store_sources(run, id, entrant, problem));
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
    bool stored = (size_t)contest->id < run->stored.contests ? history_check_contest(run, &row, problem)
                  : history_remains(run) ? history_differs(run, "contest", contest->id, problem)
                                         : writer_add_contest(&run->database, id, &row, problem);
    free(point);
    return stored;
}

/* Comes before anything is stored or checked. */
static bool prepare(Run *run, Problem *problem) {
    const External *external = run->arena.external;
    if (external && *external->greeting.version)
        json_object_set_new(run->details, "game_version", json_string(external->greeting.version));
    if (!external)
        json_object_set_new(run->details, "lookahead_version", json_integer(HISTORY_LOOKAHEAD_VERSION));
    bool opened = run->id || database_open_to_write(&run->database, run->database_path, problem);
    run->database.is_impatient = interrupt_is_raised;
    return opened;
}

/* Ends a transaction, with the totals brought up to date if it stands. */
static bool end_with_totals(Run *run, int64_t id, bool stored, Problem *problem) {
    int64_t matches = 0;
    stored = stored && query_match_count(&run->database, id, &matches, problem) &&
             sheet_read(&run->sheet, &run->database, id, matches, problem) &&
             sheet_store_totals(&run->sheet, &run->database, id, problem);
    if (database_end(&run->database, stored, problem))
        return true;
    sheet_destroy(&run->sheet); /* it may have read rows that are now undone */
    return false;
}

bool run_store(Run *run, Problem *problem) {
    if (!prepare(run, problem) || !database_begin(&run->database, problem))
        return false;
    int64_t id = run->id;
    bool starts_writing = !run->is_writing && !history_remains(run);
    bool stored = !starts_writing ||
                  (id ? writer_reopen_run(&run->database, id, problem) : store_header(run, &id, problem));
    while (stored && run->entrants_stored < run->entrant_count)
        stored = store_entrant(run, id, run->entrants[run->entrants_stored++], problem);
    while (stored && run->contests_stored < run->contest_count)
        stored = store_contest(run, id, &run->contests[run->contests_stored++], problem);
    if (history_remains(run) ? !database_end(&run->database, stored, problem)
                             : !end_with_totals(run, id, stored, problem))
        return false;
    run->id = id;
    run->is_writing |= starts_writing;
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

bool run_commit(Run *run, Batch *batch, Problem *problem) {
    bool committed =
        batch->size == 0 ||
        (database_begin(&run->database, problem) &&
         end_with_totals(run, run->id, batch_store(batch, &run->database, run->id, problem), problem));
    batch->size = 0;
    return committed;
}

/* They are counted over all the processes that have played the run. */
static void note_faults(Run *run) {
    const json_t *earlier = json_object_get(json_object_get(run->stored.row, "details"), "faults");
    const char *latest = nullptr;
    uint64_t faults = run->arena.external ? external_faults(run->arena.external, &latest) : 0;
    latest = faults ? latest : json_text_at(earlier, "latest");
    faults += (uint64_t)json_whole_at(earlier, "count");
    if (!faults)
        return;
    json_object_set_new(run->details, "faults",
                        json_pack("{sIss}", "count", (json_int_t)faults, "latest", latest));
    run_note(run, "The game failed %" PRIu64 " time%s, and did better when restarted. The last time, it %s.",
             faults, faults == 1 ? "" : "s", latest);
}

bool run_finish(Run *run, bool succeeded, Problem *problem) {
    if (succeeded && history_remains(run))
        return history_differs(run, "match", run->matches, problem);
    if (!run->is_writing)
        return succeeded;
    note_faults(run);
    if (run->remote_matches)
        run_note(run, "Other ranks played %" PRId64 " of the games.", run->remote_matches);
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
    json_decref(run->stored.row);
    json_decref(run->details);
    arena_close(&run->arena);
    batch_destroy(&run->batch);
    sheet_destroy(&run->sheet);
    database_close(&run->database);
}
