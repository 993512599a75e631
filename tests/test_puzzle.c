/* The rules of a turn of the puzzle, and its position files. */
#include <string.h>

#include "games/puzzle/turn.h"
#include "games/settings.h"
#include "tests/support/scratch_folder.h"
#include "tests/support/test.h"

#define UP(column) (((column) - 1) * SIDES + SIDE_UP)
#define DOWN(column) (((column) - 1) * SIDES + SIDE_DOWN)

/* `1d` makes 7 + 3 = 10 here, for 40 points. */
#define HITTING "target multiple 5\npiece 7 +\n3 . . . . . .\n"

static Puzzle puzzle;
static Problem problem;

static void start(uint64_t seed, const char *option, const char *value) {
    Settings settings = settings_default(&puzzle_game);
    if (option)
        assert_no_problem(settings_set(&settings, &puzzle_game, option, value, &problem), &problem);
    memset(&puzzle, 0, sizeof puzzle);
    puzzle_game.start(&puzzle, &settings, seed);
}

static void set_up(const char *position) {
    start(1, nullptr, nullptr);
    assert_no_problem(puzzle_game.read_position(&puzzle, "p", position, &problem), &problem);
    Decision decision;
    assert_true(puzzle_game.advance(&puzzle, &decision));
}

/* Returns whether the game goes on. */
static bool play_turn(uint32_t first, uint32_t second) {
    Decision decision = {.seat = 0};
    puzzle_game.play(&puzzle, decision, (Move){.site = first});
    assert_true(puzzle_game.advance(&puzzle, &decision));
    assert_int_equal(decision.seat, 1);
    puzzle_game.play(&puzzle, decision, (Move){.site = second});
    return puzzle_game.advance(&puzzle, &decision);
}

static int garbage_on(int seat) {
    return plane_count(field_garbage(&puzzle.sides[seat].field));
}

static void test_points_become_garbage_and_the_rest_carries_over(void **) {
    set_up(HITTING);
    puzzle.sides[0].carry = 4;
    assert_true(play_turn(DOWN(1), UP(1)));
    assert_int_equal(puzzle.sides[0].score, 40);
    assert_int_equal(puzzle.sides[0].carry, 14);
    assert_int_equal(puzzle.sides[1].pending, 2);
    assert_int_equal(garbage_on(1), 0);
}

static void test_garbage_cancels_pending_first_and_a_hit_holds_off_the_rest(void **) {
    set_up(HITTING "pending 5");
    play_turn(DOWN(1), UP(1));
    assert_int_equal(puzzle.sides[0].pending, 3);
    assert_int_equal(puzzle.sides[1].pending, 0);
    assert_int_equal(garbage_on(0), 0);
}

static void test_what_both_send_cancels_out(void **) {
    set_up(HITTING "opponent\n88 . . . . . .");
    play_turn(DOWN(1), DOWN(1));
    assert_int_equal(puzzle.sides[1].score, 30 + 95);
    assert_int_equal(puzzle.sides[0].pending, 8 - 2);
    assert_int_equal(puzzle.sides[1].pending, 0);
}

static void test_garbage_falls_in_rows_and_then_in_the_same_columns_for_both(void **) {
    set_up("target prime\npiece 1 2\npending 10");
    puzzle.sides[1].pending = 10;
    play_turn(UP(1), UP(1));
    assert_memory_equal(&puzzle.sides[0].field, &puzzle.sides[1].field, sizeof(Field));
    assert_int_equal(garbage_on(0), 10);
    for (int column = 0; column < COLUMNS; column++)
        assert_in_range(__builtin_popcount(field_garbage(&puzzle.sides[0].field)[column]), 1, 2);

    set_up("target prime\npiece 1 2\npending 30");
    play_turn(UP(1), UP(1));
    assert_int_equal(garbage_on(0), 21);
    assert_int_equal(puzzle.sides[0].pending, 9);
}

