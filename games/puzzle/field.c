#include "games/puzzle/field.h"

#include <string.h>

#include "games/base/bounds.h"
#include "games/base/compiler.h"
#include "games/puzzle/step.h"

enum { HIT_POINTS = 30, ACROSS = LANE_BITS };

#define IF_COLUMN(column, lane, bits) ((column) == (lane) ? (bits) : 0)
#define PLANE_IN_COLUMN(c, bits)                                                                       \
    {                                                                                                  \
        IF_COLUMN(c, 0, bits), IF_COLUMN(c, 1, bits), IF_COLUMN(c, 2, bits), IF_COLUMN(c, 3, bits),    \
            IF_COLUMN(c, 4, bits), IF_COLUMN(c, 5, bits), IF_COLUMN(c, 6, bits), IF_COLUMN(c, 7, bits) \
    }

#define BIT(column, row) PLANE_IN_COLUMN(column, 1 << (row))
#define FOUR_BITS(column, row) \
    BIT(column, row), BIT(column, (row) + 1), BIT(column, (row) + 2), BIT(column, (row) + 3)
#define LANE(column) FOUR_BITS(column, 0), FOUR_BITS(column, 4), FOUR_BITS(column, 8), FOUR_BITS(column, 12)
const Plane plane_of_cell[PLANE_BITS] = {LANE(0), LANE(1), LANE(2), LANE(3),
                                         LANE(4), LANE(5), LANE(6), LANE(7)};

/* All bits of a lane, which as a number is -1. */
#define WHOLE(column) PLANE_IN_COLUMN(column, 0xFFFF)
static const Plane WHOLE_COLUMN[LANES] = {WHOLE(0), WHOLE(1), WHOLE(2), WHOLE(3),
                                          WHOLE(4), WHOLE(5), WHOLE(6), WHOLE(7)};

#define SIX_MOVES(column, side)                                                                  \
    (column) * SIDES + (side), ((column) + 1) * SIDES + (side), ((column) + 2) * SIDES + (side), \
        ((column) + 3) * SIDES + (side), ((column) + 4) * SIDES + (side), ((column) + 5) * SIDES + (side)
const uint32_t field_moves[FIELD_MOVES] = {SIDE_UP,   SIX_MOVES(1, SIDE_UP),   SIX_MOVES(0, SIDE_RIGHT),
                                           SIDE_DOWN, SIX_MOVES(1, SIDE_DOWN), SIX_MOVES(1, SIDE_LEFT)};

/* The arithmetic as tables, so that a calculation needs no branch. Filled before main() and then read-only.
 */
static uint8_t results[OPERATORS][BLOCK_KINDS][PLANE_BITS];
static bool hits[TARGETS][PLANE_BITS];

/* For each set of rows that a column may lose, the row that each of its blocks falls from: first for gaps in
   its upper half, then for those in the lower. The top row is always empty. */
typedef uint8_t Column __attribute__((vector_size(LANE_BITS), may_alias));
enum { HALF = LANE_BITS / 2 };
static Column upper_falls[1 << HALF], lower_falls[1 << HALF];

#ifdef __clang__
#define COLUMN_SHUFFLE __builtin_shufflevector
#else
#define COLUMN_SHUFFLE __builtin_shuffle
#endif

static Column falls_of(uint32_t gone) {
    Column sources = {0};
    for (uint32_t row = 0, source = 0; row < LANE_BITS; row++, source++) {
        while (gone >> source & 1)
            source++;
        sources[row] = (uint8_t)least(source, LANE_BITS - 1U);
    }
    return sources;
}

__attribute__((constructor)) static void fill_tables(void) {
    for (uint32_t gone = 0; gone < 1 << HALF; gone++) {
        upper_falls[gone] = falls_of(gone << HALF);
        lower_falls[gone] = falls_of(gone);
    }
    for (uint32_t first = 1; first <= BLOCK_LARGEST_NUMBER; first++) {
        for (uint32_t operation = 0; operation < OPERATORS; operation++)
            for (uint32_t second = 1; second <= BLOCK_LARGEST_NUMBER; second++)
                results[operation][first][second] =
                    (uint8_t)block_result(first, BLOCK_ADD + operation, second);
        for (Target target = 0; target < TARGETS; target++)
            hits[target][first] = target_is_met(target, first);
    }
}

