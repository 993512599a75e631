#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "agents/file/paths.h"
#include "evaluators/builtin.h"
#include "games/base/memory.h"
#include "games/base/names.h"
#include "games/base/text.h"
#include "harness/check/declaration.h"
#include "harness/cli/reply.h"
#include "harness/cli/starter.h"
#include "harness/output/json.h"
#include "harness/output/output_file.h"
#include "harness/output/table.h"
#include "harness/run/catalog.h"

typedef enum { KIND_AGENT, KIND_EVALUATOR, KIND_GAME } Kind;
static const char *const KINDS[] = {"agent", "evaluator", "game", nullptr};

typedef struct {
    Kind kind;
    char *path; /* of the agent's file, or of the plugin's folder */
    char *name;
    const char *game_word;
    const Game *game;
    json_t *written;
} Request;

static bool read_request(Request *request, const Arguments *arguments, Problem *problem) {
    int kind = names_require(names_of_list(KINDS), "kind", arguments->words[0], problem);
    if (kind < 0)
        return false;
    request->kind = (Kind)kind;
    char *path = request->path = arguments->word_count > 1 ? memory_printf("%s", arguments->words[1])
                                                           : memory_printf("my_%s", KINDS[kind]);
    for (char *end = strchr(path, '\0'); end > path + 1 && end[-1] == '/';)
        *--end = '\0';
    request->name = agent_file_label_of(path);
    if (names_find(NAMES_OF(builtins, builtin_count), path) >= 0 ||
        (kind == KIND_GAME && names_find(NAMES_OF(builtins, builtin_count), request->name) >= 0))
        return problem_input(problem, "'%s' is a built-in game, so choose another name%s%s", request->name,
                             kind == KIND_GAME ? "" : ", and add --game ",
                             kind == KIND_GAME ? "" : request->name);
    if (!*path)
        return problem_input(problem, "the name is empty");
    if (kind == KIND_AGENT && !path_ends_in(path, ".ini"))
        text_append(&request->path, ".ini");
    struct stat status;
    if (lstat(request->path, &status) == 0)
        return problem_input(problem, "%s is there already; choose another name", request->path);
    if (kind != KIND_AGENT && !declaration_check_name(request->name, problem))
        return false;

    const char *game = arguments_text(arguments, "game");
    if (kind == KIND_GAME)
        return !game || problem_input(problem, "--game is for an agent or an evaluator");
    request->game_word = game ? game : builtins[0].name;
    return (request->game = catalog_game(request->game_word, problem));
}

static bool write_file(Request *request, const char *path, const char *text, Problem *problem) {
    json_array_append_new(request->written, json_string(path));
    return output_file_check(path, problem) && output_file_write(path, text, strlen(text), problem);
}

static bool write_agent(Request *request, Problem *problem) {
    char *text = starter_agent(request->game, problem);
    bool written = text && write_file(request, request->path, text, problem);
    free(text);
    return written;
}

static bool write_plugin(Request *request, Problem *problem) {
    json_t *files = request->kind == KIND_GAME ? starter_game(request->name, problem)
                                               : starter_evaluator(request->name, request->game, problem);
    bool written = files && (mkdir(request->path, ACCESSPERMS) == 0 ||
                             problem_input(problem, "%s: %s", request->path, strerror(errno)));
    const char *name = nullptr;
    json_t *text = nullptr;
    json_object_foreach(files, name, text) {
        char *path = memory_printf("%s/%s", request->path, name);
        written = written && write_file(request, path, json_string_value(text), problem);
        free(path);
    }
    json_decref(files);
    return written;
}

static json_t *next_step(const Request *request) {
    char *path = arguments_quote(request->path),
         *game = arguments_quote(request->game ? request->game_word : "");
    json_t *step =
        request->kind == KIND_AGENT ? json_sprintf("kumite compare %s %s", game, path)
        : request->kind == KIND_EVALUATOR
            ? json_sprintf("make -C %s && kumite compare %s %s/%s.ini", path, game, path, request->name)
            : json_sprintf("cd %s && make && kumite compare ./%s.so timid.ini bold.ini", path, request->name);
    free(path);
    free(game);
    return step;
}

static void print_result(const Arguments *, const json_t *result) {
    const json_t *files = json_object_get(result, "files");
    for (size_t i = 0; i < json_array_size(files); i++)
        table_say("Wrote %s", json_string_value(json_array_get(files, i)));
    table_say("Next: %s", json_text_at(result, "next"));
}

static bool run_new(const Arguments *arguments, Problem *problem) {
    Request request = {.written = json_array()};
    bool done =
        read_request(&request, arguments, problem) &&
        (request.kind == KIND_AGENT ? write_agent(&request, problem) : write_plugin(&request, problem));
    if (done)
        reply_print(arguments, json_pack("{sOso}", "files", request.written, "next", next_step(&request)),
                    print_result);
    json_decref(request.written);
    free(request.path);
    free(request.name);
    return done;
}

const Command new_command = {
    .name = "new",
    .usage = "agent|evaluator|game [NAME] [OPTION...]",
    .summary = "Write an agent file, or a plugin's folder, that works as it is and explains itself",
    .example = "kumite new evaluator flank --game tactics",
    .least_words = 1,
    .most_words = 2,
    .flags =
        (const Flag[]){{"game", "GAME",
                        .help = "what the agent or evaluator is for (default: the first of 'kumite list')"},
                       {}},
    .run = run_new,
};
