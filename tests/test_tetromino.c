/* The example plugin against a plain model of the same rules, one cell at a time; and tuning it by
   decisions. */
#include <libgen.h>
#include <stdlib.h>

#include "agents/survey.h"
#include "games/base/memory.h"
#include "games/examples/tetromino/tetromino.h"
#include "games/settings.h"
#include "harness/output/json.h"
#include "harness/run/catalog.h"
#include "harness/run/entrant.h"
#include "harness/run/match.h"
#include "tests/support/command.h"
#include "tests/support/scratch_folder.h"
#include "tests/support/test.h"

enum { FEATURE_COUNT = 10 };

static char *plugin, *agents;

typedef struct {
    int height, lines;
    bool cells[MAX_HEIGHT + PIECE_SIZE][WIDTH];
    float features[FEATURE_COUNT];
} Model;

typedef struct {
    int x[PIECE_SIZE], y[PIECE_SIZE];
} Outline;

/* The piece after so many quarter turns, against the left wall and the floor. */
static Outline turned(int piece, int turns) {
    static const Outline PIECES[] = {{{0, 1, 0, 1}, {0, 0, 1, 1}}, {{0, 1, 2, 3}, {0, 0, 0, 0}},
                                     {{0, 1, 1, 2}, {0, 0, 1, 1}}, {{1, 2, 0, 1}, {0, 0, 1, 1}},
                                     {{0, 1, 2, 1}, {0, 0, 0, 1}}, {{0, 1, 2, 2}, {0, 0, 0, 1}},
                                     {{0, 1, 2, 0}, {0, 0, 0, 1}}};
    Outline shape = PIECES[piece];
    for (; turns; turns--) {
        int right = 0;
        for (int i = 0; i < PIECE_SIZE; i++)
            right = shape.x[i] > right ? shape.x[i] : right;
        for (int i = 0; i < PIECE_SIZE; i++) {
            int x = shape.x[i];
            shape.x[i] = shape.y[i];
            shape.y[i] = right - x;
        }
    }
    return shape;
}

static bool is_full(const Model *model, int x, int y) {
    return x < 0 || x >= WIDTH || y < 0 || model->cells[y][x];
}

static bool collides(const Model *model, const Outline *shape, int column, int bottom) {
    bool hit = false;
    for (int i = 0; i < PIECE_SIZE; i++)
        hit |= is_full(model, column + shape->x[i], bottom + shape->y[i]);
    return hit;
}

static int column_height(const Model *model, int x) {
    int height = model->height;
    while (!is_full(model, x, height - 1))
        height--;
    return height;
}

static void measure_column(Model *model, int x, bool *row_has_hole) {
    float *features = model->features;
    bool in_well = false;
    for (int y = model->height; y >= 0; y--) {
        bool full = is_full(model, x, y), walled = is_full(model, x - 1, y) && is_full(model, x + 1, y);
        int run = 0, gaps_below = 0;
        while (!is_full(model, x, y - run))
            run++;
        for (int below = 0; below < y; below++)
            gaps_below += !is_full(model, x, below);
        bool hole = !full && y < column_height(model, x);
        in_well = !full && (in_well || walled);
        row_has_hole[y] |= hole;
        features[3] += (float)(full != is_full(model, x, y - 1));
        features[4] += (float)hole;
        features[5] += (float)(walled * run);
        features[6] += (float)(in_well * run);
        features[7] += (float)(full && gaps_below);
    }
}

static void measure(Model *model) {
    bool row_has_hole[MAX_HEIGHT + 1] = {};
    unsigned steps = 0;
    for (int x = 0; x < WIDTH; x++) {
        measure_column(model, x, row_has_hole);
        int step = x ? column_height(model, x) - column_height(model, x - 1) : WIDTH;
        steps |= abs(step) <= 2 ? 1U << (step + 2) : 0;
    }
    for (int y = 0; y < model->height; y++) {
        for (int x = 0; x <= WIDTH; x++)
            model->features[2] += (float)(is_full(model, x - 1, y) != is_full(model, x, y));
        model->features[8] += (float)row_has_hole[y];
    }
    model->features[9] = (float)__builtin_popcount(steps);
}

