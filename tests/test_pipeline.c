/* The agent pipeline: random rules and curves against the naive agent, and then noise, ties and lookahead. */
#include <stdlib.h>
#include <string.h>

#include "games/base/bounds.h"
#include "games/base/memory.h"
#include "games/base/text.h"
#include "games/puzzle/puzzle.h"
#include "games/settings.h"
#include "harness/check/walk.h"
#include "harness/run/catalog.h"
#include "harness/run/entrant.h"
#include "tests/support/naive_agent.h"
#include "tests/support/test.h"

static Problem problem;

static Entrant *entrant_of_text(const Game *game, const char *text) {
    AgentFile *file = agent_file_parse(game->name, "test", text, &problem);
    assert_no_problem(file, &problem);
    Entrant *entrant = entrant_of_file(game, file, "test", &problem);
    assert_no_problem(entrant, &problem);
    return entrant;
}

static const char *any_feature(const Agent *agent, Random *random, bool of_decision) {
    for (;;) {
        const Term *term = &agent->features[random_below(random, agent->feature_count)];
        if (!of_decision || term->feature->scope == SCOPE_DECISION)
            return term->name;
    }
}

static void append_test(char **text, const Agent *agent, Random *random, bool of_decision) {
    static const char *const SIGNS[] = {"<", "<=", "==", "!=", ">=", ">"};
    const char *feature = any_feature(agent, random, of_decision),
               *sign = SIGNS[random_below(random, COUNT_OF(SIGNS))];
    text_append(text, " %s %s %u", feature, sign, random_below(random, 3));
}

static void append_rules(char **text, const char *section, const Agent *agent, Random *random) {
    text_append(text, "[%s]\n", section);
    for (uint32_t rule = random_below(random, 4); rule > 0; rule--) {
        text_append(text, "rule%u =", rule);
        if (random_below(random, 3) == 0) {
            text_append(text, " when");
            append_test(text, agent, random, true);
        }
        uint32_t form = random_below(random, 4);
        text_append(text, " keep%s", form == 0 ? " lowest " : form == 1 ? " highest " : "");
        if (form < 2)
            text_append(text, "%s", any_feature(agent, random, false));
        else
            append_test(text, agent, random, false);
        if (form == 3) {
            text_append(text, " and");
            append_test(text, agent, random, false);
        }
        text_append(text, "\n");
    }
}

static char *random_agent_text(const Agent *agent, Random *random) {
    char *text = memory_printf("[weights]\n"), *curves = memory_printf("[curves]\n");
    for (uint32_t i = 0; i < agent->feature_count; i++) {
        uint32_t lot = random_below(random, 8);
        if (lot < 3)
            text_append(&text, "%s = %d\n", agent->features[i].name, (int)random_below(random, 200) - 100);
        if (lot == 0)
            text_append(&curves, "%s = 0.5:3 2:-4 9:20\n", agent->features[i].name);
    }
    text_append(&text, "%s", curves);
    free(curves);
    append_rules(&text, "filters", agent, random);
    append_rules(&text, "gambits", agent, random);
    append_rules(&text, "skills", agent, random);
    return text;
}

static void test_random_agents_choose_as_the_naive_agent_would(void **) {
    static const char *const GAMES[] = {"puzzle", "tactics", "nations"};
    Random random = {1};
    for (uint32_t round = 0; round < 180; round++) {
        const Game *game = catalog_game(GAMES[round % COUNT_OF(GAMES)], &problem);
        Settings settings = settings_default(game);
        if (strcmp(game->name, "tactics") == 0)
            assert_no_problem(settings_set(&settings, game, "scenario", "skirmish", &problem), &problem);
        Arena arena = arena_of(game, &settings);
        Entrant *plain = entrant_of_text(game, "[search]\ndepth = 1");
        char *text = random_agent_text(plain->agent, &random);
        Entrant *entrant = entrant_of_text(game, text);
        Subject subject = {&arena, entrant->agent, .seed = round, .decisions = 150, .stride = 5};
        if (!walk_games(&subject, naive_agent_inspect, &problem))
            fail_msg("%s\n%s", problem.message, text);
        free(text);
        entrant_destroy(entrant);
        entrant_destroy(plain);
    }
}

