/* Features come in families, with a header for each that holds their names, their help and their code.
   A family lists its features once, as a macro of rows:

       X(name, blank, help, any further fields of Feature)

   `blank` is the value in a decision that the family has nothing to say about. The list gives the family its
   numbers (F_name, from 0), and tactics.c its part of the table. To add a feature, add a row and its code,
   and see that any columns_any() round that code takes the row in. */
#ifndef KUMITE_TACTICS_FAMILY_H
#define KUMITE_TACTICS_FAMILY_H

#include "evaluators/evaluator.h"
#include "evaluators/tactics/lanes.h"
#include "games/rts/tactics/battle.h"

enum { NONE = -1 };

/* Those of one family, by its numbers. A column is nullptr unless the agent uses the feature. */
typedef float *const *Columns;

#define FEATURE_NUMBER(name, ...) F_##name,

/* Whether any feature from `first` to `last`, in the order of the family's rows, is in use. */
static inline bool columns_any(Columns columns, int first, int last) {
    uintptr_t any = 0;
    for (int feature = first; feature <= last; feature++)
        any |= (uintptr_t)columns[feature];
    return any;
}

WINDOW_FUNCTION void column_fill(float *column, uint32_t count, int value) {
    if (column)
        for (uint32_t first = 0; first < count; first += LANES)
            lanes_store(column + first, lanes_of(value), 1);
}

static inline void column_put(float *column, uint32_t index, int value) {
    if (column)
        column[index] = (float)value;
}

#endif
