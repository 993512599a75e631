/* The puzzle's features. Every move is played on a copy of the field, and then each feature in use is one
   loop over the results. None of them reads the NEXT piece: only lookahead does. */
#include "evaluators/evaluator.h"
#include "evaluators/puzzle/prospects.h"
#include "games/puzzle/puzzle.h"

typedef struct {
    Drops drops;
    Prospects prospects;
} Scratch;

static const Plane EDGES = {0xFFFF, 0, 0, 0, 0, 0, 0xFFFF};
static const Plane INNER = {0xFFFF, 0xFFFF, 0xFFFF, 0xFFFF, 0xFFFF, 0xFFFF};

/* Adds up lanes that hold small numbers: the multiplication gathers them in its top 16 bits. */
static int32_t lane_sum(Plane lanes) {
    uint64_t halves = ((PlaneHalves)lanes)[0] + ((PlaneHalves)lanes)[1];
    return (int32_t)(halves * UINT64_C(0x0001000100010001) >> 48);
}

static Plane tops(const Field *field) {
    return field->filled & ~plane_down(field->filled);
}

/* The cells that hold a number, or that one could still drop into. */
static Plane number_or_empty(const Field *field) {
    return (field->numbers | ~field->filled) & plane_field();
}

static int32_t adjacent_operators(const Field *field) {
    return plane_count(field->operators & plane_up(field->operators)) +
           plane_count(field->operators & plane_right(field->operators));
}

static Plane between(Plane cells) {
    return (plane_left(cells) & plane_right(cells)) | (plane_up(cells) & plane_down(cells));
}

static Plane openings(const Field *field) {
    Plane above = plane_up(field->operators & plane_up(field->numbers));
    Plane right = plane_right(field->operators & plane_right(field->numbers));
    Plane left = plane_left(field->operators & plane_left(field->numbers));
    return (above | right | left) & (field->filled + 1) & plane_field();
}

static int32_t least(int32_t a, int32_t b) {
    return a < b ? a : b;
}

/* What is known before the move. */
typedef struct {
    const Puzzle *puzzle;
    const PuzzleSide *own, *opponent;
    int32_t due, pending_points;
} Situation;

static int32_t garbage_falling(const Situation *now, const Drops *drops, uint32_t i) {
    return drops->hits[i] ? 0 : now->due;
}

/* Counts the part of a row that may land on the center as if it did. */
static int32_t center_danger(const Situation *now, const Drops *drops, uint32_t i) {
    enum { SAFE_HEIGHT = 7 };
    int32_t height = drops->center_height[i] + (garbage_falling(now, drops, i) + COLUMNS - 1) / COLUMNS;
    int32_t excess = least(height, ROWS) - least(height, SAFE_HEIGHT);
    return excess * excess;
}

/* clang-format off */
/* X(name, whether it is a gain, help, value) */
#define DECISION_FEATURES(X) \
    X(turn, false, "turns played so far", now.puzzle->turn) \
    X(pending, false, "garbage blocks waiting to fall on this field", now.own->pending) \
    X(height, false, "blocks in the center column, before the move", now.own->field.heights[CENTER]) \
    X(opponent_pending, false, "garbage blocks waiting to fall on the opponent", now.opponent->pending) \
    X(opponent_height, false, "blocks in the opponent's center column", now.opponent->field.heights[CENTER])

#define MOVE_FEATURES(X) \
    X(hits, true, "results that met the target, in all chain steps", drops->hits[i]) \
    X(calculations, true, "results that did not, in all chain steps", drops->calculations[i]) \
    X(adjacent_operators, false, "pairs of operators that share an edge", adjacent_operators(field)) \
    X(garbage_cleared, true, "garbage blocks removed", drops->garbage_cleared[i]) \
    X(center_height, false, "blocks in the center column", drops->center_height[i]) \
    X(points, true, "points gained", drops->points[i]) \
    X(chain, true, "chain steps that fired", drops->chain[i]) \
    X(tops_out, false, "1 if the center column is full", drops->center_height[i] >= ROWS) \
    /* A hit holds off all pending garbage for a turn, and points cancel it before they attack. */ \
    X(garbage_falling, true, "pending blocks that fall because the move makes no hit", \
      garbage_falling(&now, drops, i)) \
    X(defending_points, true, "points that go to cancel pending garbage", \
      least(drops->points[i], now.pending_points)) \
    X(center_danger, false, "the square of the center's height above 7, once garbage has fallen", \
      center_danger(&now, drops, i)) \
    /* A low, even field leaves room for garbage, and lets calculations run sideways. */ \
    X(squared_heights, false, "the sum of the squares of the columns' heights", \
      lane_sum(field->heights * field->heights)) \
    X(bumpiness, false, "the sum of the differences in height between neighbouring columns", \
      plane_count((field->filled ^ plane_left(field->filled)) & INNER)) \
    X(numbers, false, "numbers on the field", plane_count(field->numbers)) \
    /* Most pieces bring an operator, and a number on top is where it can be used at once. */ \
    X(number_tops, false, "columns topped by a number", plane_count(tops(field) & field->numbers)) \
    X(garbage_tops, false, "columns topped by garbage", plane_count(tops(field) & field_garbage(field))) \
    /* An operator is worth having only while two numbers can still reach it. */ \
    X(edge_operators, false, "operators in the first and last columns", plane_count(field->operators & EDGES)) \
    X(blocked_operators, false, "operators with something other than a number in the way, in both directions", \
      plane_count(field->operators & ~between(number_or_empty(field)))) \
    X(stuck_operators, false, "operators between two numbers that give no result", \
      plane_count(field->operators & between(field->numbers))) \
    X(operators_on_numbers, false, "operators that rest on a number", \
      plane_count(field->operators & plane_up(field->numbers))) \
    X(operators_beside_numbers, false, "operators with a number to the left or right", \
      plane_count(field->operators & plane_beside(field->numbers))) \
    /* Once the number on top fires and shrinks its column, the line below it may close: a chain. */ \
    X(covered_operators, false, "operators that rest on a number and lie under a block", \
      plane_count(field->operators & plane_up(field->numbers) & plane_down(field->filled))) \
    X(openings, false, "columns where a number would complete number, operator, number", \
      plane_count(openings(field)))

