#include <inttypes.h>
#include <stdlib.h>

#include "harness/cli/destination.h"
#include "harness/cli/reply.h"
#include "harness/output/json.h"
#include "harness/output/table.h"
#include "harness/print/phrase.h"
#include "harness/run/interrupt.h"
#include "harness/view/page.h"
#include "harness/view/watch.h"

static void print_replay(const Arguments *arguments, const json_t *result) {
    const char *match = json_text_at(result, "match");
    table_say("Match %s of %s, seed %" PRId64 ": %s.", match, json_text_at(result, "game"),
              json_whole_at(result, "seed"), json_text_at(result, "verdict"));
    table_say("Played again: %s, and the stored hash, %s.",
              phrase_count(json_whole_at(result, "decisions"), "decision").text,
              json_text_at(result, "hash"));
    if (json_object_get(result, "file"))
        table_say("Wrote %s%s.", json_text_at(result, "file"),
                  json_whole_at(result, "decisions") > PAGE_MOST_REASONS
                      ? ", with the moves but not their reasons: there are too many"
                      : "");
    reply_suggest(arguments, "explain --match %s --decision %" PRId64, match,
                  json_whole_at(result, "decision"));
}

static json_t *describe(const Reel *reel, const char *file, size_t moment) {
    const Recording *recording = &reel->recording;
    json_t *players = json_array();
    for (int32_t seat = 0; seat < recording->arena.shape.seats; seat++)
        json_array_append_new(players, json_string(recording->cast.entrants[seat]->name));
    char *verdict = cast_verdict(&recording->cast, &reel->result);
    json_t *result =
        json_pack("{sosssIsosssIsIsIsosbss*}", "match",
                  json_sprintf("%" PRId64 ":%" PRId64, recording->run, recording->number), "game",
                  recording->arena.game->name, "seed", (json_int_t)recording->seed, "players", players,
                  "verdict", verdict, "ticks", (json_int_t)reel->result.outcome.ticks, "decisions",
                  (json_int_t)reel->moment_count, "decision", (json_int_t)moment, "hash",
                  json_sprintf("%016" PRIx64, reel->result.hash), "verified", true, "file", file);
    free(verdict);
    return result;
}

static bool run_replay(const Arguments *arguments, Problem *problem) {
    const char *file = arguments_text(arguments, "output");
    bool watches = !file && !arguments_text(arguments, "verify") && !arguments_text(arguments, "json");
    if (file && !destination_check_page(arguments, file, problem))
        return false;
    interrupt_catch();
    Reel *reel = reel_open(arguments_database(arguments), arguments->words[0], problem);
    size_t moment = 0;
    bool done = reel && (!file || page_write(reel, file, problem));
    if (done && watches && !watch_reel(reel, &moment, problem)) {
        done = false;
        if (problem->kind == PROBLEM_INPUT)
            problem_add(problem, "; -o FILE.html and --verify do without");
    }
    if (done)
        reply_print(arguments, describe(reel, file, moment), print_replay);
    reel_destroy(reel);
    return done;
}

const Command replay_command = {
    .name = "replay",
    .usage = "RUN:N [OPTION...]",
    .summary = "Watch a stored match, in the terminal or a browser (matches count from 0)",
    .example = "kumite replay 1:0 -o match.html",
    .least_words = 1,
    .most_words = 1,
    .flags =
        (const Flag[]){
            {"output", "FILE.html", "write a page that plays it, and needs nothing else", .letter = 'o'},
            {"verify", .help = "only play it again, and check that it ends with the stored hash"},
            FLAG_DB,
            {}},
    .run = run_replay,
};