uint32_t field_legal_moves(const Field *field) {
    if (!plane_any(field->filled >> (ROWS - 2)))
        return (1U << FIELD_MOVES) - 1;
    uint32_t reached = 0, roomy = 0;
    for (int column = CENTER; column >= 0 && field->heights[column] < ROWS; column--)
        reached |= 1U << column;
    for (int column = CENTER; column < COLUMNS && field->heights[column] < ROWS; column++)
        reached |= 1U << column;
    for (int column = 0; column < COLUMNS; column++)
        roomy |= (uint32_t)(field->heights[column] + 2 <= ROWS) << column;
    uint32_t half = (reached & roomy) | (reached & reached >> 1) << COLUMNS;
    return half | half << FIELD_MOVES / 2;
}

void field_stack(Field *field, uint32_t column, uint32_t block) {
    uint32_t cell = cell_at(column, field->heights[column]++);
    field->blocks[cell] = (uint8_t)block;
    field->filled |= plane_of_cell[cell];
    field->numbers |= plane_if(block_is_number(block), plane_of_cell[cell]);
    field->operators |= plane_if(block_is_operator(block), plane_of_cell[cell]);
}

static uint32_t result_across(const Field *field, uint32_t cell) {
    return results[field->blocks[cell] - BLOCK_ADD][field_block(field, cell, -ACROSS)]
                  [field_block(field, cell, ACROSS)];
}

static uint32_t result_down(const Field *field, uint32_t cell) {
    return results[field->blocks[cell] - BLOCK_ADD][field_block(field, cell, 1)]
                  [field_block(field, cell, -1)];
}

bool field_fires(const Field *field, uint32_t cell) {
    return result_across(field, cell) || result_down(field, cell);
}

/* Copies a field with blocks added in the cells of `placed`, and returns the suspects. The caller writes
   their values and the heights. */
static Plane copy_with(const Field *restrict field, Plane placed, Plane placed_operator,
                       Field *restrict copy) {
    typedef uint8_t Chunk __attribute__((vector_size(32), aligned(1), may_alias));
    Plane numbers = field->numbers | (placed ^ placed_operator),
          operators = field->operators | placed_operator;
    /* memcpy() would move half as much at a time. */
    for (size_t i = 0; i < sizeof field->blocks / sizeof(Chunk); i++)
        ((Chunk *)copy->blocks)[i] = ((const Chunk *)field->blocks)[i];
    copy->filled = field->filled | placed;
    copy->numbers = numbers;
    copy->operators = operators;
    return step_suspects(numbers, operators, placed);
}

static Plane place_piece(const Field *restrict field, Piece piece, uint32_t site, Field *restrict copy) {
    static const uint32_t SECOND_OFFSET[SIDES] = {[SIDE_RIGHT] = 1, [SIDE_LEFT] = -1U};
    uint32_t side = site % SIDES, column = site / SIDES, other = column + SECOND_OFFSET[side];
    uint32_t first = cell_at(column, field->heights[column]) + (side == SIDE_DOWN);
    uint32_t second = cell_at(other, field->heights[other]) + (side == SIDE_UP);
    Plane suspects = copy_with(field, plane_of_cell[first] | plane_of_cell[second],
                               plane_if(block_is_operator(piece.second), plane_of_cell[second]), copy);
    copy->blocks[first] = piece.first;
    copy->blocks[second] = piece.second;
    copy->heights = field->heights - WHOLE_COLUMN[column] - WHOLE_COLUMN[other];
    return suspects;
}

static Plane place_trigger(const Field *restrict field, Trigger trigger, Field *restrict copy) {
    uint32_t cell = cell_at(trigger.column, field->heights[trigger.column]);
    Plane suspects = copy_with(field, plane_of_cell[cell], (Plane){0}, copy);
    copy->blocks[cell] = trigger.block;
    copy->heights = field->heights - WHOLE_COLUMN[trigger.column];
    return suspects;
}

/* The moves go through each chain step together, in a queue that holds only those that are still going. That
   keeps the question "does this one fire?" away from the branch predictor, and lets their work overlap. */
typedef struct {
    uint32_t count;
    uint32_t moves[FIELD_MOVES];
    Plane suspects[FIELD_MOVES];
} Queue;

