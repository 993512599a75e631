#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "games/base/memory.h"
#include "games/base/text.h"
#include "harness/cli/reply.h"
#include "harness/cli/setup.h"
#include "harness/output/table.h"
#include "harness/run/catalog.h"
#include "harness/run/interrupt.h"
#include "harness/summary/summary.h"
#include "harness/view/live.h"
#include "harness/view/screen.h"

enum { MOST_NAME_BYTES = 100 };

/* Any solo game may have an option of this name. Its rankings, and the view people_results, then give the
   value in a column of its own, be it the default or not. */
static const char RANKED_OPTION[] = "difficulty";

typedef struct {
    Run *run;
    Cast cast;
    Entrant *deputy;
} Sitting;

static Entrant *blank_entrant(const Game *game, const char *name, Problem *problem) {
    AgentFile *file = agent_file_parse(game->name, name, "", problem);
    return file ? entrant_of_file(game, file, name, problem) : nullptr;
}

static const Entrant *enter_person(Run *run, const char *name, Problem *problem) {
    if (*name && strlen(name) <= MOST_NAME_BYTES)
        return run_enter(run, blank_entrant(run->arena.game, name, problem));
    problem_input(problem, "a person's name takes from 1 to %d bytes", MOST_NAME_BYTES);
    return nullptr;
}

static bool check_game(const Arena *arena, const char *agent, const char *second, Problem *problem) {
    const Game *game = arena->game;
    if (!game->stage || !game->stage->controls)
        return problem_input(problem, "%s has no controls for a person", game->name);
    if (arena->shape.seats == 1 && (agent || second))
        return problem_input(problem, "a solo game has no opponent; leave out --%s",
                             agent ? "against" : "versus");
    if (agent && second)
        return problem_input(problem, "play either --against an agent or --versus a person, not both");
    if (second && (game->stage->pointed || arena->shape.seats != BOUT_MAX_PEOPLE))
        return problem_input(problem, "two people cannot share a keyboard in %s", game->name);
    return true;
}

/* The person takes seat 0, and the opponent every other. */
static bool fill_cast(Sitting *sitting, const Arguments *arguments, Problem *problem) {
    Run *run = sitting->run;
    const char *name = arguments_text(arguments, "name"), *agent = arguments_text(arguments, "against"),
               *second = arguments_text(arguments, "versus");
    Cast *cast = &sitting->cast;
    *cast = (Cast){.seats = run->arena.shape.seats, .people = second ? 3 : 1};
    if (!check_game(&run->arena, agent, second, problem) ||
        !(cast->entrants[0] = enter_person(run, name ? name : "player", problem)))
        return false;
    if (cast->seats > 1 && !(cast->entrants[1] = second ? enter_person(run, second, problem)
                                                        : run_read(run, agent ? agent : "normal", problem)))
        return false;
    for (int32_t seat = 2; seat < cast->seats; seat++)
        cast->entrants[seat] = cast->entrants[1];
    run_add_contest(run, ROLE_PEOPLE, cast->entrants[0], cast->entrants[1], nullptr);

    const Game *game = run->arena.game;
    const char *deputy = game->stage->controls->deputy;
    sitting->deputy = deputy ? entrant_read(game, deputy, problem) : blank_entrant(game, "deputy", problem);
    return sitting->deputy;
}

/* Records are kept apart by the options that were changed. */
static void describe_variant(Run *run) {
    const Game *game = run->arena.game;
    char *variant = memory_printf("%s", "");
    for (const Option *option = game->options; option != game->options + game->option_count; option++) {
        int32_t value = run->arena.settings.value[0][option - game->options];
        char *text =
            option->labels ? memory_printf("%s", option->labels[value]) : memory_printf("%" PRId32, value);
        if (run->arena.shape.seats == 1 && strcmp(option->name, RANKED_OPTION) == 0)
            json_object_set_new(run->details, "difficulty", json_string(text));
        else if (value != option->preset)
            text_append(&variant, "%s%s=%s", *variant ? " " : "", option->name, text);
        free(text);
    }
    json_object_set_new(run->details, "variant", json_string(variant));
    free(variant);
}

