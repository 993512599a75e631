/* About fifteen digits would fire something on a typical field, and about three would leave an operator that
   may fire next. The outline tells which. Each stage writes every item to its list, and counts it only if it
   is wanted, which leaves no branch to guess. */
#include "evaluators/puzzle/triggers.h"

#include <string.h>

#include "games/base/compiler.h"
#include "games/puzzle/step.h"

enum { MOST_OPENINGS = FIELD_MOVES * COLUMNS };

/* A cell in which some digit would land and make a result. */
typedef struct {
    uint8_t field, cell;
    uint16_t digits; /* those that would, and are yet to be looked at */
    Completions below, right, left;
} Opening;

/* For each set of columns, their numbers in order. Filled before main(), and then read-only. */
static uint8_t columns_in[1 << COLUMNS][LANES];

[[gnu::constructor]] static void fill_columns() {
    for (uint32_t set = 0; set < COUNT_OF(columns_in); set++)
        for (uint32_t left = set, nth = 0; left; left &= left - 1)
            columns_in[set][nth++] = (uint8_t)__builtin_ctz(left);
}

/* Lists each open column as field x LANES + column, a field's at a time. */
static uint32_t list_columns(const Field *fields, uint32_t wanted, uint8_t *places) {
    static const Plane COLUMN_BITS = {1, 2, 4, 8, 16, 32, 64};
    uint32_t count = 0;
    for (; wanted; wanted &= wanted - 1) {
        uint32_t field = (uint32_t)__builtin_ctz(wanted);
        uint32_t open = (uint32_t)plane_sum((Plane)(digits_openings(&fields[field]) != 0) & COLUMN_BITS);
        uint64_t eight = 0;
        memcpy(&eight, columns_in[open], sizeof eight);
        eight += UINT64_C(0x0101010101010101) * field * LANES;
        memcpy(places + count, &eight, sizeof eight);
        count += (uint32_t)__builtin_popcount(open);
    }
    return count;
}

static uint32_t list_openings(const Field *fields, uint32_t wanted, Target target, Opening *openings) {
    uint8_t places[FIELD_MOVES * LANES];
    uint32_t place_count = list_columns(fields, wanted, places), count = 0;
    for (uint32_t i = 0; i < place_count; i++) {
        const Field *field = &fields[places[i] / LANES];
        uint32_t column = places[i] % LANES, cell = cell_at(column, field->heights[column]);
        Opening opening = {.field = places[i] / LANES,
                           .cell = (uint8_t)cell,
                           .below = digits_toward(field, cell, TOWARD_BELOW, target),
                           .right = digits_toward(field, cell, TOWARD_RIGHT, target),
                           .left = digits_toward(field, cell, TOWARD_LEFT, target)};
        opening.digits = (uint16_t)((opening.below | opening.right | opening.left) >> DIGIT_SET_BITS);
        openings[count] = opening;
        count += opening.digits != 0;
    }
    return count;
}

/* Adds to a step what `digit` does to one operator, and returns the digits that do the same. */
static uint32_t add_operator(Step *step, Plane self, Completions completions, uint32_t digit) {
    uint32_t fires = completions >> DIGIT_SET_BITS;
    step_add(step, self, fires & digit, completions & digit, false);
    return digits_alike(fires, digit) & digits_alike(completions, digit);
}

/* Takes out of an opening the digits that act as its lowest one does. Returns them if a chain may follow. */
static uint32_t take_alike(const Field *field, Opening *opening) {
    uint32_t digit = opening->digits & -(uint32_t)opening->digits;
    Plane self = plane_of_cell[opening->cell];
    Step step = {.across = plane_beside(self)};
    uint32_t alike = opening->digits & add_operator(&step, plane_down(self), opening->below, digit) &
                     add_operator(&step, plane_right(self), opening->right, digit) &
                     add_operator(&step, plane_left(self), opening->left, digit);
    opening->digits ^= (uint16_t)alike;
    Outline outline = digits_landed(field, self);
    return alike & -(uint32_t)plane_any(step_settle(&outline, step).suspects);
}

/* The openings go round in a queue until each has given up all its digits. */
VECTORISED uint32_t triggers_list(const Field *fields, uint32_t wanted, Target target, Trigger *triggers) {
    Opening openings[MOST_OPENINGS];
    uint32_t waiting = list_openings(fields, wanted, target, openings), count = 0;
    while (waiting) {
        uint32_t kept = 0;
        for (uint32_t i = 0; i < waiting; i++) {
            Opening opening = openings[i];
            uint32_t digits = take_alike(&fields[opening.field], &opening);
            triggers[count] = (Trigger){opening.field, opening.cell, (uint16_t)digits};
            count += digits != 0;
            openings[kept] = opening;
            kept += opening.digits != 0;
        }
        waiting = kept;
    }
    return count;
}