/* False if the piece does not fit. */
static bool drop(Model *model, const Outline *shape, int column) {
    int bottom = model->height, top = 0, lines = 0, eroded = 0;
    while (!collides(model, shape, column, bottom - 1))
        bottom--;
    for (int i = 0; i < PIECE_SIZE; i++) {
        model->cells[bottom + shape->y[i]][column + shape->x[i]] = true;
        top = bottom + shape->y[i] > top ? bottom + shape->y[i] : top;
    }
    if (top >= model->height)
        return false;
    for (int y = top; y >= bottom; y--) {
        if (memchr(model->cells[y], false, WIDTH))
            continue;
        lines++;
        for (int i = 0; i < PIECE_SIZE; i++)
            eroded += bottom + shape->y[i] == y;
        memmove(model->cells[y], model->cells[y + 1], (size_t)(model->height - y) * WIDTH);
    }
    model->lines += lines;
    memset(model->features, 0, sizeof model->features);
    model->features[0] = (float)(bottom + top) / 2;
    model->features[1] = (float)(lines * eroded);
    measure(model);
    return true;
}

/* Compares every placement, and moves the model on by the one that was chosen. */
static void compare_decision(Model *model, const Choice *choice, Move chosen) {
    static const int TURNS[] = {1, 2, 2, 2, 4, 4, 4};
    int piece = ((const Tetromino *)choice->state)->piece;
    uint32_t site = 0;
    Model next = *model;
    for (int turn = 0; turn < TURNS[piece]; turn++) {
        Outline shape = turned(piece, turn);
        for (int column = 0; !collides(model, &shape, column, model->height); column++, site++) {
            Model after = *model;
            bool fits = drop(&after, &shape, column);
            assert_int_equal(fits, choice->candidates.legal[0] >> site & 1);
            for (int feature = 0; fits && feature < FEATURE_COUNT; feature++)
                assert_float_equal(after.features[feature], choice->columns[feature][site], 0);
            if (site == chosen.site)
                next = after;
        }
    }
    assert_int_equal(site, choice->candidates.site_count);
    *model = next;
}

static void compare_games(const char *height, int decisions) {
    Problem problem;
    const Game *game = catalog_game(plugin, &problem);
    assert_no_problem(game, &problem);
    Settings settings = settings_default(game);
    assert_no_problem(settings_set(&settings, game, "height", height, &problem), &problem);
    Arena arena = arena_of(game, &settings);
    AgentFile *file = agent_file_parse(
        game->name, "sloppy",
        "[weights]\nholes = -4\nlanding_height = -1\nrow_transitions = -1\n[search]\nnoise = 0.1", &problem);
    Entrant *entrant = entrant_of_file(game, file, "sloppy", &problem);
    Match *match = memory_zeroed(1, sizeof *match);
    Survey survey;
    survey_init(&survey, entrant->agent, &settings, &arena.shape);
    for (uint64_t seed = 0; decisions > 0; seed++) {
        Model model = {.height = settings.value[0][0]};
        match_start_alike(match, &arena, entrant->agent, seed);
        for (Decision decision; game->advance(match->state, &decision); decisions--) {
            Move move;
            assert_true(survey_take(&survey, match->state, decision, &problem));
            assert_true(player_decide(&match->players[0], match->state, decision, &move, &problem));
            compare_decision(&model, &survey.choice, move);
            game->play(match->state, decision, move);
        }
        Outcome outcome;
        game->outcome(match->state, &outcome);
        assert_int_equal(outcome.score[0], model.lines);
    }
    survey_destroy(&survey);
    match_destroy(match);
    free(match);
    entrant_destroy(entrant);
}