static void test_the_rate_halves_late_in_the_game(void **) {
    static const int32_t RATES[][2] = {{0, 15},  {99, 15}, {100, 7}, {119, 7},
                                       {120, 3}, {140, 1}, {160, 1}, {999, 1}};
    start(1, nullptr, nullptr);
    for (size_t i = 0; i < COUNT_OF(RATES); i++) {
        puzzle.turn = RATES[i][0];
        assert_int_equal(puzzle_garbage_points(&puzzle), RATES[i][1]);
    }
}

static void pile_up(int seat, uint32_t column, uint32_t height) {
    while (puzzle.sides[seat].field.heights[column - 1] < height)
        field_stack(&puzzle.sides[seat].field, column - 1, BLOCK_GARBAGE);
}

static void assert_outcome(int32_t first_rank, int32_t second_rank, const char *ending) {
    Outcome outcome = {};
    puzzle_game.outcome(&puzzle, &outcome);
    assert_int_equal(outcome.rank[0], first_rank);
    assert_int_equal(outcome.rank[1], second_rank);
    assert_string_equal(outcome.ending, ending);
}

static void test_a_blocked_center_loses_whatever_the_score(void **) {
    set_up("target prime\npiece 1 2");
    pile_up(0, 4, 10);
    puzzle.sides[0].score = 1000;
    assert_false(play_turn(UP(4), UP(4)));
    assert_outcome(2, 1, "topped out");

    /* The center has room for one block, but no piece can get past its neighbours. */
    set_up("target prime\npiece 1 2");
    pile_up(1, 3, 12);
    pile_up(1, 4, 11);
    pile_up(1, 5, 10);
    assert_false(play_turn(UP(1), UP(5)));
    assert_outcome(1, 2, "topped out");
}

static void test_garbage_that_does_not_fit_is_lost(void **) {
    set_up("target prime\npiece 1 2\npending 14");
    pile_up(0, 7, 11);
    assert_true(play_turn(UP(1), UP(1)));
    assert_int_equal(garbage_on(0), 11 + 13);
    assert_int_equal(puzzle.sides[0].pending, 0);
}

static void test_the_score_decides_when_neither_or_both_lose(void **) {
    set_up("target prime\npiece 1 2");
    pile_up(0, 4, 10);
    pile_up(1, 4, 10);
    puzzle.sides[1].score = 1;
    assert_false(play_turn(UP(4), UP(4)));
    assert_outcome(2, 1, "both topped out");

    set_up("target prime\npiece 1 2");
    puzzle.turn = 998;
    assert_true(play_turn(UP(1), UP(1)));
    assert_false(play_turn(UP(7), UP(7)));
    assert_outcome(1, 1, "turn limit");
}

static void test_pieces_and_targets_come_at_their_stated_rates(void **) {
    enum { PIECES = 640000 };
    int firsts[BLOCK_KINDS] = {}, seconds[BLOCK_KINDS] = {}, targets[TARGETS] = {};
    start(7, nullptr, nullptr);
    for (int number = 0; number < PIECES; number++) {
        firsts[puzzle.piece.first]++;
        seconds[puzzle.piece.second]++;
        targets[puzzle.piece.target]++;
        assert_true((number + 1) % 20 == 0 || puzzle.next.target == puzzle.piece.target);
        turn_finish(&puzzle);
    }
    static const int EIGHTHS[] = {3, 2, 2, 1};
    for (int digit = 1; digit <= 9; digit++) {
        assert_in_range(firsts[digit], PIECES / 9.0 * 0.97, PIECES / 9.0 * 1.03);
        assert_in_range(seconds[digit], PIECES / 36.0 * 0.97, PIECES / 36.0 * 1.03);
    }
    for (int i = 0; i < OPERATORS; i++)
        assert_in_range(seconds[BLOCK_ADD + i], PIECES * 0.75 * EIGHTHS[i] / 8 * 0.97,
                        PIECES * 0.75 * EIGHTHS[i] / 8 * 1.03);
    for (int target = 0; target < TARGETS; target++)
        assert_in_range(targets[target], PIECES / 8.0 * 0.93, PIECES / 8.0 * 1.07);
}

