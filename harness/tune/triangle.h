/* Lower triangular matrices of `count` columns, for CMA-ES. Each entry above the diagonal is 0. They are
   single precision, so that with 200 weights they stay in the cache. */
#ifndef KUMITE_TRIANGLE_H
#define KUMITE_TRIANGLE_H

#include "harness/tune/tuner.h"

typedef float Column[TUNER_MAX_WEIGHTS];

void triangle_multiply(Column *triangle, const double *vector, size_t count, double *product);

/* Turns `vector` into the one that `triangle` multiplies to give it. */
void triangle_divide(Column *triangle, size_t count, double *vector);

/* Turns `other` into `triangle` times `other`. */
void triangle_transform(Column *triangle, Column *other, size_t count);

/* Adds the lower half of weight * vector * its transpose. */
void triangle_add_square(Column *triangle, const double *vector, double weight, size_t count);

/* Turns the lower half of a positive definite matrix into its Cholesky factor. */
void triangle_factorise(Column *triangle, size_t count);

#endif
