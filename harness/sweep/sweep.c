#include "harness/sweep/sweep.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "games/base/memory.h"
#include "games/base/text.h"
#include "harness/output/json.h"
#include "harness/print/phrase.h"
#include "harness/run/series.h"
#include "harness/summary/standing.h"

/* The agents of so many points are in memory at once. */
enum { PART_POINTS = 256 };

static const char *const DESIGN_NAMES[] = {
    [DESIGN_GRID] = "grid", [DESIGN_SAMPLES] = "samples", [DESIGN_ABLATION] = "ablation"};

typedef struct {
    Run *run;
    const Sweep *sweep;
    const Design *design;
    const Entrant *opponent; /* nullptr where the points of a solo game have nothing to be compared with */
    Arena *arenas;           /* by point, if they differ */
} Work;

static size_t count_game_factors(const Design *design) {
    size_t count = 0;
    for (size_t i = 0; i < design->factor_count; i++)
        count += design->factors[i].kind == FACTOR_GAME;
    return count;
}

static bool varies_the_agent(const Design *design) {
    return count_game_factors(design) < design->factor_count;
}

static void describe_design(const Work *work) {
    const Design *design = work->design;
    json_t *factors = json_array();
    for (const Factor *factor = design->factors; factor != design->factors + design->factor_count; factor++) {
        json_t *described = json_pack("{ss}", "name", factor->name);
        if (factor->term)
            json_object_set_new(described, "start", json_real(factor->term->weight));
        if (factor->labels)
            json_object_set(described, "labels", factor->labels);
        json_array_append_new(factors, described);
    }
    json_object_update_new(work->run->details,
                           json_pack("{sssIsos[]snsn}", "design", DESIGN_NAMES[design->kind], "point_count",
                                     (json_int_t)design->point_count, "factors", factors, "points", "best",
                                     "check"));
}

static bool is_search_key(const Factor *factor, int key) {
    return factor->kind == FACTOR_SEARCH && strcmp(factor->key, agent_search_keys[key].name) == 0;
}

static double greatest_depth(const Work *work) {
    const Design *design = work->design;
    double depth = 0;
    for (size_t i = 0; i < design->factor_count; i++)
        for (size_t point = 0;
             is_search_key(&design->factors[i], SEARCH_DEPTH) && point < design->point_count; point++)
            depth = fmax(depth, design_value(design, point, i));
    return depth > 0 ? depth : work->sweep->start->agent->depth;
}

static void note_idle_search_keys(const Work *work) {
    static const int DEPTH_NEEDED[SEARCH_KEYS] = {
        [SEARCH_WIDTH] = 2, [SEARCH_BEAM] = 3, [SEARCH_SAMPLES] = 2};
    const Design *design = work->design;
    for (const Factor *factor = design->factors; factor != design->factors + design->factor_count; factor++)
        for (int key = 0; key < SEARCH_KEYS; key++)
            if (is_search_key(factor, key) && greatest_depth(work) < DEPTH_NEEDED[key])
                run_note(work->run, "%s does nothing below depth %d, which no point reaches.", factor->name,
                         DEPTH_NEEDED[key]);
}

static void note_idle_weights(const Work *work) {
    const Design *design = work->design;
    for (const Factor *factor = design->factors; factor != design->factors + design->factor_count; factor++) {
        const Feature *feature = factor->term && !work->run->arena.external ? factor->term->feature : nullptr;
        if (feature && feature->scope == SCOPE_DECISION && greatest_depth(work) < 2)
            run_note(work->run,
                     "%s is the same for every move of a decision, so its weight does nothing below depth 2; "
                     "use it in a rule's 'when'.",
                     factor->name);
    }
}

