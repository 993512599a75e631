#include <inttypes.h>
#include <stdlib.h>

#include "evaluators/builtin.h"
#include "games/base/memory.h"
#include "games/settings.h"
#include "harness/cli/reply.h"
#include "harness/cli/setup.h"
#include "harness/output/json.h"
#include "harness/output/table.h"
#include "harness/run/clock.h"

/* Each preset plays whole matches until it has done this much work, so that every build plays the
   same ones. */
enum { WORK = 10000000, WORK_OF_A_DECISION = 25 };

static bool time_preset(const Arena *arena, const Entrant *entrant, json_t *rows, uint64_t *signature,
                        Problem *problem) {
    Match *match = memory_zeroed(1, sizeof *match);
    uint64_t games = 0, decisions = 0, candidates = 0;
    double started = clock_seconds();
    bool played = true;
    while (played && candidates + WORK_OF_A_DECISION * (decisions + games) < WORK) {
        MatchResult result = {};
        match_start_alike(match, arena, entrant->agent, games++);
        played = match_finish(match, &result, problem);
        *signature = random_derive(*signature, result.hash);
        for (int32_t seat = 0; seat < arena->shape.seats; seat++) {
            decisions += result.decisions[seat];
            candidates += result.candidates[seat];
        }
    }
    double seconds = clock_seconds() - started;
    json_array_append_new(rows,
                          json_pack("{sssssIsfsfsf}", "game", arena->game->name, "agent", entrant->name,
                                    "games", (json_int_t)games, "games_per_second", (double)games / seconds,
                                    "decisions_per_second", (double)decisions / seconds,
                                    "candidates_per_second", (double)candidates / seconds));
    match_destroy(match);
    free(match);
    return played;
}

static bool time_game(const Arena *arena, json_t *rows, uint64_t *signature, Problem *problem) {
    const char **presets = agent_file_presets(arena->game->name);
    bool timed =
        *presets || problem_input(problem, "%s has no presets to time; 'kumite compare' plays agent files",
                                  arena->game->name);
    for (const char **preset = presets; timed && *preset; preset++) {
        Entrant *entrant = entrant_read(arena->game, *preset, problem);
        timed = entrant && time_preset(arena, entrant, rows, signature, problem);
        entrant_destroy(entrant);
    }
    free(presets);
    return timed;
}

static bool time_games(const Arguments *arguments, json_t *rows, uint64_t *signature, Problem *problem) {
    Arena arena;
    if (arguments->word_count)
        return setup_arena(arguments, &arena, problem) && time_game(&arena, rows, signature, problem);
    if (arguments_text(arguments, "set"))
        return problem_input(problem, "--set needs a GAME");
    for (size_t i = 0; i < builtin_count; i++) {
        Settings settings = settings_default(builtins[i].game);
        arena = arena_of(builtins[i].game, &settings);
        if (!time_game(&arena, rows, signature, problem))
            return false;
    }
    return true;
}

static void print_rows(const Arguments *arguments, const json_t *result) {
    const json_t *rows = json_object_get(result, "presets");
    Table table = {};
    table_columns(&table, "game", "agent", ">games/s", ">M decisions/s", ">M candidates/s", nullptr);
    for (size_t i = 0; i < json_array_size(rows); i++) {
        const json_t *row = json_array_get(rows, i);
        table_cell(&table, "%s", json_text_at(row, "game"));
        table_cell(&table, "%s", json_text_at(row, "agent"));
        table_cell(&table, "%.1f", json_figure_at(row, "games_per_second"));
        table_cell(&table, "%.2f", json_figure_at(row, "decisions_per_second") / 1e6);
        table_cell(&table, "%.1f", json_figure_at(row, "candidates_per_second") / 1e6);
    }
    table_print(&table);
    table_say("Signature %s: builds that play alike print the same one.", json_text_at(result, "signature"));
    reply_suggest(arguments, "compare %s", json_text_at(json_array_get(rows, 0), "game"));
}

static bool run_bench(const Arguments *arguments, Problem *problem) {
    json_t *rows = json_array();
    uint64_t signature = 0;
    bool timed = time_games(arguments, rows, &signature, problem);
    if (timed)
        reply_print(arguments,
                    json_pack("{sOso}", "presets", rows, "signature", json_sprintf("%016" PRIx64, signature)),
                    print_rows);
    json_decref(rows);
    return timed;
}

const Command bench_command = {
    .name = "bench",
    .usage = "[GAME] [OPTION...]",
    .summary = "Time each preset against itself on one core, without the database",
    .example = "kumite bench puzzle",
    .most_words = 1,
    .flags = (const Flag[]){FLAG_SET, {}},
    .run = run_bench,
};