static void test_solo_garbage_rises_faster_at_each_difficulty(void **) {
    static const char *const DIFFICULTIES[] = {"easy", "normal", "hard"};
    static const int32_t AFTER_121_TURNS[] = {60, 121, 242};
    for (size_t i = 0; i < COUNT_OF(DIFFICULTIES); i++) {
        start(1, "difficulty", DIFFICULTIES[i]);
        for (puzzle.turn = 0; puzzle.turn <= 120; puzzle.turn++)
            turn_raise_tide(&puzzle);
        assert_int_equal(puzzle.sides[0].pending, AFTER_121_TURNS[i]);
    }
}

static void test_a_position_reads_the_same_however_it_is_typed(void **) {
    set_up("target multiple 5\npiece 7 +\nnext 3 4\n.  .  3  .  .  .  .\n2  +  X  12 .  .  .\n");
    Puzzle clean = puzzle;
    set_up("# a comment\r\n\r\n  PIECE\t7 +  ; another\r\nNext 3 4\rTarget  Multiple   5\r\n"
           ". . . . . . .\r\n\t. . 3 . . . .\r\n 2 + x 12 . . . # 日本語");
    assert_memory_equal(&clean, &puzzle, sizeof puzzle);
    assert_int_equal(puzzle.next.target, TARGET_MULTIPLE_5);
    assert_int_equal(puzzle.sides[0].field.blocks[cell_at(3, 0)], 12);
}

static void test_bad_positions_are_refused_with_their_line(void **) {
#define HEAD "target prime\npiece 1 2\n"
    static const char *const CASES[][2] = {
        {HEAD ". . 3 . . . .\n2 . . . . . .", "p:3: column 3: this block floats"},
        {HEAD ". . . . . . .\n. 2 + 3 . . .", "p:4: column 3: this operator would already have fired"},
        {HEAD "8 . . . . . .\n/ . . . . . .\n4 . . . . . .", "p:4: column 1: this operator"},
        {HEAD "1 2 3", "p:3: a row has 7 cells with spaces between them, but this one has 3"},
        {HEAD "100 . . . . . .", "p:3: column 1: '100' is not a block"},
        {HEAD "pendng 3", "p:3: unknown keyword 'pendng'; did you mean 'pending'?"},
        {HEAD "pending 1,5", "p:3: '1,5' is not a number"},
        {HEAD "piece 1 3", "p:3: 'piece' is already given on line 2"},
        {"target multiple 9", "p:1: unknown target 'multiple 9'"},
        {"target prime\npiece + 7", "p:2: a piece is a digit"},
        {"target prime\npiece 7 12", "p:2: a piece is a digit"},
        {"target prime", "the position needs a piece"},
        {"", "the position needs a target"},
    };
    for (size_t i = 0; i < COUNT_OF(CASES); i++) {
        start(1, nullptr, nullptr);
        assert_false(puzzle_game.read_position(&puzzle, "p", CASES[i][0], &problem));
        assert_int_equal(problem.kind, PROBLEM_INPUT);
        assert_has(problem.message, CASES[i][1]);
    }
}

int main() {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_points_become_garbage_and_the_rest_carries_over),
        cmocka_unit_test(test_garbage_cancels_pending_first_and_a_hit_holds_off_the_rest),
        cmocka_unit_test(test_what_both_send_cancels_out),
        cmocka_unit_test(test_garbage_falls_in_rows_and_then_in_the_same_columns_for_both),
        cmocka_unit_test(test_the_rate_halves_late_in_the_game),
        cmocka_unit_test(test_a_blocked_center_loses_whatever_the_score),
        cmocka_unit_test(test_garbage_that_does_not_fit_is_lost),
        cmocka_unit_test(test_the_score_decides_when_neither_or_both_lose),
        cmocka_unit_test(test_pieces_and_targets_come_at_their_stated_rates),
        cmocka_unit_test(test_solo_garbage_rises_faster_at_each_difficulty),
        cmocka_unit_test(test_a_position_reads_the_same_however_it_is_typed),
        cmocka_unit_test(test_bad_positions_are_refused_with_their_line),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
