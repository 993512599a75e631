#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "games/base/memory.h"
#include "games/base/number.h"
#include "games/base/text.h"
#include "harness/calibrate/calibration.h"
#include "harness/cli/destination.h"
#include "harness/cli/planner.h"
#include "harness/summary/standing.h"

/* In percentage points. */
static constexpr double DEFAULT_TOLERANCE = 3;
static constexpr double LEAST_TOLERANCE = 0.5;
static constexpr double MOST_TOLERANCE = 25;

static bool add_level(Calibration *calibration, char *text, Problem *problem) {
    double percent = 0;
    char *sign = strrchr(text, '%');
    if (sign && !sign[1])
        *sign = '\0';
    if (!number_parse_within(text + strspn(text, " "), 1, 99, &percent, problem))
        return false;
    if (calibration->level_count == CALIBRATION_MAX_LEVELS)
        return problem_input(problem, "the limit is %d levels", CALIBRATION_MAX_LEVELS);
    Level *level = &calibration->levels[calibration->level_count++];
    *level =
        (Level){.target = percent / 100, .name = memory_printf("%s-%g", calibration->start->name, percent)};
    for (const Level *earlier = calibration->levels; earlier != level; earlier++)
        if (strcmp(earlier->name, level->name) == 0)
            return problem_input(problem, "%g is listed twice", percent);
    return true;
}

static bool read_levels(const Arguments *arguments, Calibration *calibration, Problem *problem) {
    const char *rates = arguments_text(arguments, "win-rate"), *within = arguments_text(arguments, "within");
    double tolerance = DEFAULT_TOLERANCE;
    if (!rates)
        return problem_input(problem, "say which scores you want, in percent, as in --win-rate 25,50,75");
    if (within && !number_parse_within(within, LEAST_TOLERANCE, MOST_TOLERANCE, &tolerance, problem))
        return problem_at(problem, "--within");
    calibration->tolerance = tolerance / 100;
    char *list = memory_printf("%s", rates);
    bool read = true;
    for (char *rest = list; read && rest;)
        read = add_level(calibration, strsep(&rest, ","), problem);
    free(list);
    return read || problem_at(problem, "--win-rate");
}

static bool read_factor(const Run *run, const Arguments *arguments, Calibration *calibration,
                        Problem *problem) {
    const char *text = arguments_text(arguments, "by");
    if (!text && run->arena.external)
        return problem_input(problem,
                             "an external game has no noise; name a weight that weakens the agent, as "
                             "in --by blunders=0,1");
    Factor *factor = &calibration->factor;
    if (!factor_init(factor, calibration->start->agent, text ? text : "search.noise=0,1", 0, problem))
        return problem_at(problem, "--by");
    if (factor->whole || factor->kind == FACTOR_GAME)
        return problem_input(problem, "--by: %s cannot be turned by degrees; take a weight or search.noise",
                             factor->name);
    return (factor->list && factor->count == 2) ||
           problem_input(problem, "--by: give the strongest value and the weakest, as in %s=0,1",
                         factor->name);
}

static bool enter_agents(Run *run, const Arguments *arguments, Calibration *calibration, Problem *problem) {
    const char *reference = arguments_text(arguments, "against");
    if (!(calibration->start = run_read(run, arguments->words[1], problem)))
        return false;
    if (run->arena.shape.seats == 1)
        return problem_input(problem, "a solo game has no win rate; 'kumite sweep' with --vary "
                                      "search.noise=0..1 shows how its score falls");
    if (!reference)
        return problem_input(problem, "say whom the levels should play, as in --against normal");
    calibration->reference =
        strcmp(reference, arguments->words[1]) == 0 ? calibration->start : run_read(run, reference, problem);
    return calibration->reference;
}

static char *path_of(const char *folder, const Level *level) {
    return memory_printf("%s%s%s.ini", folder, folder[strlen(folder) - 1] == '/' ? "" : "/", level->name);
}

/* A folder that is not there yet can be made wherever a file of its name could. */
static bool check_folder(const Arguments *arguments, const Calibration *calibration, Problem *problem) {
    const char *folder = arguments_text(arguments, "output");
    if (!folder || !*folder)
        return problem_input(problem, "say where to write the agents, as in -o levels");
    char *bare = memory_printf("%s", folder);
    for (size_t end = strlen(bare); end > 1 && bare[end - 1] == '/';)
        bare[--end] = '\0';
    bool exists = access(bare, F_OK) == 0, writable = exists || destination_check(arguments, bare, problem);
    free(bare);
    for (size_t i = 0; exists && writable && i < calibration->level_count; i++) {
        char *path = path_of(folder, &calibration->levels[i]);
        writable = destination_check(arguments, path, problem);
        free(path);
    }
    return writable;
}

