#include "harness/tune/triangle.h"

#include <math.h>
#include <string.h>

#include "games/base/compiler.h"

/* Loops run over whole blocks of rows, which spares them a ragged start and end. */
enum { BLOCK = 8 };
typedef float Block __attribute__((vector_size(BLOCK * sizeof(float)), aligned(sizeof(float)), may_alias));

/* `column` must be 0 before row `first` and from row `count` on. */
static void add_multiple(float *sum, const float *column, float factor, size_t first, size_t count) {
    for (size_t row = first / BLOCK * BLOCK; row < count; row += BLOCK)
        *(Block *)&sum[row] += factor * *(const Block *)&column[row];
}

static void narrow(const double *vector, size_t count, float *column) {
    memset(column, 0, sizeof(Column));
    for (size_t i = 0; i < count; i++)
        column[i] = (float)vector[i];
}

/* Multiplies `vector`, which is 0 before row `first`, in place. */
VECTORISED static void apply(Column *triangle, float *vector, size_t first, size_t count) {
    Column product = {};
    for (size_t column = first; column < count; column++)
        add_multiple(product, triangle[column], vector[column], column, count);
    memcpy(vector, product, sizeof product);
}

/* Adds the square of `vector` from row `first` on, and uses the vector up. */
VECTORISED static void add_square(Column *triangle, float *vector, float weight, size_t first, size_t count) {
    memset(vector, 0, first * sizeof *vector);
    for (size_t column = first; column < count; column++) {
        add_multiple(triangle[column], vector, weight * vector[column], column, count);
        vector[column] = 0;
    }
}

void triangle_multiply(Column *triangle, const double *vector, size_t count, double *product) {
    Column column;
    narrow(vector, count, column);
    apply(triangle, column, 0, count);
    for (size_t i = 0; i < count; i++)
        product[i] = column[i];
}

void triangle_divide(Column *triangle, size_t count, double *vector) {
    for (size_t column = 0; column < count; column++) {
        vector[column] /= triangle[column][column];
        for (size_t row = column + 1; row < count; row++)
            vector[row] -= triangle[column][row] * vector[column];
    }
}

void triangle_transform(Column *triangle, Column *other, size_t count) {
    for (size_t column = 0; column < count; column++)
        apply(triangle, other[column], column, count);
}

void triangle_add_square(Column *triangle, const double *vector, double weight, size_t count) {
    Column column;
    narrow(vector, count, column);
    add_square(triangle, column, (float)weight, 0, count);
}

void triangle_factorise(Column *triangle, size_t count) {
    for (size_t column = 0; column < count; column++) {
        float root = sqrtf(triangle[column][column]);
        for (size_t row = column; row < count; row++)
            triangle[column][row] /= root;
        Column below;
        memcpy(below, triangle[column], sizeof below);
        add_square(triangle, below, -1, column + 1, count);
    }
}