static void test_rules_and_features_match_the_model(void **) {
    compare_games("4", 200);
    compare_games("10", 1000);
    compare_games("24", 300);
}

static void test_each_published_agent_conforms_and_reaches_a_piece_limit(void **) {
    command_output("kumite check '%s' '%s/dt10.ini' --decisions 300", plugin, agents);
    command_output(
        "kumite compare '%s' '%s'/[bd]*.ini --set height=20 --set piece_limit=500 --games 2 --seed 1", plugin,
        agents);
    assert_string_equal(
        database_rows("kumite.db", "SELECT count(*), min(score) > 190, min(ending), max(ticks) FROM results"),
        "8|1|piece limit|500\n");
}

/* Nothing is inlined in such a build, and vectors are passed one way with AVX2 and another without. */
static void test_a_build_for_debugging_plays_the_same_games(void **) {
    command_output("cc -O0 -Wno-psabi -shared -fPIC -I\"$(dirname \"$KUMITE\")/include/kumite\" "
                   "-o debug.so '%s'/*.c",
                   agents);
    command_output(
        "for game in '%s' ./debug.so; do "
        "kumite compare \"$game\" '%s'/dt*.ini --set piece_limit=100 --games 2 --seed 1 || exit; done",
        plugin, agents);
    assert_string_equal(database_rows("kumite.db", "SELECT count(*), count(DISTINCT hash) FROM results"),
                        "8|4\n");
}

static const json_t *tune(const char *flags) {
    return command_json(
        "rm -f kumite.db && kumite tune '%s' '%s/zero.ini' -o tuned.ini --seed 1 --check 0 --json %s", plugin,
        agents, flags);
}

static void test_a_budget_in_decisions_is_kept_whatever_the_threads(void **) {
    json_t *weights = json_deep_copy(json_object_get(tune("--decisions 60000 --threads 1"), "weights"));
    const json_t *run = tune("--decisions 60000 --threads 3");
    assert_true(json_equal(weights, json_object_get(run, "weights")));
    json_decref(weights);
    assert_in_range(json_whole_at(run, "decisions"), 45000, 60000);

    /* The rest went into measuring the features. */
    int64_t stored = strtol(database_rows("kumite.db", "SELECT sum(decisions) FROM results"), nullptr, 10);
    assert_in_range(json_whole_at(run, "decisions") - stored, 5000, 5100);
    assert_string_equal(database_rows("kumite.db",
                                      "SELECT DISTINCT decisions = (SELECT max(decisions) FROM results) "
                                      "FROM results WHERE ending = 'cut short'"),
                        "1\n");
    assert_int_equal(json_whole_at(tune("--decisions 60000 --games 50"), "matches"), 50);
}

static void test_a_budget_in_decisions_cuts_no_match_between_two(void **) {
    const json_t *run =
        command_json("kumite tune puzzle normal -o tuned.ini --decisions 60000 --check 0 --seed 1 --json");
    assert_in_range(json_whole_at(run, "decisions"), 54000, 66000);
    assert_string_equal(database_rows("kumite.db", "SELECT count(*) FROM results WHERE ending = 'cut short'"),
                        "0\n");
    command_fails("kumite tune puzzle normal -o tuned.ini --decisions 100", 2, "100 are too few");
}

int main() {
    char *program = memory_printf("%s", getenv("KUMITE"));
    plugin = memory_printf("%s/tetromino.so", dirname(program));
    agents = realpath("games/examples/tetromino", nullptr);
    free(program);
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_rules_and_features_match_the_model),
        SCRATCH_TEST(test_each_published_agent_conforms_and_reaches_a_piece_limit),
        SCRATCH_TEST(test_a_build_for_debugging_plays_the_same_games),
        SCRATCH_TEST(test_a_budget_in_decisions_is_kept_whatever_the_threads),
        SCRATCH_TEST(test_a_budget_in_decisions_cuts_no_match_between_two),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
