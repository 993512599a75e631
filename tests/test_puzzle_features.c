/* Every move and every feature of the bit-parallel puzzle, against a naive one, over many real positions. */
#include <math.h>
#include <stdlib.h>

#include "games/puzzle/puzzle.h"
#include "games/settings.h"
#include "harness/check/walk.h"
#include "harness/run/entrant.h"
#include "tests/support/naive_puzzle.h"
#include "tests/support/test.h"

typedef struct {
    const char *name;
    double value;
} Expected;

typedef struct {
    int adjacent, edge, blocked, stuck, on_numbers, beside_numbers, covered, times, divides;
} Operators;

typedef struct {
    int numbers, squares, bumps, number_tops, garbage_tops, openings, hit_drops, calculation_drops;
    int blocks, stacked_numbers, garbage_in_reach;
    bool digit_hits[10];
} Surface;

typedef struct {
    double best, mean, steps;
} Ready;

static int longest_chain, longest_ready_chain;

static bool is_number(int block) {
    return block >= 1 && block <= 99;
}

static bool is_operator(int block) {
    return block >= BLOCK_ADD && block <= BLOCK_DIVIDE;
}

static bool is_free(int block) {
    return block == 0 || is_number(block);
}

static Operators count_operators(const NaiveField *field) {
    Operators count = {};
    for (int column = 0; column < COLUMNS; column++)
        for (int row = 0; row < ROWS; row++) {
            if (!is_operator(field->at[column][row]))
                continue;
            int left = naive_block(field, column - 1, row), right = naive_block(field, column + 1, row);
            int below = naive_block(field, column, row - 1), above = naive_block(field, column, row + 1);
            count.adjacent += is_operator(right) + is_operator(above);
            count.edge += column == 0 || column == COLUMNS - 1;
            count.blocked += !(is_free(left) && is_free(right)) && !(is_free(below) && is_free(above));
            count.stuck += (is_number(left) && is_number(right)) || (is_number(below) && is_number(above));
            count.on_numbers += is_number(below);
            count.beside_numbers += is_number(left) || is_number(right);
            count.times += field->at[column][row] == BLOCK_MULTIPLY;
            count.divides += field->at[column][row] == BLOCK_DIVIDE;
            count.covered += is_number(below) && above > 0;
        }
    return count;
}

static void try_digits(const NaiveField *field, int target, int column, int row, Surface *surface) {
    int left = naive_block(field, column - 1, row), far_left = naive_block(field, column - 2, row);
    int right = naive_block(field, column + 1, row), far_right = naive_block(field, column + 2, row);
    int below = naive_block(field, column, row - 1), far_below = naive_block(field, column, row - 2);
    surface->openings += (is_operator(left) && is_number(far_left)) ||
                         (is_operator(right) && is_number(far_right)) ||
                         (is_operator(below) && is_number(far_below));
    for (int digit = 1; digit <= 9; digit++) {
        int a = naive_result(far_left, left, digit), b = naive_result(digit, right, far_right),
            c = naive_result(digit, below, far_below);
        bool hits = naive_meets(target, a) || naive_meets(target, b) || naive_meets(target, c);
        surface->calculation_drops += a || b || c;
        surface->hit_drops += hits;
        surface->digit_hits[digit] |= hits;
    }
}

static bool is_open_number(const NaiveField *field, int column, int row) {
    bool open = is_number(naive_block(field, column, row));
    while (++row < ROWS)
        open &= naive_block(field, column, row) != BLOCK_GARBAGE;
    return open;
}

static Surface survey_surface(const NaiveField *field, int target) {
    Surface surface = {};
    for (int column = 0; column < COLUMNS; column++) {
        int height = naive_height(field, column), top = naive_block(field, column, height - 1);
        for (int row = 0; row < height; row++) {
            int block = field->at[column][row];
            surface.numbers += is_number(block);
            surface.stacked_numbers += is_number(block) && is_number(naive_block(field, column, row - 1));
            surface.garbage_in_reach += block == BLOCK_GARBAGE && (is_open_number(field, column - 1, row) ||
                                                                   is_open_number(field, column + 1, row) ||
                                                                   is_open_number(field, column, row + 1));
        }
        surface.blocks += height;
        surface.squares += height * height;
        surface.bumps += column ? abs(height - naive_height(field, column - 1)) : 0;
        surface.number_tops += is_number(top);
        surface.garbage_tops += top == BLOCK_GARBAGE;
        if (height < ROWS)
            try_digits(field, target, column, height, &surface);
    }
    return surface;
}

