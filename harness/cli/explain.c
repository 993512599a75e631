#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "games/base/memory.h"
#include "games/base/number.h"
#include "games/base/text.h"
#include "harness/cli/reply.h"
#include "harness/cli/setup.h"
#include "harness/explain/text.h"
#include "harness/output/json.h"
#include "harness/output/table.h"
#include "harness/run/catalog.h"
#include "harness/view/reel.h"

enum { BEST_FEW = 8 };

static Inquiry inquiry_of(const Arguments *arguments) {
    const char *map = arguments_text(arguments, "map");
    return (Inquiry){
        .candidates = BEST_FEW, .everything = arguments_text(arguments, "all"), .map = map ? map : "score"};
}

static void print_explanation(const Arguments *arguments, const json_t *explanation) {
    explanation_print(explanation, arguments_text(arguments, "all"));
    if (arguments_text(arguments, "map") && !json_object_get(explanation, "map"))
        table_say("There is no map: this decision scores no cells.");
    if (json_object_get(explanation, "match")) {
        reply_suggest(arguments, "replay %s", json_text_at(explanation, "match"));
        return;
    }
    char *game = arguments_quote(arguments->words[0]);
    table_say("Next: kumite list %s", game); /* which takes no --db */
    free(game);
}

static bool show(const Arguments *arguments, json_t *explanation) {
    if (explanation)
        reply_print(arguments, explanation, print_explanation);
    return explanation;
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
    return show(arguments, explanation_make(match, decision, inquiry_of(arguments), problem));
}

static bool run_on_position(const Arguments *arguments, const char *path, Problem *problem) {
    if (arguments->word_count != 2)
        return problem_input(problem, "--position needs a GAME and an AGENT");
    int64_t seed = 0;
    Arena arena;
    if (!setup_arena(arguments, &arena, problem) ||
        !arguments_whole(arguments, "seed", 0, NUMBER_MAX_WHOLE, &seed, problem))
        return false;
    if (!arena.game->read_position)
        return problem_input(problem, "%s has no position files; use --match", arena.game->name);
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

static const Entrant *find_agent(const Cast *cast, const char *name) {
    for (int32_t seat = 0; seat < cast->seats; seat++)
        if (!(cast->people >> seat & 1) && strcmp(cast->entrants[seat]->name, name) == 0)
            return cast->entrants[seat];
    return nullptr;
}

/* The name of an agent of the match stands for that agent as it was stored, whatever its file says by now. */
static bool explain_moment(const Arguments *arguments, Reel *reel, size_t moment, Problem *problem) {
    const Cast *cast = &reel->recording.cast;
    const Entrant *own = cast->entrants[reel->moments[moment].decision.seat];
    const char *name = arguments->word_count == 2 ? arguments->words[1] : own->name;
    const Entrant *stored = strcmp(name, own->name) == 0 ? own : find_agent(cast, name);
    Entrant *read = stored ? nullptr : entrant_read(reel->recording.arena.game, name, problem);
    const Entrant *asked = stored ? stored : read;
    if (!asked)
        return false;
    bool is_own = asked->hash == own->hash && strcmp(asked->name, own->name) == 0;
    bool shown =
        show(arguments, reel_explain(reel, moment, is_own ? nullptr : asked, inquiry_of(arguments), problem));
    entrant_destroy(read);
    return shown;
}

static bool check_game(const Arguments *arguments, const Reel *reel, Problem *problem) {
    const Game *played = reel->recording.arena.game,
               *named = arguments->word_count ? catalog_game(arguments->words[0], problem) : played;
    return named &&
           (named == played || problem_input(problem, "match %s is of %s, not %s",
                                             arguments_text(arguments, "match"), played->name, named->name));
}

static bool run_on_match(const Arguments *arguments, const char *reference, Problem *problem) {
    if (arguments_text(arguments, "set") || arguments_text(arguments, "seed"))
        return problem_input(problem,
                             "a stored match has its own options and seed; leave out --set and --seed");
    Reel *reel = reel_open(arguments_database(arguments), reference, problem);
    int64_t moment = -1, last = reel ? (int64_t)reel->moment_count - 1 : 0;
    bool explained = reel && check_game(arguments, reel, problem) &&
                     arguments_whole(arguments, "decision", 0, last, &moment, problem) &&
                     (moment >= 0 || problem_input(problem,
                                                   "say which decision, from --decision 0 to %" PRId64
                                                   "; 'kumite replay' shows their numbers",
                                                   last)) &&
                     explain_moment(arguments, reel, (size_t)moment, problem);
    reel_destroy(reel);
    return explained;
}

static bool run_explain(const Arguments *arguments, Problem *problem) {
    const char *path = arguments_text(arguments, "position"), *match = arguments_text(arguments, "match");
    if (!path == !match || (path && arguments_text(arguments, "decision")))
        return problem_input(problem,
                             "say what to explain: either --position FILE, or --match RUN:N --decision K");
    return path ? run_on_position(arguments, path, problem) : run_on_match(arguments, match, problem);
}

const Command explain_command = {
    .name = "explain",
    .usage = "[GAME [AGENT]] (--position FILE | --match RUN:N --decision K) [OPTION...]",
    .summary = "Show which move an agent picks, in a position or a stored match, and why",
    .example = "kumite explain tactics hard --match 1:0 --decision 900 --map threat",
    .most_words = 2,
    .flags =
        (const Flag[]){
            {"position", "FILE", .help = "the position; the game's page in docs/ has the format"},
            {"match", "RUN:N",
             .help = "a stored match; with no AGENT, whoever made the decision explains it"},
            {"decision", "K", .help = "which of the match's decisions, from 0"},
            {"all", .help = "every legal move and every feature, not only the best and those in use"},
            {"map", "FEATURE", .help = "lay this feature over the cells (default: the score)"},
            {"seed", "N", .help = "for ties, noise and what the position leaves open (default: 0)"},
            FLAG_SET,
            FLAG_DB,
            {}},
    .run = run_explain,
};
