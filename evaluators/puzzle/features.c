/* The puzzle's features. Every move is played on a copy of the field, and then each feature in use is one
   loop over the results. None of them reads the NEXT piece: only lookahead does. */
#include "evaluators/puzzle/features.h"

#include "evaluators/puzzle/chains.h"
#include "evaluators/puzzle/digits.h"
#include "evaluators/puzzle/prospects.h"
#include "games/base/bounds.h"
#include "games/puzzle/puzzle.h"

typedef struct {
    Drops drops;
    Prospects prospects;
    Chains chains;
} Scratch;

static const Plane EDGES = {0xFFFF, 0, 0, 0, 0, 0, 0xFFFF};
static const Plane ALL_BUT_LAST = {0xFFFF, 0xFFFF, 0xFFFF, 0xFFFF, 0xFFFF, 0xFFFF};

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

/* Garbage that shares an edge with a number that has no garbage above it. */
static Plane garbage_in_reach(const Field *field) {
    Plane garbage = field_garbage(field), buried = garbage;
    for (int rows = 1; rows < ROWS; rows *= 2)
        buried |= buried >> rows;
    return garbage & plane_around(field->numbers & ~buried);
}

static int32_t count_blocks(const Field *field, uint8_t block) {
    typedef uint64_t Words __attribute__((vector_size(32)));
    const Chunk *chunks = (const Chunk *)field->blocks;
    Words found = {}; /* a count in each byte, which the multiplication gathers in the top one */
    for (size_t i = 0; i < sizeof field->blocks / sizeof(Chunk); i++)
        found += (Words)((chunks[i] == block) & 1);
    return (int32_t)((found[0] + found[1] + found[2] + found[3]) * UINT64_C(0x0101010101010101) >> 56);
}

static int32_t squared(int32_t value) {
    return value * value;
}

/* What is known before the move. */
typedef struct {
    const Puzzle *puzzle;
    const PuzzleSide *own, *opponent;
    int32_t due;            /* the garbage blocks that fall unless the move hits */
    int32_t pending;        /* all that wait, up to a field of them */
    int32_t pending_points; /* that would cancel those */
    float price;            /* of a garbage block, in points */
    bool keeps_target;      /* the next piece has this one's target for certain */
} Situation;

static int32_t garbage_falling(const Situation *now, const Drops *drops, uint32_t i) {
    return drops->hits[i] ? 0 : now->due;
}

/* Counts the part of a row that may land on the center as if it did. */
static int32_t center_danger(const Situation *now, const Drops *drops, uint32_t i) {
    enum { SAFE_HEIGHT = 7 };
    int32_t height = drops->center_height[i] + (garbage_falling(now, drops, i) + COLUMNS - 1) / COLUMNS;
    return squared(clamp(height, SAFE_HEIGHT, ROWS) - SAFE_HEIGHT);
}

static int32_t shoulder_danger(const Field *field) {
    enum { SAFE_HEIGHT = 8 };
    return squared(most(field->heights[CENTER - 1] - SAFE_HEIGHT, 0)) +
           squared(most(field->heights[CENTER + 1] - SAFE_HEIGHT, 0));
}

/* Garbage blocks sent, and parts of one, up to `limit`. */
static float attack(const Situation *now, const Drops *drops, uint32_t i, float limit) {
    return least((float)most(drops->points[i] - now->pending_points, 0) / now->price, limit);
}

/* The share of the surface that will be as the move leaves it, and under the same target. */
static float lasting(const Situation *now, const Drops *drops, uint32_t i) {
    return (float)(now->keeps_target * most(COLUMNS - garbage_falling(now, drops, i), 0)) * (1.0F / COLUMNS);
}

/* Chains are dear to find, and count for nothing on a surface that will not last. */
static uint32_t lasting_fields(const Situation *now, const Drops *drops, uint32_t count) {
    uint32_t fields = 0;
    for (uint32_t i = 0; i < count; i++)
        fields |= (uint32_t)(lasting(now, drops, i) > 0) << i;
    return fields;
}

static float ready_mean(const Situation *now, const Drops *drops, const Chains *chains, uint32_t i) {
    return (float)chains->total[i] * (1.0F / DIGITS) * lasting(now, drops, i);
}

static float hit_chance(const Prospects *prospects, uint32_t i) {
    return (float)prospects->hit_pieces[i] * (100.0F / PROSPECT_PIECES);
}

/* clang-format off */
/* X(name, whether it is a gain, help, value). A value may use the variables of fill(), the move's index `i`,
   and the `field` that the move leaves. */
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
      plane_sum(field->heights * field->heights)) \
    X(bumpiness, false, "the sum of the differences in height between neighbouring columns", \
      plane_count((field->filled ^ plane_left(field->filled)) & ALL_BUT_LAST)) \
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
      plane_count(digits_openings(field))) \
    X(stacked_numbers, false, "numbers that rest on a number", plane_count(field->numbers & plane_up(field->numbers))) \
    /* A product makes the large results that score most. Few pairs of numbers divide. */ \
    X(multiplications, false, "* operators on the field", count_blocks(field, BLOCK_MULTIPLY)) \
    X(divisions, false, "/ operators on the field", count_blocks(field, BLOCK_DIVIDE)) \
    X(garbage_in_reach, false, "garbage next to a number that has none above it", plane_count(garbage_in_reach(field))) \
    /* The edges are the place for rubbish. A full column next to the center cuts off all beyond it. */ \
    X(edge_height, false, "blocks in the first and last columns", field->heights[0] + field->heights[COLUMNS - 1]) \
    X(shoulder_danger, false, "the squares of the heights above 8 of the two columns next to the center", \
      shoulder_danger(field)) \
    X(crowding, false, "the square of the number of blocks, with the garbage that falls", \
      squared(plane_sum(field->heights) + garbage_falling(&now, drops, i))) \
    /* Points are worth more as garbage gets cheaper, in one blow, and against a player near the top. */ \
    X(attack, true, "garbage blocks sent, once pending ones are cancelled, up to 60", attack(&now, drops, i, 60)) \
    X(attack_squared, true, "the square of attack, counted up to 30", attack(&now, drops, i, 30) * attack(&now, drops, i, 30)) \
    X(attack_on_height, true, "attack x opponent_height", \
      attack(&now, drops, i, 60) * now.opponent->field.heights[CENTER])