static void queue_offer(Queue *queue, uint32_t move, Plane suspects) {
    queue->moves[queue->count] = move;
    queue->suspects[queue->count] = suspects;
    queue->count += plane_any(suspects);
}

/* Fires the suspects that can, and writes their results in their cells. */
static Step fire(Drops *drops, uint32_t move, Target target, Plane suspects) {
    Field *field = &drops->fields[move];
    Step step = {0};
    int32_t hit_count = 0, points = 0;
    uint8_t cells[COLUMNS * ROWS], values[COLUMNS * ROWS];
    uint32_t count = 0;
    do {
        uint32_t cell = plane_last(suspects);
        uint32_t across = result_across(field, cell), down = result_down(field, cell);
        uint32_t result = across | (down & -(uint32_t)!across);
        bool is_hit = hits[target][result];
        Plane self = plane_of_cell[cell];
        suspects ^= self;
        step.fired |= plane_if(result, self);
        step.hit |= plane_if(is_hit, self);
        step.across |= plane_if(across, self);
        hit_count += is_hit;
        points += -is_hit & (HIT_POINTS + (int32_t)result);
        cells[count] = (uint8_t)cell;
        values[count] = (uint8_t)result;
        count += result != 0;
    } while (plane_any(suspects));

    drops->hits[move] += hit_count;
    drops->calculations[move] += (int32_t)count - hit_count;
    drops->chain[move] += count > 0;
    drops->points[move] += points * drops->chain[move];
    /* Only now: every operator of a step reads the field as it stood. */
    while (count--)
        field->blocks[cells[count]] = values[count];
    return step;
}

/* Returns the suspects of the next step. */
static Plane settle(Drops *drops, uint32_t move, Step step) {
    Field *field = &drops->fields[move];
    Aftermath aftermath = step_settle(&field->outline, step);
    Column *columns = (Column *)field->blocks;
    for (uint32_t column = 0; column < COLUMNS; column++) {
        Column upper = COLUMN_SHUFFLE(columns[column], upper_falls[aftermath.gone[column] >> HALF]);
        columns[column] = COLUMN_SHUFFLE(upper, lower_falls[(uint8_t)aftermath.gone[column]]);
    }
    drops->garbage_cleared[move] += plane_count(aftermath.cleared);
    drops->center_height[move] = field->heights[CENTER];
    return aftermath.suspects;
}

static void run_chains(Queue *queue, Target target, Drops *drops) {
    for (uint32_t move = 0; move < FIELD_PADDED_MOVES; move++)
        drops->hits[move] = drops->calculations[move] = drops->garbage_cleared[move] = drops->points[move] =
            drops->chain[move] = 0;
    while (queue->count) {
        Step steps[FIELD_MOVES];
        uint32_t moves[FIELD_MOVES], fired = 0;
        for (uint32_t i = 0; i < queue->count; i++) {
            Step step = fire(drops, queue->moves[i], target, queue->suspects[i]);
            moves[fired] = queue->moves[i];
            steps[fired] = step;
            fired += plane_any(step.fired);
        }
        queue->count = 0;
        for (uint32_t i = 0; i < fired; i++)
            queue_offer(queue, moves[i], settle(drops, moves[i], steps[i]));
    }
}

VECTORISED void field_drop(const Field *field, Piece piece, const uint32_t *sites, uint32_t count,
                           Drops *drops) {
    Queue queue;
    queue.count = 0;
    for (uint32_t move = 0; move < count; move++) {
        queue_offer(&queue, move, place_piece(field, piece, sites[move], &drops->fields[move]));
        drops->center_height[move] = drops->fields[move].heights[CENTER];
    }
    run_chains(&queue, piece.target, drops);
}

VECTORISED void field_trigger(const Field *fields, Target target, const Trigger *triggers, uint32_t count,
                              Drops *drops) {
    Queue queue;
    queue.count = 0;
    for (uint32_t move = 0; move < count; move++) {
        Trigger trigger = triggers[move];
        queue_offer(&queue, move, place_trigger(&fields[trigger.field], trigger, &drops->fields[move]));
        drops->center_height[move] = drops->fields[move].heights[CENTER];
    }
    run_chains(&queue, target, drops);
}
