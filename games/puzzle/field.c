#include "games/puzzle/field.h"

#include <string.h>

#include "games/base/compiler.h"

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

__attribute__((constructor)) static void fill_tables(void) {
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

/* The cells that hold a plane's cells if `condition` is true, and none otherwise, without a branch. */
static Plane only_if(bool condition, Plane plane) {
    static const Plane MASKS[2] = {{0}, {0xFFFF, 0xFFFF, 0xFFFF, 0xFFFF, 0xFFFF, 0xFFFF, 0xFFFF, 0xFFFF}};
    return plane & MASKS[condition];
}

void field_stack(Field *field, uint32_t column, uint32_t block) {
    uint32_t cell = cell_at(column, field->heights[column]++);
    field->blocks[cell] = (uint8_t)block;
    field->filled |= plane_of_cell[cell];
    field->numbers |= only_if(block_is_number(block), plane_of_cell[cell]);
    field->operators |= only_if(block_is_operator(block), plane_of_cell[cell]);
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

/* The operators that stand between two numbers, where any of the three cells has changed. No other can fire,
   so most moves need no arithmetic at all. */
static Plane find_suspects(Plane numbers, Plane operators, Plane changed) {
    Plane across = plane_left(numbers) & plane_right(numbers) & (changed | plane_beside(changed));
    Plane down = plane_up(numbers) & plane_down(numbers) & (plane_down(changed) | plane_up(changed));
    return operators & (across | down);
}

/* Places the piece on a copy of the field, and returns the suspects. */
static Plane place_piece(const Field *restrict field, Piece piece, uint32_t site, Field *restrict copy) {
    typedef uint8_t Chunk __attribute__((vector_size(32), aligned(1), may_alias));
    static const uint32_t SECOND_OFFSET[SIDES] = {[SIDE_RIGHT] = 1, [SIDE_LEFT] = -1U};
    uint32_t side = site % SIDES, column = site / SIDES, other = column + SECOND_OFFSET[side];
    uint32_t first = cell_at(column, field->heights[column]) + (side == SIDE_DOWN);
    uint32_t second = cell_at(other, field->heights[other]) + (side == SIDE_UP);

    Plane placed = plane_of_cell[first] | plane_of_cell[second];
    Plane placed_operator = only_if(block_is_operator(piece.second), plane_of_cell[second]);
    Plane numbers = field->numbers | (placed ^ placed_operator),
          operators = field->operators | placed_operator;
    /* memcpy() would move half as much at a time. */
    for (size_t i = 0; i < sizeof field->blocks / sizeof(Chunk); i++)
        ((Chunk *)copy->blocks)[i] = ((const Chunk *)field->blocks)[i];
    copy->blocks[first] = piece.first;
    copy->blocks[second] = piece.second;
    copy->filled = field->filled | placed;
    copy->numbers = numbers;
    copy->operators = operators;
    copy->heights = field->heights - WHOLE_COLUMN[column] - WHOLE_COLUMN[other];
    return find_suspects(numbers, operators, placed);
}

/* Takes the cells of `gone` out of a field, lets the rest fall, and returns the cells at or above a gap. */
static Plane let_fall(Field *field, Plane gone) {
    typedef int8_t Column __attribute__((vector_size(LANE_BITS)));
    const Column rows = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15};
    Plane filled = field->filled, numbers = field->numbers, operators = field->operators;
    Plane heights = field->heights, fallen = {0};
    while (plane_any(gone)) {
        uint32_t cell = plane_last(gone), row = cell % LANE_BITS;
        Plane above = -plane_of_cell[cell];
        gone ^= plane_of_cell[cell];
        fallen |= above;
        filled ^= (filled ^ plane_down(filled)) & above;
        numbers ^= (numbers ^ plane_down(numbers)) & above;
        operators ^= (operators ^ plane_down(operators)) & above;
        heights += WHOLE_COLUMN[cell / LANE_BITS];

        Column column;
        memcpy(&column, field->blocks + cell - row, sizeof column);
        Column lowered = (Column)(plane_left((Plane)column) << 8 | (Plane)column >> 8);
        column ^= (column ^ lowered) & (rows >= (int8_t)row);
        memcpy(field->blocks + cell - row, &column, sizeof column);
    }
    field->filled = filled;
    field->numbers = numbers;
    field->operators = operators;
    field->heights = heights;
    return fallen;
}

/* One chain step: fires the suspects that can, and returns the suspects of the next step. */
static Plane fire_round(Drops *drops, uint32_t move, Target target, Plane suspects) {
    Field *field = &drops->fields[move];
    int32_t hit_count = 0, points = 0;
    Plane operands = {0}, fired = {0}, hit = {0}, blasted = {0};
    uint8_t cells[COLUMNS * ROWS], values[COLUMNS * ROWS];
    uint32_t count = 0;
    do {
        uint32_t cell = plane_last(suspects);
        uint32_t across = result_across(field, cell), down = result_down(field, cell);
        uint32_t result = across | (down & -(uint32_t)!across);
        bool is_hit = hits[target][result];
        Plane self = plane_of_cell[cell];
        Plane used =
            only_if(across, plane_beside(self)) | only_if(!across, plane_up(self) | plane_down(self));
        suspects ^= self;
        operands |= only_if(result, used);
        fired |= only_if(result, self);
        hit |= only_if(is_hit, self);
        blasted |= only_if(is_hit, used | self);
        hit_count += is_hit;
        points += -is_hit & (HIT_POINTS + (int32_t)result);
        cells[count] = (uint8_t)cell;
        values[count] = (uint8_t)result;
        count += result != 0;
    } while (plane_any(suspects));
    if (count == 0)
        return suspects;

    drops->hits[move] += hit_count;
    drops->calculations[move] += (int32_t)count - hit_count;
    drops->points[move] += points * ++drops->chain[move];

    /* Only now are the results written: every operator of a round reads the field as it stood. */
    while (count--)
        field->blocks[cells[count]] = values[count];
    Plane cleared = plane_around(blasted) & field_garbage(field);
    drops->garbage_cleared[move] += plane_count(cleared);
    field->numbers |= fired;
    field->operators ^= fired;
    Plane changed = let_fall(field, operands | hit | cleared) | fired;
    drops->center_height[move] = field->heights[CENTER];
    return find_suspects(field->numbers, field->operators, changed);
}

/* The moves go through each chain step together, in a queue that holds only those with a suspect. That keeps
   the question "does this one fire?" away from the branch predictor, and lets their work overlap. */
VECTORISED void field_drop(const Field *field, Piece piece, const uint32_t *sites, uint32_t count,
                           Drops *drops) {
    Plane suspects[FIELD_MOVES];
    uint32_t queue[FIELD_MOVES], queued = 0;
    for (uint32_t move = 0; move < FIELD_PADDED_MOVES; move++)
        drops->hits[move] = drops->calculations[move] = drops->garbage_cleared[move] = drops->points[move] =
            drops->chain[move] = 0;
    for (uint32_t move = 0; move < count; move++) {
        Plane found = place_piece(field, piece, sites[move], &drops->fields[move]);
        drops->center_height[move] = drops->fields[move].heights[CENTER];
        suspects[queued] = found;
        queue[queued] = move;
        queued += plane_any(found);
    }
    while (queued) {
        uint32_t waiting = queued;
        queued = 0;
        for (uint32_t i = 0; i < waiting; i++) {
            Plane found = fire_round(drops, queue[i], piece.target, suspects[i]);
            suspects[queued] = found;
            queue[queued] = queue[i];
            queued += plane_any(found);
        }
    }
}