static double hit_chance(const NaiveField *field, int target, const Surface *surface) {
    static const double ODDS[] = {3.0 / 8, 2.0 / 8, 2.0 / 8, 1.0 / 8};
    double chance = 0;
    for (int first = 1; first <= 9; first++) {
        for (int second = 1; second <= 9; second++)
            chance += (surface->digit_hits[first] || surface->digit_hits[second]) / 81.0 / 4;
        for (int operation = 0; operation < 4; operation++) {
            bool hits = surface->digit_hits[first];
            for (int column = 0; column < COLUMNS; column++)
                hits |= naive_meets(
                    target, naive_result(first, BLOCK_ADD + operation,
                                         naive_block(field, column, naive_height(field, column) - 1)));
            chance += hits * ODDS[operation] / 9 * 3 / 4;
        }
    }
    return 100 * chance;
}

static Ready ready_chains(const NaiveField *field, int target) {
    Ready ready = {};
    for (int digit = 1; digit <= 9; digit++) {
        double best = 0;
        for (int column = 0; column < COLUMNS; column++) {
            int row = naive_height(field, column);
            /* Only for speed: a digit with no operator next to it fires nothing. */
            if (row == ROWS || !(is_operator(naive_block(field, column - 1, row)) ||
                                 is_operator(naive_block(field, column + 1, row)) ||
                                 is_operator(naive_block(field, column, row - 1))))
                continue;
            NaiveField after = *field;
            after.at[column][row] = digit;
            naive_resolve(&after, target);
            best = fmax(best, after.chain > 1 ? after.points : 0);
            ready.steps = fmax(ready.steps, after.chain - 1);
            longest_ready_chain = (int)fmax(longest_ready_chain, after.chain);
        }
        ready.best = fmax(ready.best, best);
        ready.mean += best / 9;
    }
    return ready;
}

static double excess(int height, int safe) {
    return pow(fmax(0, height - safe), 2);
}

/* Returns the index after the last of them. */
static uint32_t assert_values(const Choice *choice, uint32_t pair, uint32_t first, const Expected *expected,
                              size_t count) {
    for (uint32_t i = 0; i < count; i++) {
        double value = choice_value(choice, first + i, pair);
        assert_string_equal(choice->plan->agent->features[first + i].name, expected[i].name);
        if (fabs(value - expected[i].value) > 1e-4 + 1e-6 * fabs(value))
            fail_msg("%s is %g, not %g", expected[i].name, value, expected[i].value);
    }
    return first + (uint32_t)count;
}

static int falling_after(const Choice *choice, const NaiveField *after) {
    return after->hits ? 0
                       : (int)fmin(((const Puzzle *)choice->state)->sides[choice->decision.seat].pending, 21);
}

static uint32_t assert_own_field(const Choice *choice, uint32_t pair, const NaiveField *after) {
    const Puzzle *puzzle = choice->state;
    const PuzzleSide *own = &puzzle->sides[choice->decision.seat];
    Operators operators = count_operators(after);
    Surface surface = survey_surface(after, puzzle->piece.target);
    int center = naive_height(after, CENTER), falling = falling_after(choice, after);
    const Expected expected[] = {
        {"hits", after->hits},
        {"calculations", after->calculations},
        {"adjacent_operators", operators.adjacent},
        {"garbage_cleared", after->garbage_cleared},
        {"center_height", center},
        {"points", after->points},
        {"chain", after->chain},
        {"tops_out", center == ROWS},
        {"garbage_falling", falling},
        {"defending_points", fmin(after->points, fmin(own->pending, 84) * puzzle_garbage_points(puzzle))},
        {"center_danger", pow(fmax(0, fmin(ROWS, center + ceil(falling / 7.0)) - 7), 2)},
        {"squared_heights", surface.squares},
        {"bumpiness", surface.bumps},
        {"numbers", surface.numbers},
        {"number_tops", surface.number_tops},
        {"garbage_tops", surface.garbage_tops},
        {"edge_operators", operators.edge},
        {"blocked_operators", operators.blocked},
        {"stuck_operators", operators.stuck},
        {"operators_on_numbers", operators.on_numbers},
        {"operators_beside_numbers", operators.beside_numbers},
        {"covered_operators", operators.covered},
        {"openings", surface.openings},
        {"stacked_numbers", surface.stacked_numbers},
        {"multiplications", operators.times},
        {"divisions", operators.divides},
        {"garbage_in_reach", surface.garbage_in_reach},
        {"edge_height", naive_height(after, 0) + naive_height(after, COLUMNS - 1)},
        {"shoulder_danger", excess(naive_height(after, 2), 8) + excess(naive_height(after, 4), 8)},
        {"crowding", pow(surface.blocks + falling, 2)},
    };
    return assert_values(choice, pair, 0, expected, COUNT_OF(expected));
}