/* A hit would hold the attack off. */
#define OPPONENT_FEATURES(X) \
    X(attack_on_misses, true, "attack up to 21, x the share that hit_chance leaves on the opponent's field", \
      attack(&now, drops, i, 3 * COLUMNS) * opponent_misses)

#define PROSPECT_FEATURES(X) \
    X(hit_drops, false, "how many digits would make a hit, added over the columns", prospects->hit_drops[i]) \
    X(calculation_drops, false, "how many digits would make any result, added over the columns", \
      prospects->calculation_drops[i]) \
    X(hit_digits, false, "how many digits would make a hit in some column", prospects->hit_digits[i]) \
    X(hit_chance, false, "the percentage of all pieces that could hit with one digit, or upright on a number; " \
      "an operator dropped between two numbers does not count", hit_chance(prospects, i))

/* A hit counts as many times as its step, so a chain that stands ready is worth more than one spent early. */
#define CHAIN_FEATURES(X) \
    X(ready_points, false, "the most points from a chain of two steps or more that a digit would start. Each " \
      "ready_ feature loses a seventh for each column covered, and is 0 before a new target is drawn", \
      (float)chains->best[i] * lasting(&now, drops, i)) \
    X(ready_mean_points, false, "ready_points for each of the nine digits, averaged", ready_mean(&now, drops, chains, i)) \
    X(ready_steps, false, "the steps after the first, in the longest chain that a digit would start", \
      (float)chains->steps[i] * lasting(&now, drops, i)) \
    X(ready_attack, false, "the garbage blocks that ready_mean_points would make, up to 60", \
      least(ready_mean(&now, drops, chains, i) / now.price, 60.0F))

#define SITE_FEATURES(X) MOVE_FEATURES(X) OPPONENT_FEATURES(X) PROSPECT_FEATURES(X) CHAIN_FEATURES(X)

#define AS_INDEX(name, is_gain, text, value) FEATURE_##name,
#define AS_DECISION_FEATURE(name, is_gain, text, value) {#name, text, .scope = SCOPE_DECISION},
#define AS_SITE_FEATURE(name, is_gain, text, value) {#name, text, .scope = SCOPE_SITE, .gain = (is_gain)},

enum { SITE_FEATURES(AS_INDEX) DECISION_FEATURES(AS_INDEX) FEATURE_COUNT };

static const Feature FEATURES[FEATURE_COUNT] = {SITE_FEATURES(AS_SITE_FEATURE) DECISION_FEATURES(AS_DECISION_FEATURE)};
/* clang-format on */

#define FILL_COLUMN(name, is_gain, text, value)                      \
    if (query->columns[FEATURE_##name]) {                            \
        float *restrict column = query->columns[FEATURE_##name];     \
        for (uint32_t i = 0; i < count; i++) {                       \
            [[maybe_unused]] const Field *field = &drops->fields[i]; \
            column[i] = (float)(value);                              \
        }                                                            \
    }
#define OR_IS_WANTED(name, is_gain, text, value) || query->columns[FEATURE_##name]

static Situation situation_of(const Query *query) {
    const Puzzle *puzzle = query->state;
    const PuzzleSide *own = &puzzle->sides[query->decision.seat];
    int32_t pending = least(own->pending, ROWS * COLUMNS), price = puzzle_garbage_points(puzzle);
    return (Situation){.puzzle = puzzle,
                       .own = own,
                       .opponent = &puzzle->sides[1 - query->decision.seat],
                       .due = puzzle_garbage_due(puzzle, own),
                       .pending = pending,
                       .pending_points = pending * price,
                       .price = (float)price,
                       .keeps_target = (puzzle->turn + 1) % puzzle->options[PUZZLE_TARGET_PERIOD] != 0};
}

VECTORISED static void fill(const Query *query) {
    Scratch *scratch = query->scratch;
    Drops *drops = &scratch->drops;
    Prospects *prospects = &scratch->prospects;
    Chains *chains = &scratch->chains;
    Situation now = situation_of(query);
    uint32_t count = 1;
    if (query->scope == SCOPE_DECISION) {
        DECISION_FEATURES(FILL_COLUMN)
        return;
    }

    Piece piece = now.puzzle->piece;
    count = query->candidates->site_count;
    field_drop(&now.own->field, piece, query->candidates->sites, count, drops);
    MOVE_FEATURES(FILL_COLUMN)
    if (false OPPONENT_FEATURES(OR_IS_WANTED)) {
        prospects_find(&now.opponent->field, 1, piece.target, prospects);
        float opponent_misses = 1 - hit_chance(prospects, 0) / 100;
        OPPONENT_FEATURES(FILL_COLUMN)
    }
    if (false PROSPECT_FEATURES(OR_IS_WANTED)) {
        prospects_find(drops->fields, count, piece.target, prospects);
        PROSPECT_FEATURES(FILL_COLUMN)
    }
    if (false CHAIN_FEATURES(OR_IS_WANTED)) {
        chains_find(drops->fields, lasting_fields(&now, drops, count), piece.target, chains);
        CHAIN_FEATURES(FILL_COLUMN)
    }
}

static size_t scratch_size(const Settings *) {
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