/* Says what would otherwise pass for a factor that makes no difference. */
static void note_pitfalls(const Work *work) {
    const Design *design = work->design;
    const Entrant *start = work->sweep->start, *sides[] = {start, work->sweep->opponent};
    if (!varies_the_agent(design) && work->opponent == start)
        run_note(work->run, "Both sides are %s at every point, so the score can only be even: add --against.",
                 start->name);
    for (const Factor *factor = design->factors; factor != design->factors + design->factor_count; factor++)
        for (size_t i = 0; factor->kind == FACTOR_GAME && factor->option && i < COUNT_OF(sides) && sides[i];
             i++)
            if (sides[i]->agent->sets_option[factor->option - work->run->arena.game->options])
                run_note(work->run, "%s sets %s under [options], so %s leaves its side as it is.",
                         sides[i]->name, factor->key, factor->name);
    note_idle_search_keys(work);
    note_idle_weights(work);
}

static bool prepare_arenas(Work *work, Problem *problem) {
    const Arena *usual = &work->run->arena;
    if (count_game_factors(work->design) == 0)
        return true;
    work->arenas = memory_zeroed(work->design->point_count, sizeof *work->arenas);
    for (size_t point = 0; point < work->design->point_count; point++) {
        json_t *values = design_describe_point(work->design, point);
        work->arenas[point] = *usual;
        bool varied = arena_vary(&work->arenas[point], values, problem);
        json_decref(values);
        if (!varied)
            return false;
        if ((work->arenas[point].shape.seats == 1) != (usual->shape.seats == 1))
            return problem_input(problem, "--vary: solo games and games between sides have no common score; "
                                          "choose one kind with --set");
    }
    /* The start's score in a solo game would hold for one choice of options only. */
    if (usual->shape.seats == 1)
        work->opponent = nullptr;
    return true;
}

static const Entrant *enter_point(const Work *work, size_t point, const char *name, Problem *problem) {
    AgentFile *file = agent_file_copy(work->sweep->start->file);
    for (size_t i = 0; i < work->design->factor_count; i++) {
        const Factor *factor = &work->design->factors[i];
        double value = design_value(work->design, point, i);
        if (factor->kind != FACTOR_GAME && !isnan(value) && !factor_apply(factor, value, file, problem)) {
            agent_file_destroy(file);
            return nullptr;
        }
    }
    return run_enter(work->run, entrant_of_file(work->run->arena.game, file, name, problem));
}

/* Under the point's game options, which its stored values name. */
static void add_contest(const Work *work, Role role, size_t point, const Entrant *a, const Entrant *b) {
    int64_t id = run_add_contest(work->run, role, a, b, design_describe_point(work->design, point));
    if (work->arenas)
        work->run->contests[id].arena = &work->arenas[point];
}

static bool play_part(const Work *work, size_t part, size_t parts, Problem *problem) {
    Run *run = work->run;
    const Design *design = work->design;
    size_t first_entrant = run->entrant_count;
    int64_t first = (int64_t)run->contest_count;
    for (size_t point = part * PART_POINTS; point < design->point_count && point / PART_POINTS == part;
         point++) {
        char *name = design->kind == DESIGN_ABLATION
                         ? memory_printf("without %s", design->factors[point].name)
                         : memory_printf("point %zu", point);
        const Entrant *entrant = enter_point(work, point, name, problem);
        free(name);
        if (!entrant)
            return false;
        add_contest(work, ROLE_POINT, point, entrant, work->opponent);
    }
    if (design->kind == DESIGN_ABLATION && work->sweep->opponent && part == parts - 1)
        run_add_contest(run, ROLE_BASELINE, work->sweep->start, work->opponent, nullptr);

    char *activity =
        parts > 1 ? memory_printf("part %zu of %zu", part + 1, parts) : memory_printf("sweeping");
    Series series = {.activity = activity, .purpose = PURPOSE_SEARCH, .games = work->sweep->games};
    bool played = series_play(run, first, &series, problem);
    free(activity);
    for (size_t i = first_entrant; i < run->entrant_count; i++)
        entrant_retire(run->entrants[i]);
    return played;
}

static size_t find_best(const Work *work) {
    const SheetLine *lines = work->run->sheet.lines;
    size_t best = 0;
    for (size_t i = 1; i < work->design->point_count; i++)
        if (standing_objective(&lines[i].standing) > standing_objective(&lines[best].standing))
            best = i;
    return best;
}

