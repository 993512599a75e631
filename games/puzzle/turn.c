#include "games/puzzle/turn.h"

#include "games/base/bounds.h"

/* Far more than a field can hold; it keeps a side that never stops hitting from overflowing its count. */
enum { MOST_PENDING = 1 << 28 };

typedef struct {
    int32_t tide; /* in turn T, T / tide garbage blocks arrive on average */
    uint32_t target_count;
    uint8_t targets[TARGETS];
} Difficulty;

static const Difficulty DIFFICULTIES[] = {
    {120, 4, {TARGET_MULTIPLE_3, TARGET_MULTIPLE_4, TARGET_BETWEEN_10_15, TARGET_AT_LEAST_20}},
    {60, TARGETS, {0, 1, 2, 3, 4, 5, 6, 7}},
    {30, 4, {TARGET_MULTIPLE_5, TARGET_MULTIPLE_6, TARGET_MULTIPLE_7, TARGET_PRIME}},
};

static uint8_t draw_target(Puzzle *puzzle) {
    if (puzzle->options[PUZZLE_MODE] == PUZZLE_VERSUS)
        return (uint8_t)random_below(&puzzle->targets, TARGETS);
    const Difficulty *difficulty = &DIFFICULTIES[puzzle->options[PUZZLE_DIFFICULTY]];
    return difficulty->targets[random_below(&puzzle->targets, difficulty->target_count)];
}

void turn_deal(Puzzle *puzzle, int32_t number) {
    /* One lot in four is a digit. The rest are operators, in the ratio 3:2:2:1. */
    enum { DIGIT_LOTS = 8 * BLOCK_LARGEST_DIGIT, LOTS = 4 * DIGIT_LOTS };
    static const uint8_t OPERATIONS[8] = {BLOCK_ADD,      BLOCK_ADD,      BLOCK_ADD,      BLOCK_SUBTRACT,
                                          BLOCK_SUBTRACT, BLOCK_MULTIPLY, BLOCK_MULTIPLY, BLOCK_DIVIDE};
    uint32_t first = 1 + random_below(&puzzle->pieces, BLOCK_LARGEST_DIGIT);
    uint32_t lot = random_below(&puzzle->pieces, LOTS);
    uint32_t second_blocks[] = {OPERATIONS[lot % 8], 1 + lot / 8}; /* a table, so that there is no branch */
    puzzle->piece = puzzle->next;
    puzzle->next.first = (uint8_t)first;
    puzzle->next.second = (uint8_t)second_blocks[lot < DIGIT_LOTS];
    if (number % puzzle->options[PUZZLE_TARGET_PERIOD] == 0)
        puzzle->next.target = draw_target(puzzle);
}

static void stack_garbage(Field *field, uint32_t column) {
    if (field->heights[column] < ROWS)
        field_stack(field, column, BLOCK_GARBAGE);
}

/* The order of the columns depends on the turn alone, so it is the same for both players. */
static void drop_garbage(const Puzzle *puzzle, Field *field, uint32_t blocks) {
    for (; blocks >= COLUMNS; blocks -= COLUMNS)
        for (uint32_t column = 0; column < COLUMNS; column++)
            stack_garbage(field, column);
    Random random = random_stream(puzzle->garbage.position, (uint64_t)puzzle->turn);
    uint8_t unused[COLUMNS] = {0, 1, 2, 3, 4, 5, 6};
    for (uint32_t left = COLUMNS; left > COLUMNS - blocks; left--) {
        uint32_t drawn = random_below(&random, left);
        stack_garbage(field, unused[drawn]);
        unused[drawn] = unused[left - 1];
    }
}

int32_t turn_drop(Puzzle *puzzle, PuzzleSide *side, uint32_t site) {
    Drops drop;
    field_drop(&side->field, puzzle->piece, &site, 1, &drop);
    side->field = drop.fields[0];
    side->score += drop.points[0];

    int32_t points = side->carry + drop.points[0], rate = puzzle_garbage_points(puzzle);
    int32_t made = points / rate, cancelled = least(made, side->pending);
    side->carry = points % rate;
    side->pending -= cancelled;

    int32_t falling = drop.hits[0] ? 0 : puzzle_garbage_due(puzzle, side);
    if (falling) {
        side->pending -= falling;
        drop_garbage(puzzle, &side->field, (uint32_t)falling);
    }
    side->pending = least(side->pending, MOST_PENDING);
    /* A full center column leaves no legal move either. */
    side->lost = !field_legal_moves(&side->field);
    return made - cancelled;
}

void turn_raise_tide(Puzzle *puzzle) {
    int64_t turn = puzzle->turn, tide = DIFFICULTIES[puzzle->options[PUZZLE_DIFFICULTY]].tide;
    int64_t before = turn * (turn - 1) / 2 / tide, after = turn * (turn + 1) / 2 / tide;
    puzzle->sides[0].pending += (int32_t)(after - before);
}

bool turn_finish(Puzzle *puzzle) {
    puzzle->turn++;
    turn_deal(puzzle, puzzle->turn + 1);
    return puzzle->turn < puzzle->options[PUZZLE_TURN_LIMIT];
}
