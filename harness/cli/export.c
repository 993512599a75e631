#include <stdlib.h>
#include <strings.h>

#include "agents/file/paths.h"
#include "db/queries.h"
#include "games/base/names.h"
#include "harness/cli/destination.h"
#include "harness/cli/lookup.h"
#include "harness/external/protocol.h"
#include "harness/output/output_file.h"
#include "harness/output/rows.h"
#include "harness/run/catalog.h"
#include "harness/run/entrant.h"
#include "harness/run/interrupt.h"

/* Writes to the -o file, or else to standard output, where nothing else may then go. */
static bool deliver(const Arguments *arguments, OutputWriter *writer, const void *content, Problem *problem) {
    const char *path = arguments_text(arguments, "output");
    if (!path)
        return writer(content, stdout, problem);
    if (path_ends_in(path, ".ini"))
        return problem_input(problem, "%s: that is the name of an agent file; choose one in .json or .csv",
                             path);
    interrupt_catch();
    if (!destination_check(arguments, path, problem) || !output_file_stream(path, writer, content, problem))
        return false;
    fprintf(stderr, "Wrote %s.\n", path);
    return true;
}

static bool write_rows(const void *rows, FILE *stream, Problem *problem) {
    return rows_write(rows, stream, problem);
}

static bool choose_format(const Arguments *arguments, Rows *rows, Problem *problem) {
    enum { CSV, JSON };
    static const char *const FORMATS[] = {[CSV] = "csv", [JSON] = "json", nullptr};
    static const char *const ENDINGS[] = {[CSV] = ".csv", [JSON] = ".json", nullptr};
    const char *path = arguments_text(arguments, "output"), *named = arguments_text(arguments, "format");
    int format = named ? names_require(names_of_list(FORMATS), "format", named, problem)
                       : names_find(names_of_list(ENDINGS), path ? path_ending(path) : "");
    if (named && format < 0)
        return false;
    if (format == CSV && arguments_text(arguments, "json"))
        return problem_input(problem, "--json: %s asks for CSV", named ? "--format" : path);
    rows->as_json = format == JSON || arguments_text(arguments, "json");
    return true;
}

static bool export_rows(const Arguments *arguments, Problem *problem) {
    if (arguments_text(arguments, "game"))
        return problem_input(problem, "--game goes with --agent");
    const char *name = arguments_text(arguments, "view");
    int view = name ? names_require(names_of_list(rows_views), "view", name, problem) : 0;
    if (view < 0)
        return false;
    Database database = {};
    Rows rows = {.database = &database, .view = rows_views[view]};
    bool written =
        choose_format(arguments, &rows, problem) && lookup_run(arguments, &database, &rows.run, problem) &&
        query_check_whole(&database, rows.run, problem) && deliver(arguments, write_rows, &rows, problem);
    database_close(&database);
    return written;
}

static bool write_player(const void *content, FILE *stream, Problem *) {
    const Entrant *entrant = content;
    Buffer text = {};
    protocol_add_player(&text, &(Seat){.agent = entrant->agent, .name = entrant->name});
    fprintf(stream, "%s\n", text.text);
    free(text.text);
    return true;
}

/* An agent whose file names no game that kumite knows is read as an external game's. */
static Entrant *read_agent(const char *agent, const char *game_name, Problem *problem) {
    static const Game ANY_EXTERNAL = {.name = EXTERNAL_PREFIX};
    if (game_name) {
        const Game *game = game_is_external(game_name) ? &ANY_EXTERNAL : catalog_game(game_name, problem);
        return game ? entrant_read(game, agent, problem) : nullptr;
    }
    char *declared = agent_file_game_of(agent);
    const Game *game = declared ? catalog_game(declared, problem) : nullptr;
    free(declared);
    Entrant *entrant = entrant_read(game ? game : &ANY_EXTERNAL, agent, problem);
    if (!entrant && !game)
        problem_add(problem, "\nfor a preset, or an agent of a plugin's game, add --game GAME");
    return entrant;
}

static bool is_only_weights(const Agent *agent) {
    bool only = !agent->filters.count && !agent->gambits.count && !agent->skills.count && agent->depth == 1 &&
                agent->noise == 0;
    for (uint32_t i = 0; i < agent->feature_count; i++)
        only &= !agent->features[i].curve.count;
    for (uint32_t i = 0; i < agent->game->option_count; i++)
        only &= !agent->sets_option[i];
    return only;
}

static bool export_agent(const Arguments *arguments, const char *agent, Problem *problem) {
    const char *format = arguments_text(arguments, "format"), *path = arguments_text(arguments, "output");
    if (arguments->word_count || arguments_text(arguments, "view"))
        return problem_input(problem, "export either a run's rows or an --agent, not both");
    if (format && strcasecmp(format, "json") != 0)
        return problem_input(problem, "--format: an agent is exported as JSON only");
    if (!format && path && path_ends_in(path, ".csv"))
        return problem_input(problem, "%s: an agent is exported as JSON only", path);
    Entrant *entrant = read_agent(agent, arguments_text(arguments, "game"), problem);
    bool written = entrant && deliver(arguments, write_player, entrant, problem);
    if (written && !is_only_weights(entrant->agent))
        fputs("These are the weights alone: the agent also has rules, curves, options or [search].\n",
              stderr);
    entrant_destroy(entrant);
    return written;
}

static bool run_export(const Arguments *arguments, Problem *problem) {
    const char *agent = arguments_text(arguments, "agent");
    return agent ? export_agent(arguments, agent, problem) : export_rows(arguments, problem);
}

const Command export_command = {
    .name = "export",
    .usage = "[RUN | --agent AGENT] [OPTION...]",
    .summary = "Write a run's rows as CSV or JSON, or an agent's weights as JSON for a game to load",
    .example = "kumite export 3 -o results.csv",
    .most_words = 1,
    .flags =
        (const Flag[]){
            {"output", "FILE", "the file to write (default: standard output)", .letter = 'o'},
            {"format", "csv|json", .help = "(default: by the file's ending, or else csv)"},
            {"view", "NAME",
             .help =
                 "results (default), coefficients, win_rates, sweep_points, tuning_progress, agents, runs"},
            {"agent", "AGENT", .help = "this agent's weights, in place of a run"},
            {"game", "GAME", .help = "the agent's game, for a preset or an agent of a plugin's game"},
            FLAG_DB,
            {}},
    .run = run_export,
};