#define PROSPECT_FEATURES(X) \
    X(hit_drops, false, "how many digits would make a hit, added over the columns", prospects->hit_drops[i]) \
    X(calculation_drops, false, "how many digits would make any result, added over the columns", \
      prospects->calculation_drops[i]) \
    X(hit_digits, false, "how many digits would make a hit in some column", prospects->hit_digits[i]) \
    X(hit_chance, false, "the percentage of all pieces that could make a hit on the surface", \
      (float)prospects->hit_pieces[i] * (100.0F / PROSPECT_PIECES))

#define AS_INDEX(name, is_gain, text, value) FEATURE_##name,
#define AS_DECISION_FEATURE(name, is_gain, text, value) {#name, text, .scope = SCOPE_DECISION},
#define AS_SITE_FEATURE(name, is_gain, text, value) {#name, text, .scope = SCOPE_SITE, .gain = (is_gain)},

enum { MOVE_FEATURES(AS_INDEX) PROSPECT_FEATURES(AS_INDEX) DECISION_FEATURES(AS_INDEX) FEATURE_COUNT };

static const Feature FEATURES[FEATURE_COUNT] = {
    MOVE_FEATURES(AS_SITE_FEATURE) PROSPECT_FEATURES(AS_SITE_FEATURE) DECISION_FEATURES(AS_DECISION_FEATURE)
};
/* clang-format on */

#define FILL_COLUMN(name, is_gain, text, value)                             \
    if (query->columns[FEATURE_##name]) {                                   \
        float *restrict column = query->columns[FEATURE_##name];            \
        for (uint32_t i = 0; i < count; i++) {                              \
            __attribute__((unused)) const Field *field = &drops->fields[i]; \
            column[i] = (float)(value);                                     \
        }                                                                   \
    }
#define OR_IS_WANTED(name, is_gain, text, value) || query->columns[FEATURE_##name]

VECTORISED static void fill(const Query *query) {
    const Puzzle *puzzle = query->state;
    Scratch *scratch = query->scratch;
    Drops *drops = &scratch->drops;
    Prospects *prospects = &scratch->prospects;
    Situation now = {.puzzle = puzzle,
                     .own = &puzzle->sides[query->decision.seat],
                     .opponent = &puzzle->sides[1 - query->decision.seat]};
    uint32_t count = 1;
    if (query->scope == SCOPE_DECISION) {
        DECISION_FEATURES(FILL_COLUMN)
        return;
    }

    count = query->candidates->site_count;
    now.due = puzzle_garbage_due(puzzle, now.own);
    now.pending_points = least(now.own->pending, ROWS * COLUMNS) * puzzle_garbage_points(puzzle);
    field_drop(&now.own->field, puzzle->piece, query->candidates->sites, count, drops);
    MOVE_FEATURES(FILL_COLUMN)
    if (false PROSPECT_FEATURES(OR_IS_WANTED)) {
        prospects_find(drops->fields, count, puzzle->piece.target, prospects);
        PROSPECT_FEATURES(FILL_COLUMN)
    }
}

static size_t scratch_size(const Settings *settings) {
    (void)settings;
    return sizeof(Scratch);
}

const Evaluator puzzle_evaluator = {
    .abi_version = EVALUATOR_ABI_VERSION,
    .name = "builtin",
    .version = 1,
    .game = "puzzle",
    .rules_version = PUZZLE_RULES_VERSION,
    .features = FEATURES,
    .feature_count = FEATURE_COUNT,
    .scratch_size = scratch_size,
    .fill = fill,
};
