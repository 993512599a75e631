#include <stdlib.h>

#include "games/base/memory.h"
#include "games/base/number.h"
#include "games/base/text.h"
#include "harness/cli/common.h"
#include "harness/report/explanation.h"

static void print_explanation(const Arguments *arguments, const json_t *explanation) {
    explanation_print(explanation);
    common_suggest(arguments, "list %s", arguments->words[0]);
}

static bool explain_position(const Arguments *arguments, Match *match, const char *path, Problem *problem) {
    const Game *game = match->arena->game;
    char *text = text_read_file(path, problem);
    bool read = text && game->read_position(match->state, path, text, problem);
    free(text);
    Decision decision;
    if (!read)
        return false;
    if (!game->advance(match->state, &decision))
        return problem_input(problem, "%s: this game is already over", path);
    json_t *explanation = explanation_make(match, decision, arguments_text(arguments, "all"), problem);
    if (explanation)
        common_print(arguments, explanation, print_explanation);
    return explanation;
}

static bool run_explain(const Arguments *arguments, Problem *problem) {
    const char *path = arguments_text(arguments, "position");
    int64_t seed = 0;
    Arena arena;
    if (!common_arena(arguments, &arena, problem) ||
        !arguments_whole(arguments, "seed", 0, NUMBER_MAX_WHOLE, &seed, problem))
        return false;
    if (!arena.game->read_position)
        return problem_input(problem, "%s has no position files", arena.game->name);
    if (!path)
        return problem_input(problem, "say which position to explain, as in --position FILE");
    Entrant *entrant = entrant_read(arena.game, arguments->words[1], problem);
    if (!entrant)
        return false;
    Match *match = memory_zeroed(1, sizeof *match);
    match_start_alike(match, &arena, entrant->agent, (uint64_t)seed);
    bool explained = explain_position(arguments, match, path, problem);
    match_destroy(match);
    free(match);
    entrant_destroy(entrant);
    return explained;
}

const Command explain_command = {
    .name = "explain",
    .usage = "GAME AGENT --position FILE [OPTION...]",
    .summary = "Show which move an agent picks in a position, and why",
    .example = "kumite explain puzzle normal --position position.txt",
    .least_words = 2,
    .most_words = 2,
    .flags =
        (const Flag[]){
            {"position", "FILE", .help = "the position; the game's page in docs/ has the format"},
            {"all", .help = "every legal move and every feature, not only the best and those in use"},
            {"seed", "N", .help = "for ties, noise and what the position leaves open (default: 0)"},
            FLAG_SET,
            {0}},
    .run = run_explain,
};
