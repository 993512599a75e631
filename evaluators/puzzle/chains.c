/* About fifteen digits would fire something on a typical field, and about three would leave an operator that
   may fire next. The outline tells which, so only those are played out. Each stage writes every item to its
   list, and counts it only if it is wanted, which leaves no branch to guess. */
#include "evaluators/puzzle/chains.h"

#include <string.h>

#include "evaluators/puzzle/digits.h"
#include "games/base/bounds.h"
#include "games/base/compiler.h"
#include "games/puzzle/step.h"

enum { MOST_OPENINGS = FIELD_MOVES * COLUMNS, MOST_TRIGGERS = MOST_OPENINGS * DIGITS };

/* A cell in which some digit would land and make a result. */
typedef struct {
    uint8_t field, cell;
    uint16_t digits; /* those that would, and are yet to be looked at */
    Completions below, right, left;
} Opening;

/* Digits that would fire the same operators from one cell, and hit with the same ones. */
typedef struct {
    uint8_t field, cell;
    uint16_t digits;
} Kind;

/* For each set of columns, their numbers in order. Filled before main(), and then read-only. */
static uint8_t columns_in[1 << COLUMNS][LANES];

__attribute__((constructor)) static void fill_columns(void) {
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
    bool hits = completions & digit, fires = completions >> DIGIT_SET_BITS & digit;
    step->fired |= plane_if(fires, self);
    step->hit |= plane_if(hits, self);
    return (completions ^ (hits - 1U)) & (completions >> DIGIT_SET_BITS ^ (fires - 1U));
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
    Outline outline = field->outline;
    outline.filled |= self;
    outline.numbers |= self;
    return alike & -(uint32_t)plane_any(step_settle(&outline, step).suspects);
}

/* The openings go round in a queue until each has given up all its digits. */
static uint32_t list_triggers(const Field *fields, uint32_t wanted, Target target, Trigger *triggers) {
    Opening openings[MOST_OPENINGS];
    Kind kinds[MOST_TRIGGERS];
    uint32_t waiting = list_openings(fields, wanted, target, openings), kind_count = 0, trigger_count = 0;
    while (waiting) {
        uint32_t kept = 0;
        for (uint32_t i = 0; i < waiting; i++) {
            Opening opening = openings[i];
            uint32_t digits = take_alike(&fields[opening.field], &opening);
            kinds[kind_count] = (Kind){opening.field, opening.cell, (uint16_t)digits};
            kind_count += digits != 0;
            openings[kept] = opening;
            kept += opening.digits != 0;
        }
        waiting = kept;
    }
    for (uint32_t i = 0; i < kind_count; i++)
        for (uint32_t digit = 1; digit <= DIGITS; digit++) {
            triggers[trigger_count] = (Trigger){kinds[i].field, kinds[i].cell / LANE_BITS, (uint8_t)digit};
            trigger_count += kinds[i].digits >> digit & 1;
        }
    return trigger_count;
}

VECTORISED void chains_find(const Field *fields, uint32_t wanted, Target target, Chains *chains) {
    Trigger triggers[MOST_TRIGGERS];
    int32_t points[DIGITS][FIELD_PADDED_MOVES] = {0};
    uint32_t trigger_count = list_triggers(fields, wanted, target, triggers);
    memset(chains, 0, sizeof *chains);
    for (uint32_t first = 0; first < trigger_count; first += FIELD_MOVES) {
        Drops drops;
        uint32_t batch = least(trigger_count - first, (uint32_t)FIELD_MOVES);
        field_trigger(fields, target, triggers + first, batch, &drops);
        for (uint32_t i = 0; i < batch; i++) {
            Trigger trigger = triggers[first + i];
            int32_t *best = &points[trigger.block - 1][trigger.field];
            *best = most(*best, drops.points[i] & -(drops.chain[i] > 1));
            chains->steps[trigger.field] = most(chains->steps[trigger.field], drops.chain[i] - 1);
        }
    }
    for (uint32_t digit = 0; digit < DIGITS; digit++)
        for (uint32_t i = 0; i < FIELD_PADDED_MOVES; i++) {
            chains->best[i] = most(chains->best[i], points[digit][i]);
            chains->total[i] += points[digit][i];
        }
}