/* For the caller to release. */
static json_t *pairing_of(const Work *work, size_t contest) {
    json_t *pairing = json_object();
    standing_describe(&work->run->sheet.lines[contest].standing, pairing);
    return pairing;
}

/* How the best point stands to the start, from their meeting on unused seeds. */
static void append_gain(const Work *work, char **finding, const json_t *duel) {
    int edge = pairing_edge(duel);
    const char *verdict = edge > 0 ? "a gain" : edge < 0 ? "a loss" : "no clear difference";
    if (pairing_is_solo(duel))
        text_append(finding, " That is %s: its lead over %s is %s.", verdict, work->opponent->name,
                    phrase_estimate(duel, "lead", STYLE_POINTS).text);
    else
        text_append(finding, " That is %s.", verdict);
}

/* `last` is the start's own check, if it has had one. */
static void append_check(const Work *work, char **finding, const json_t *check, const json_t *last) {
    const char *key = pairing_objective(check);
    if (pairing_is_solo(check))
        text_append(finding, "On unused seeds it averages %s.",
                    phrase_estimate(check, key, STYLE_POINTS).text);
    else
        text_append(finding, "On unused seeds it scores %s against %s.",
                    phrase_estimate(check, key, STYLE_PERCENT).text, work->opponent->name);
    if (!varies_the_agent(work->design))
        return;
    if (work->sweep->opponent)
        text_append(finding, " Unchanged, %s scores %s.", work->sweep->start->name,
                    phrase_estimate(last, key, STYLE_PERCENT).text);
    else if (work->opponent)
        append_gain(work, finding, check);
}

/* The best of many points owes part of its score to luck, so only its score on other seeds is reported. */
static bool check_best(const Work *work, size_t best, char **finding, Problem *problem) {
    Run *run = work->run;
    int64_t first = (int64_t)run->contest_count;
    const Entrant *entrant = enter_point(work, best, "best", problem);
    if (!entrant)
        return false;
    add_contest(work, ROLE_CHECK, best, entrant, work->opponent);
    if (work->sweep->opponent && varies_the_agent(work->design))
        add_contest(work, ROLE_CHECK, best, work->sweep->start, work->opponent);
    Series series = {.activity = "checking", .purpose = PURPOSE_CHECK, .games = work->sweep->check_games};
    if (!series_play(run, first, &series, problem))
        return false;
    json_t *check = pairing_of(work, (size_t)first), *last = pairing_of(work, run->contest_count - 1);
    append_check(work, finding, check, last);
    json_decref(check);
    json_decref(last);
    return true;
}

static bool conclude(const Work *work, Problem *problem) {
    size_t best = find_best(work);
    char *values = phrase_settings(work->run->contests[best].point);
    char *finding = memory_printf(
        work->design->kind == DESIGN_ABLATION ? "Missed least: %s. " : "Best point: %s. ", values);
    bool concluded = work->sweep->check_games == 0 || check_best(work, best, &finding, problem);
    if (work->sweep->check_games == 0)
        text_append(&finding, "Not checked: the best of many points owes part of its score to luck.");
    if (concluded)
        json_object_update_new(work->run->details,
                               json_pack("{sIss}", "best", (json_int_t)best, "finding", finding));
    free(finding);
    free(values);
    return concluded;
}

bool sweep_play(Run *run, const Sweep *sweep, Problem *problem) {
    Work work = {.run = run,
                 .sweep = sweep,
                 .design = &sweep->design,
                 .opponent = sweep->opponent ? sweep->opponent : sweep->start};
    describe_design(&work);
    bool played = prepare_arenas(&work, problem);
    note_pitfalls(&work);
    size_t parts = (sweep->design.point_count + PART_POINTS - 1) / PART_POINTS;
    for (size_t part = 0; played && part < parts; part++)
        played = play_part(&work, part, parts, problem);
    played = played && conclude(&work, problem);
    free(work.arenas);
    return played;
}