/* Counts, by site, what an agent plays in a position over many seeds. */
static void count_moves(const Game *game, const char *agent, const char *position,
                        int counts[COLUMNS * SIDES]) {
    Settings settings = settings_default(game);
    Arena arena = arena_of(game, &settings);
    Entrant *entrant = entrant_of_text(&puzzle_game, agent);
    entrant->agent->game = game;
    Match *match = memory_zeroed(1, sizeof *match);
    for (int site = 0; site < COLUMNS * SIDES; site++)
        counts[site] = 0;
    for (uint64_t seed = 0; seed < 1000; seed++) {
        Decision decision;
        Move move;
        match_start_alike(match, &arena, entrant->agent, seed);
        assert_no_problem(game->read_position(match->state, "p", position, &problem), &problem);
        assert_true(game->advance(match->state, &decision));
        assert_no_problem(player_decide(&match->players[0], match->state, decision, &move, &problem),
                          &problem);
        counts[move.site]++;
    }
    match_destroy(match);
    free(match);
    entrant_destroy(entrant);
}

static void test_ties_are_drawn_evenly_and_noise_keeps_to_the_rules(void **) {
    const char *position = "target multiple 5\npiece 7 +\n3 . . . . . 8";
    int counts[COLUMNS * SIDES];
    count_moves(&puzzle_game, "[weights]\nhits = 1", position, counts);
    assert_in_range(counts[SIDE_DOWN], 200, 300);
    assert_in_range(counts[6 * SIDES + SIDE_DOWN], 200, 300);

    count_moves(&puzzle_game, "[weights]\npoints = 1\n[gambits]\nhit = keep hits > 0\n[search]\nnoise = 0.4",
                position, counts);
    int small = counts[SIDE_DOWN] + counts[2 * SIDES + SIDE_LEFT];
    int large = counts[6 * SIDES + SIDE_DOWN] + counts[4 * SIDES + SIDE_RIGHT];
    assert_int_equal(small + large, 1000);
    assert_in_range(small, 160, 240);
}

static void test_lookahead_adds_gains_along_the_line(void **) {
    /* 7 + 8 is a hit now, for 45 points. But NEXT can make 9 * 8 on the same 8, for 102. */
    const char *position = "target multiple 3\npiece 7 +\nnext 9 *\n8 . . . . . .";
    const char *deep = "[weights]\npoints = 1\n[search]\ndepth = 2\nwidth = 26";
    Game without_hook = puzzle_game;
    without_hook.foresee = nullptr;
    int counts[COLUMNS * SIDES];
    count_moves(&puzzle_game, "[weights]\npoints = 1", position, counts);
    assert_int_equal(counts[SIDE_DOWN] + counts[2 * SIDES + SIDE_LEFT], 1000);
    count_moves(&puzzle_game, deep, position, counts);
    assert_int_equal(counts[SIDE_DOWN] + counts[2 * SIDES + SIDE_LEFT], 0);
    count_moves(&without_hook, deep, position, counts);
    assert_int_equal(counts[SIDE_DOWN] + counts[2 * SIDES + SIDE_LEFT], 0);

    /* With a poor NEXT, the hit now is the only gain in any line, and must not be forgotten at the line's
     * end. */
    count_moves(&puzzle_game, deep, "target between 10 15\npiece 7 +\nnext 1 2\n8 . . . . . .", counts);
    assert_true(counts[SIDE_DOWN] + counts[2 * SIDES + SIDE_LEFT] == 1000);
}

enum { SAMPLES = 3 };
static uint64_t redraws[SAMPLES];
static size_t redraw_count;

static void forget_and_note(void *state, int32_t seat, uint64_t seed) {
    redraws[redraw_count++ % SAMPLES] = seed;
    puzzle_game.forget(state, seat, seed);
}

/* The most points that the first seat can have after this move and `more` others. */
static int64_t most_points(Puzzle puzzle, uint32_t site, int more) {
    assert_int_equal(puzzle_game.foresee(&puzzle, &(Decision){}, (Move){.site = site}), LINE_GOES_ON);
    int64_t best = puzzle.sides[0].score;
    for (int move = 0; more && move < FIELD_MOVES; move++)
        best = most(best, most_points(puzzle, field_moves[move], more - 1));
    return best;
}