/* The run is complete after every match, since the person may stop there. */
static bool store_match(const Sitting *sitting, const Bout *bout, uint64_t seed, JobResult *result,
                        Problem *problem) {
    Run *run = sitting->run;
    const Cast *cast = &sitting->cast;
    *result = (JobResult){.count = 1, .seatings = {1}};
    if (!match_conclude(&bout->match, false, &result->matches[0], problem))
        return false;
    const Outcome *outcome = &result->matches[0].outcome;
    result->shares[0] = cast->seats == 1 ? outcome->score[0] : job_share(outcome, 1, (1U << cast->seats) - 2);
    char *inputs = bout_inputs(bout);
    batch_add_inputs(&run->batch, run->matches, inputs);
    free(inputs);
    run_record(run,
               &(Job){.arena = &run->arena,
                      .seed = seed,
                      .a = {.entrant = cast->entrants[0]},
                      .b = {.entrant = cast->entrants[1]}},
               result);
    return run_store(run, problem) && run_commit(run, &run->batch, problem) && run_finish(run, true, problem);
}

static bool ask_again(const Sitting *sitting, Live *live, const MatchResult *result) {
    char *verdict = cast_verdict(&sitting->cast, result);
    char *headline = memory_printf("%s. Stored as match %" PRId64 ":%" PRId64 ".", verdict, sitting->run->id,
                                   sitting->run->matches - 1);
    bool again = live_ask_again(live, headline);
    free(headline);
    free(verdict);
    return again;
}

/* A match that is abandoned is not a result, and is not stored. */
static bool play_match(const Sitting *sitting, bool *again, Problem *problem) {
    Run *run = sitting->run;
    uint64_t seed = job_seed(run->seed, PURPOSE_COMPARE, (uint64_t)run->matches);
    Bout *bout = memory_zeroed(1, sizeof *bout);
    Live live;
    JobResult result;
    bout_start(bout, &run->arena, &sitting->cast, sitting->deputy->agent, seed);
    live_init(&live, bout);
    bool played = live_play(&live, problem) &&
                  (!bout->playhead.over || store_match(sitting, bout, seed, &result, problem));
    *again = played && bout->playhead.over && ask_again(sitting, &live, &result.matches[0]);
    live_destroy(&live);
    bout_destroy(bout);
    free(bout);
    return played;
}

/* The run is stored with its first match, so this finds out beforehand whether it can be. */
static bool check_database(const Run *run, Problem *problem) {
    Database database = {};
    bool writable = database_open_to_write(&database, run->database_path, problem) &&
                    database_begin(&database, problem) && database_end(&database, true, problem);
    database_close(&database);
    return writable;
}

static bool sit(const Sitting *sitting, Problem *problem) {
    if (!screen_open(problem))
        return false;
    describe_variant(sitting->run);
    bool played = check_database(sitting->run, problem);
    for (bool again = played && live_teach(sitting->run->arena.game); again;)
        played = play_match(sitting, &again, problem);
    screen_close();
    return played && interrupt_check(problem);
}

static void print_nothing(const Arguments *, const json_t *) {
    table_say("No match was finished, so nothing is stored.");
}

static bool show_record(Run *run, const Arguments *arguments, Problem *problem) {
    json_t *summary = run->id ? summary_of_run(run, problem) : nullptr;
    if (summary)
        reply_summary(arguments, summary);
    else if (!run->id)
        reply_print(arguments, json_pack("{sn}", "run"), print_nothing);
    return summary || !run->id;
}

static bool run_play(const Arguments *arguments, Problem *problem) {
    Run run = {};
    Sitting sitting = {.run = &run};
    bool played = catalog_game(arguments->words[0], problem) && setup_run(&run, arguments, problem) &&
                  fill_cast(&sitting, arguments, problem) && sit(&sitting, problem) &&
                  show_record(&run, arguments, problem);
    entrant_destroy(sitting.deputy);
    run_destroy(&run);
    return played;
}

const Command play_command = {
    .name = "play",
    .usage = "GAME [OPTION...]",
    .summary = "Play a game yourself, in the terminal",
    .example = "kumite play puzzle --set mode=solo --set difficulty=easy --name Ada",
    .least_words = 1,
    .most_words = 1,
    .flags =
        (const Flag[]){
            {"against", "AGENT", .help = "who takes every other seat (default: normal)"},
            {"name", "NAME", .help = "yours, for the records and rankings (default: player)"},
            {"versus", "NAME", .help = "a second person at the same keyboard, if the game allows"},
            {"seed", "N", .help = "the same maps and pieces as an earlier run (default: a fresh seed)"},
            FLAG_SET,
            FLAG_DB,
            {}},
    .run = run_play,
};