static bool write_level(Run *run, const Arguments *arguments, const Calibration *calibration,
                        const Level *level, json_t *described, Problem *problem) {
    const char *folder = arguments_text(arguments, "output");
    if (mkdir(folder, 0777) != 0 && errno != EEXIST)
        return problem_failed(problem, "%s: %s", folder, strerror(errno));
    char *path = path_of(folder, level);
    char *finding = memory_printf("On unused seeds it scores %.1f%% (%.1f%% to %.1f%%) against %s.",
                                  100 * level->score.value, 100 * level->score.low, 100 * level->score.high,
                                  calibration->reference->name);
    bool written = planner_write_agent(run, arguments, level->entrant, path, finding, problem);
    if (written)
        json_object_set_new(described, "file", json_string(path));
    free(finding);
    free(path);
    return written;
}

static bool write_levels(Run *run, const Arguments *arguments, const Calibration *calibration,
                         Problem *problem) {
    json_t *levels = json_array();
    json_object_set_new(run->details, "levels", levels);
    for (size_t i = 0; i < calibration->level_count; i++) {
        const Level *level = &calibration->levels[i];
        json_t *described = json_pack("{snsfsbsssf}", "file", "target", level->target, "reached",
                                      level->is_reached, "a", level->entrant->name, "value", level->value);
        json_array_append_new(levels, described);
        if (level->is_reached && !write_level(run, arguments, calibration, level, described, problem))
            return false;
    }
    return true;
}

/* Why the `missed` targets were not met, for the caller to release. */
static json_t *explain_misses(const Calibration *calibration, const char *missed, bool jumps) {
    const Factor *factor = &calibration->factor;
    if (calibration->weakest.low > calibration->strongest.high)
        return json_sprintf("cannot reach %s: the agent is stronger with %s = %.12g than with %.12g; give "
                            "the stronger value first, as in --by %s=%.12g,%.12g",
                            missed, factor->name, factor->list[1], factor->list[0], factor->name,
                            factor->list[1], factor->list[0]);
    return json_sprintf("cannot reach %s: against %s, the range that %s can reach is %.1f%% to %.1f%%%s",
                        missed, calibration->reference->name, calibration->start->name,
                        100 * calibration->weakest.value, 100 * calibration->strongest.value,
                        jumps ? ", but within it the score jumps; 'kumite plot' shows where" : "");
}

/* A file that was asked for and not written fails the command, so that a script notices. */
static void report_misses(Run *run, const Calibration *calibration) {
    char *missed = memory_printf("%s", "");
    bool jumps = false;
    for (size_t i = 0; i < calibration->level_count; i++) {
        const Level *level = &calibration->levels[i];
        if (level->is_reached)
            continue;
        text_append(&missed, "%s%g%%", *missed ? ", " : "", 100 * level->target);
        jumps |= level->target > calibration->weakest.high && level->target < calibration->strongest.low;
    }
    if (*missed) {
        json_t *range = json_object();
        standing_describe_estimate(range, "weakest", calibration->weakest);
        standing_describe_estimate(range, "strongest", calibration->strongest);
        json_object_set_new(run->details, "range", range);
        json_object_set_new(run->details, "shortfall", explain_misses(calibration, missed, jumps));
    }
    free(missed);
}

static bool calibrate(Run *run, const Arguments *arguments, Calibration *calibration, Problem *problem) {
    if (!enter_agents(run, arguments, calibration, problem) ||
        !read_levels(arguments, calibration, problem) || !read_factor(run, arguments, calibration, problem) ||
        !check_folder(arguments, calibration, problem))
        return false;
    json_object_update_new(run->details, json_pack("{sssfs[]}", "by", calibration->factor.name, "tolerance",
                                                   calibration->tolerance, "levels"));
    if (!calibration_play(run, calibration, problem))
        return false;
    report_misses(run, calibration);
    return write_levels(run, arguments, calibration, problem);
}

static bool plan(Run *run, const Arguments *arguments, Problem *problem) {
    Calibration calibration = {};
    bool done = calibrate(run, arguments, &calibration, problem);
    factor_destroy(&calibration.factor);
    while (calibration.level_count)
        free(calibration.levels[--calibration.level_count].name);
    return done;
}

const Command calibrate_command = {
    .name = "calibrate",
    .usage = "GAME AGENT --against AGENT --win-rate PERCENT,... -o FOLDER [OPTION...]",
    .summary = "Weaken a strong agent into difficulty levels that score the win rates you ask for",
    .example = "kumite calibrate puzzle expert --against normal --win-rate 25,50,75 -o levels",
    .least_words = 2,
    .most_words = 2,
    .flags =
        (const Flag[]){
            {"against", "AGENT", .help = "the reference, which stands in for your player"},
            {"win-rate", "PERCENT,...",
             .help = "what each level should score against it; a draw counts half"},
            {"output", "FOLDER", "where to write an agent file for each level", .letter = 'o'},
            {"within", "POINTS",
             .help = "how near is near enough; half takes four times the games (default: 3)"},
            {"by", "NAME=STRONG,WEAK", .help = "the weight to weaken it by (default: search.noise=0,1)"},
            FLAGS_OF_A_RUN,
            {}},
    .run = planner_run,
    .plan = plan,
};