/* Returns the passes that the decision took. */
static uint64_t search_position(const char *search, uint64_t seed, Puzzle *position, Move *move) {
    Game game = puzzle_game;
    game.forget = forget_and_note;
    Settings settings = settings_default(&game);
    Arena arena = arena_of(&game, &settings);
    char *text = memory_printf("[weights]\npoints = 1\n[search]\n%s", search);
    Entrant *entrant = entrant_of_text(&puzzle_game, text);
    entrant->agent->game = &game;
    Match *match = memory_zeroed(1, sizeof *match);
    Decision decision;
    match_start_alike(match, &arena, entrant->agent, seed);
    assert_true(game.read_position(match->state, "p",
                                   "target multiple 7\npiece 4 4\nnext 6 *\n"
                                   ". . 2 . . . .\n. . / 5 . . .\n9 . 3 - . . 1",
                                   &problem));
    assert_true(game.advance(match->state, &decision));
    assert_no_problem(player_decide(&match->players[0], match->state, decision, move, &problem), &problem);
    *position = *(const Puzzle *)match->state;
    uint64_t passes = match->players[0].decisions;
    match_destroy(match);
    free(match);
    entrant_destroy(entrant);
    free(text);
    return passes;
}

static void test_a_beam_that_holds_every_line_finds_the_best_move_over_its_samples(void **) {
    uint32_t sites_played = 0;
    for (uint64_t seed = 0; seed < 12; seed++) {
        Puzzle position;
        Move move;
        search_position("depth = 3\nwidth = 26\nbeam = 338\nsamples = 3", seed, &position, &move);
        int64_t best = 0, own = -1;
        for (int first = 0; first < FIELD_MOVES / 2; first++) {
            int64_t total = 0;
            for (int sample = 0; sample < SAMPLES; sample++) {
                Puzzle redrawn = position;
                puzzle_game.forget(&redrawn, 0, redraws[sample]);
                total += most_points(redrawn, field_moves[first], 2);
            }
            best = most(best, total);
            own = field_moves[first] == move.site ? total : own;
        }
        assert_int_equal(own, best);
        sites_played |= 1U << move.site;
    }
    assert_true(__builtin_popcount(sites_played) > 1);
}

static void test_a_beam_bounds_the_work(void **) {
    Puzzle position;
    Move move;
    assert_int_equal(search_position("depth = 5\nwidth = 4\nbeam = 6\nsamples = 2", 1, &position, &move),
                     1 + 2 * (4 + 6 * 3));
}

/* Every line is lost with its second move. */
static Line foresee_doom(void *state, Decision *decision, Move move) {
    Line line = puzzle_game.foresee(state, decision, move);
    return ((const Puzzle *)state)->turn == 2 ? LINE_LOST : line;
}

static void test_a_move_that_fell_out_of_the_beam_beats_a_known_loss(void **) {
    /* `1d` is the only hit, so its line is the only one in the beam. */
    const char *position = "target multiple 5\npiece 7 +\nnext 1 2\n3 X . . . . .";
    const char *agent = "[weights]\npoints = 1\n[search]\ndepth = 3\nbeam = 1\nsamples = 2";
    Game doomed = puzzle_game;
    doomed.foresee = foresee_doom;
    int counts[COLUMNS * SIDES];
    count_moves(&puzzle_game, agent, position, counts);
    assert_int_equal(counts[SIDE_DOWN], 1000);
    count_moves(&doomed, agent, position, counts);
    assert_int_equal(counts[SIDE_DOWN], 0);
}

int main() {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_random_agents_choose_as_the_naive_agent_would),
        cmocka_unit_test(test_ties_are_drawn_evenly_and_noise_keeps_to_the_rules),
        cmocka_unit_test(test_lookahead_adds_gains_along_the_line),
        cmocka_unit_test(test_a_beam_that_holds_every_line_finds_the_best_move_over_its_samples),
        cmocka_unit_test(test_a_beam_bounds_the_work),
        cmocka_unit_test(test_a_move_that_fell_out_of_the_beam_beats_a_known_loss),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
