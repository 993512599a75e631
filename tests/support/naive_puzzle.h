/* The puzzle's rules again, a cell at a time and straight from docs/puzzle.md, to hold the fast code
   against. */
#ifndef KUMITE_NAIVE_PUZZLE_H
#define KUMITE_NAIVE_PUZZLE_H

#include "games/puzzle/field.h"

typedef struct {
    int at[COLUMNS][ROWS];
    int hits, calculations, garbage_cleared, points, chain; /* of the last drop */
} NaiveField;

NaiveField naive_field_of(const Field *field);

/* A block, or -1 outside the field. */
int naive_block(const NaiveField *field, int column, int row);

int naive_height(const NaiveField *field, int column);

/* 0 if there is none. */
int naive_result(int first, int operation, int second);

bool naive_meets(int target, int result);

bool naive_is_legal(const NaiveField *field, Piece piece, int column, int side);

/* Fires and lets fall, until nothing fires. */
void naive_resolve(NaiveField *field, int target);

void naive_drop(NaiveField *field, Piece piece, int column, int side);

#endif
