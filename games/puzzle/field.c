#include "games/puzzle/field.h"

#include "games/base/compiler.h"
#include "games/puzzle/step.h"

#define IF_COLUMN(column, lane, bits) ((column) == (lane) ? (bits) : 0)
#define PLANE_IN_COLUMN(c, bits)                                                                 \
    {IF_COLUMN(c, 0, bits), IF_COLUMN(c, 1, bits), IF_COLUMN(c, 2, bits), IF_COLUMN(c, 3, bits), \
     IF_COLUMN(c, 4, bits), IF_COLUMN(c, 5, bits), IF_COLUMN(c, 6, bits), IF_COLUMN(c, 7, bits)}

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

uint32_t field_legal_moves(const Field *field) {
    if (!plane_any(field->filled >> (ROWS - 2)))
        return (1U << FIELD_MOVES) - 1;
    /* The columns that a piece can get to, and those with room for two blocks. */
    uint32_t reached = 0, roomy = 0;
    for (int column = CENTER; column >= 0 && field->heights[column] < ROWS; column--)
        reached |= 1U << column;
    for (int column = CENTER; column < COLUMNS && field->heights[column] < ROWS; column++)
        reached |= 1U << column;
    for (int column = 0; column < COLUMNS; column++)
        roomy |= (uint32_t)(field->heights[column] + 2 <= ROWS) << column;
    /* Each half of field_moves has the upright moves, and then those over two neighbouring columns. */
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

static Calculation calculate(const Field *field, uint32_t cell) {
    return step_calculate(field->blocks[cell], step_neighbours(field, cell));
}

bool field_fires(const Field *field, uint32_t cell) {
    return calculate(field, cell).result;
}

/* Places the piece on a copy of the field, and returns the suspects. */
static Plane place_piece(const Field *restrict field, Piece piece, uint32_t site, Field *restrict copy) {
    static const uint32_t SECOND_OFFSET[SIDES] = {[SIDE_RIGHT] = 1, [SIDE_LEFT] = -1U};
    uint32_t side = site % SIDES, column = site / SIDES, other = column + SECOND_OFFSET[side];
    uint32_t first = cell_at(column, field->heights[column]) + (side == SIDE_DOWN);
    uint32_t second = cell_at(other, field->heights[other]) + (side == SIDE_UP);

    Plane placed = plane_of_cell[first] | plane_of_cell[second];
    Plane placed_operator = plane_if(block_is_operator(piece.second), plane_of_cell[second]);
    Plane numbers = field->numbers | (placed ^ placed_operator),
          operators = field->operators | placed_operator;
    field_copy_blocks(copy, field);
    copy->blocks[first] = piece.first;
    copy->blocks[second] = piece.second;
    copy->filled = field->filled | placed;
    copy->numbers = numbers;
    copy->operators = operators;
    copy->heights = field->heights - WHOLE_COLUMN[column] - WHOLE_COLUMN[other];
    return step_suspects(numbers, operators, placed);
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
    Step step = {};
    int32_t hit_count = 0, points = 0;
    uint8_t cells[COLUMNS * ROWS], values[COLUMNS * ROWS];
    uint32_t count = 0;
    do {
        uint32_t cell = plane_last(suspects);
        Calculation calculation = calculate(field, cell);
        uint32_t result = calculation.result;
        int32_t gained = step_points[target][result];
        suspects ^= plane_of_cell[cell];
        step_add(&step, plane_of_cell[cell], result, gained, calculation.is_across);
        hit_count += gained > 0;
        points += gained;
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
    step_let_fall(field, aftermath.gone);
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
