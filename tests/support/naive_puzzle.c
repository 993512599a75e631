#include "tests/support/naive_puzzle.h"

#include <stdlib.h>

NaiveField naive_field_of(const Field *field) {
    NaiveField naive = {};
    for (uint32_t column = 0; column < COLUMNS; column++)
        for (uint32_t row = 0; row < ROWS; row++)
            naive.at[column][row] = field->blocks[cell_at(column, row)];
    return naive;
}

int naive_block(const NaiveField *field, int column, int row) {
    return column < 0 || column >= COLUMNS || row < 0 || row >= ROWS ? -1 : field->at[column][row];
}

int naive_height(const NaiveField *field, int column) {
    int height = 0;
    while (naive_block(field, column, height) > 0)
        height++;
    return height;
}

int naive_result(int first, int operation, int second) {
    if (first < 1 || first > 99 || second < 1 || second > 99 || operation < BLOCK_ADD ||
        operation > BLOCK_DIVIDE)
        return 0;
    const double results[] = {first + second, first - second, first * second, (double)first / second};
    double result = results[operation - BLOCK_ADD];
    return result >= 1 && result <= 99 && result == (int)result ? (int)result : 0;
}

bool naive_meets(int target, int result) {
    int divisors = 0;
    for (int i = 1; i <= result; i++)
        divisors += result % i == 0;
    const bool answers[] = {result % 3 == 0,
                            result % 4 == 0,
                            result % 5 == 0,
                            result % 6 == 0,
                            result % 7 == 0,
                            divisors == 2,
                            result >= 10 && result <= 15,
                            result >= 20};
    return result > 0 && answers[target];
}

static int second_column(int column, int side) {
    return column + (side == SIDE_RIGHT) - (side == SIDE_LEFT);
}

bool naive_is_legal(const NaiveField *field, Piece piece, int column, int side) {
    int other = second_column(column, side);
    if (other < 0 || other >= COLUMNS ||
        (piece.first == piece.second && (side == SIDE_DOWN || side == SIDE_LEFT)))
        return false;
    for (int i = 0; i < COLUMNS; i++) {
        bool on_the_way = (i - CENTER) * (i - column) <= 0 || (i - CENTER) * (i - other) <= 0;
        if (on_the_way && naive_height(field, i) == ROWS)
            return false;
    }
    return other != column || naive_height(field, column) + 2 <= ROWS;
}

static void clear_garbage_around(const NaiveField *before, NaiveField *after, int column, int row) {
    for (int x = column - 1; x <= column + 1; x++)
        for (int y = row - 1; y <= row + 1; y++)
            if (abs(x - column) + abs(y - row) == 1 && naive_block(before, x, y) == BLOCK_GARBAGE &&
                after->at[x][y]) {
                after->at[x][y] = 0;
                after->garbage_cleared++;
            }
}

static bool fire(const NaiveField *before, NaiveField *after, int target, int column, int row) {
    int operation = before->at[column][row], across = 1, down = 0;
    int result =
        naive_result(naive_block(before, column - 1, row), operation, naive_block(before, column + 1, row));
    if (!result) {
        result = naive_result(naive_block(before, column, row + 1), operation,
                              naive_block(before, column, row - 1));
        across = 0;
        down = 1;
    }
    if (!result)
        return false;
    bool hit = naive_meets(target, result);
    after->at[column - across][row + down] = after->at[column + across][row - down] = 0;
    after->at[column][row] = hit ? 0 : result;
    after->hits += hit;
    after->calculations += !hit;
    after->points += hit * (30 + result) * (before->chain + 1);
    for (int step = -1; hit && step <= 1; step++)
        clear_garbage_around(before, after, column + step * across, row + step * down);
    return true;
}

static bool play_round(NaiveField *field, int target) {
    const NaiveField before = *field;
    bool fired = false;
    for (int column = 0; column < COLUMNS; column++)
        for (int row = 0; row < ROWS; row++)
            fired |= fire(&before, field, target, column, row);
    for (int column = 0; column < COLUMNS; column++)
        for (int row = 0, height = 0; row < ROWS; row++) {
            int block = field->at[column][row];
            field->at[column][row] = 0;
            if (block)
                field->at[column][height++] = block;
        }
    return fired;
}

void naive_resolve(NaiveField *field, int target) {
    field->hits = field->calculations = field->garbage_cleared = field->points = field->chain = 0;
    while (play_round(field, target))
        field->chain++;
}

void naive_drop(NaiveField *field, Piece piece, int column, int side) {
    int other = second_column(column, side);
    field->at[column][naive_height(field, column)] = side == SIDE_DOWN ? piece.second : piece.first;
    field->at[other][naive_height(field, other)] = side == SIDE_DOWN ? piece.first : piece.second;
    naive_resolve(field, piece.target);
}
