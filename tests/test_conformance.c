/* The one suite that every game and evaluator passes, with each of its presets. */
#include <math.h>
#include <stdlib.h>

#include "evaluators/builtin.h"
#include "games/base/names.h"
#include "games/puzzle/puzzle.h"
#include "games/settings.h"
#include "harness/check/walk.h"
#include "harness/run/entrant.h"
#include "tests/support/naive_agent.h"
#include "tests/support/test.h"

/* The sanitizers make play eight times slower. */
#ifdef __SANITIZE_ADDRESS__
enum { DECISIONS = 1000, STRIDE = 40 };
#else
enum { DECISIONS = 4000, STRIDE = 40 };
#endif

static Problem problem;

static void check_presets(const Game *game, const Settings *settings) {
    Arena arena = arena_of(game, settings);
    const char **presets = agent_file_presets(game->name);
    assert_true(presets[0] && presets[1] && presets[2] && presets[3]);
    for (const char **preset = presets; *preset; preset++) {
        Entrant *entrant = entrant_read(game, *preset, &problem);
        assert_no_problem(entrant, &problem);
        /* Lookahead takes many passes through the pipeline for one decision. */
        uint32_t cost = entrant->agent->depth > 1 ? 4 * entrant->agent->samples : 1;
        Subject subject = {&arena, entrant->agent, .seed = 1, .decisions = DECISIONS / cost,
                           .stride = STRIDE};
        for (size_t i = 0; i < conformance_check_count; i++)
            if (!conformance_checks[i].run(&subject, &problem))
                fail_msg("%s %s: %s: %s", game->name, *preset, conformance_checks[i].name, problem.message);
        if (!walk_games(&subject, naive_agent_inspect, &problem))
            fail_msg("%s %s: %s", game->name, *preset, problem.message);
        entrant_destroy(entrant);
    }
    free(presets);
}

static void test_every_game_conforms(void **) {
    for (size_t i = 0; i < builtin_count; i++) {
        Settings settings = settings_default(builtins[i].game);
        check_presets(builtins[i].game, &settings);
    }
}

static void test_other_forms_of_the_games_conform(void **) {
    static const struct {
        const char *game, *option, *value;
    } FORMS[] = {
        {"puzzle", "mode", "solo"}, {"tactics", "scenario", "skirmish"}, {"nations", "nations", "5"}};
    for (size_t i = 0; i < COUNT_OF(FORMS); i++) {
        const Game *game = builtins[names_find(NAMES_OF(builtins, builtin_count), FORMS[i].game)].game;
        Settings settings = settings_default(game);
        assert_no_problem(settings_set(&settings, game, FORMS[i].option, FORMS[i].value, &problem), &problem);
        check_presets(game, &settings);
    }
}

/* Faults, each put into a copy of the puzzle, to show that the checks can fail. */
static void list_twice(const void *state, Decision decision, Candidates *candidates) {
    puzzle_game.list(state, decision, candidates);
    candidates->sites[1] = candidates->sites[0];
}

static void list_and_scribble(const void *state, Decision decision, Candidates *candidates) {
    puzzle_game.list(state, decision, candidates);
    ((Puzzle *)state)->sides[0].score++;
}

static void list_by_hidden_state(const void *state, Decision decision, Candidates *candidates) {
    puzzle_game.list(state, decision, candidates);
    if (((const Puzzle *)state)->garbage.position % 2)
        candidates->legal[0] &= -candidates->legal[0];
}

static void play_with_a_global(void *state, Decision decision, Move move) {
    static int calls;
    puzzle_game.play(state, decision, move);
    ((Puzzle *)state)->sides[0].score += calls++ % 7 == 0;
}

static void rank_from_zero(const void *state, Outcome *outcome) {
    puzzle_game.outcome(state, outcome);
    outcome->rank[0]--;
    outcome->rank[1]--;
}

static void assert_caught(const Game *game, const Evaluator *evaluator, const char *check,
                          const char *message) {
    Settings settings = settings_default(game);
    Arena arena = arena_of(game, &settings);
    Entrant *entrant = entrant_read(&puzzle_game, "normal", &problem);
    assert_no_problem(entrant, &problem);
    entrant->agent->game = game;
    if (evaluator)
        entrant->agent->evaluators[0] = evaluator;
    Subject subject = {&arena, entrant->agent, .seed = 1, .decisions = 500, .stride = 5};
    int found = names_find(NAMES_OF(conformance_checks, conformance_check_count), check);
    assert_true(found >= 0);
    assert_false(conformance_checks[found].run(&subject, &problem));
    assert_has(problem.message, message);
    entrant_destroy(entrant);
}

static void test_faulty_games_are_caught(void **) {
    Game game = puzzle_game;
    game.list = list_twice;
    assert_caught(&game, nullptr, "moves are legal and distinct", "two moves are both '1u'");
    game.list = list_and_scribble;
    assert_caught(&game, nullptr, "looking at a state does not change it", "changed the state");
    game.list = list_by_hidden_state;
    assert_caught(&game, nullptr, "redrawing hidden state never changes a decision", "cannot see");
    game = puzzle_game;
    game.play = play_with_a_global;
    assert_caught(&game, nullptr, "copies stay in step", "different states");
    assert_caught(&game, nullptr, "the same seed gives the same game", "another game");
    game = puzzle_game;
    game.outcome = rank_from_zero;
    assert_caught(&game, nullptr, "games end, with sound ranks", "has rank");
}

static void fill_with_nan(const Query *query) {
    builtins[0].evaluator->fill(query);
    query->columns[0][3] = NAN;
}

static void fill_by_company(const Query *query) {
    builtins[0].evaluator->fill(query);
    query->columns[0][0] += (float)(query->columns[builtins[0].evaluator->feature_count - 1] != nullptr);
}

static void test_faulty_evaluators_are_caught(void **) {
    const char *check = "features are finite, and independent of each other";
    Evaluator evaluator = *builtins[0].evaluator;
    evaluator.fill = fill_with_nan;
    assert_caught(&puzzle_game, &evaluator, check,
                  "feature 'hits' of evaluator 'builtin' is not a finite number");
    evaluator.fill = fill_by_company;
    assert_caught(&puzzle_game, &evaluator, check, "when fewer are asked for");
}

int main() {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_every_game_conforms),
        cmocka_unit_test(test_other_forms_of_the_games_conform),
        cmocka_unit_test(test_faulty_games_are_caught),
        cmocka_unit_test(test_faulty_evaluators_are_caught),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