static void assert_features(const Choice *choice, uint32_t pair, const NaiveField *after) {
    const Puzzle *puzzle = choice->state;
    const PuzzleSide *own = &puzzle->sides[choice->decision.seat],
                     *other = &puzzle->sides[1 - choice->decision.seat];
    NaiveField before = naive_field_of(&own->field), opponent = naive_field_of(&other->field);
    int target = puzzle->piece.target, falling = falling_after(choice, after), hit_digits = 0;
    Surface surface = survey_surface(after, target), theirs = survey_surface(&opponent, target);
    Ready ready = ready_chains(after, target);
    for (int digit = 1; digit <= 9; digit++)
        hit_digits += surface.digit_hits[digit];
    double lead = (double)after->points / puzzle_garbage_points(puzzle) - fmin(own->pending, 84);
    double attack = fmax(0, lead), lasting = puzzle->turn % 20 == 19 ? 0 : fmax(0, 1 - falling / 7.0);
    const Expected expected[] = {
        {"attack", fmin(attack, 60)},
        {"attack_squared", pow(fmin(attack, 30), 2)},
        {"attack_on_height", fmin(attack, 60) * naive_height(&opponent, CENTER)},
        {"attack_on_misses", fmin(attack, 21) * (1 - hit_chance(&opponent, target, &theirs) / 100)},
        {"hit_drops", surface.hit_drops},
        {"calculation_drops", surface.calculation_drops},
        {"hit_digits", hit_digits},
        {"hit_chance", hit_chance(after, target, &surface)},
        {"ready_points", ready.best * lasting},
        {"ready_mean_points", ready.mean * lasting},
        {"ready_steps", ready.steps * lasting},
        {"ready_attack", fmin(ready.mean * lasting / puzzle_garbage_points(puzzle), 60)},
        {"turn", puzzle->turn},
        {"pending", own->pending},
        {"height", naive_height(&before, CENTER)},
        {"opponent_pending", other->pending},
        {"opponent_height", naive_height(&opponent, CENTER)},
    };
    assert_int_equal(
        assert_values(choice, pair, assert_own_field(choice, pair, after), expected, COUNT_OF(expected)),
        choice->plan->agent->feature_count);
}

static bool inspect_moves(Walk *walk, Problem *problem) {
    const Puzzle *puzzle = walk->match.state;
    const Field *field = &puzzle->sides[walk->decision.seat].field;
    const Choice *choice = &walk->surveys[0].choice;
    if (!survey_take(&walk->surveys[0], puzzle, walk->decision, problem))
        return false;
    const NaiveField before = naive_field_of(field);
    uint32_t legal = 0;
    for (int site = 0; site < COLUMNS * SIDES; site++)
        legal += naive_is_legal(&before, puzzle->piece, site / SIDES, site % SIDES);
    assert_int_equal(choice->pairs.count, legal);

    for (uint32_t pair = 0; pair < legal; pair++) {
        uint32_t site = choice_move(choice, pair).site;
        NaiveField after = before;
        assert_true(naive_is_legal(&before, puzzle->piece, (int)site / SIDES, (int)site % SIDES));
        naive_drop(&after, puzzle->piece, (int)site / SIDES, (int)site % SIDES);
        Drops drops;
        field_drop(field, puzzle->piece, &site, 1, &drops);
        NaiveField fast = naive_field_of(&drops.fields[0]);
        assert_memory_equal(fast.at, after.at, sizeof after.at);
        assert_features(choice, pair, &after);
        longest_chain = after.chain > longest_chain ? after.chain : longest_chain;
    }
    return true;
}

static void test_moves_and_features_agree_with_the_naive_ones(void **) {
    static const char *const PLAYERS[] = {"easy", "normal", "hard", "expert"};
    Settings settings = settings_default(&puzzle_game);
    Arena arena = arena_of(&puzzle_game, &settings);
    for (size_t i = 0; i < COUNT_OF(PLAYERS); i++) {
        Problem problem;
        Entrant *entrant = entrant_read(&puzzle_game, PLAYERS[i], &problem);
        assert_no_problem(entrant, &problem);
        Subject subject = {&arena, entrant->agent, .seed = 100 * i, .decisions = i < 3 ? 6000 : 300,
                           .stride = 5};
        assert_no_problem(walk_games(&subject, inspect_moves, &problem), &problem);
        entrant_destroy(entrant);
    }
    assert_true(longest_chain >= 4 && longest_ready_chain >= 4);
}

int main() {
    const struct CMUnitTest tests[] = {cmocka_unit_test(test_moves_and_features_agree_with_the_naive_ones)};
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
