/* Most digits of a trigger make the same blocks fall, and differ only in their results. So a chain is played
   once for a set of digits, and forks where they part. A number that depends on the digit stands in the field
   as a code of its own, from BLOCK_KINDS up. */
#include "evaluators/puzzle/chains.h"

#include <string.h>

#include "evaluators/puzzle/triggers.h"
#include "games/base/bounds.h"
#include "games/base/compiler.h"
#include "games/puzzle/step.h"

enum { CELLS = COLUMNS * ROWS, CODE_OF_THE_DIGIT = BLOCK_KINDS, CODES = CODE_OF_THE_DIGIT + 1 + CELLS };

/* These have a lane for each digit. Twenty steps with a hit of 99 in each fill less than half a lane of
   Points. */
typedef uint8_t Values __attribute__((vector_size(DIGIT_SET_BITS)));
typedef uint16_t Points __attribute__((vector_size(2 * DIGIT_SET_BITS)));

/* The best that has been found on a field. */
typedef struct {
    Points points;
    int32_t later_steps;
} Record;

typedef struct {
    Values values[CODES]; /* what each code stands for; a block stands for itself */
    Target target;
    Record *record;
} Search;

/* A chain that is about to take a step. */
typedef struct {
    Field field;
    Plane suspects;
    Points points;
    uint32_t digits, free_code;
    uint16_t step; /* from 1 */
} Fork;

/* What an operator does in a step. The last three are sets of digits. */
typedef struct {
    Values results, points;
    uint32_t cell, fires, hits, across;
} Firing;

typedef struct {
    Firing items[CELLS];
    uint32_t count;
    uint32_t digits; /* for which any fires */
    Points points;   /* of the chain so far */
} Firings;

static void try_operator(const Search *search, const Fork *fork, uint32_t cell, Firing *firing) {
    Neighbours codes = step_neighbours(&fork->field, cell);
    uint32_t fires = 0, hits = 0, across = 0;
    firing->results = firing->points = (Values){};
    for (uint32_t left = fork->digits; left; left &= left - 1) {
        uint32_t digit = (uint32_t)__builtin_ctz(left);
        Neighbours blocks = {search->values[codes.left][digit], search->values[codes.right][digit],
                             search->values[codes.above][digit], search->values[codes.below][digit]};
        Calculation calculation = step_calculate(fork->field.blocks[cell], blocks);
        uint8_t points = step_points[search->target][calculation.result];
        firing->results[digit] = (uint8_t)calculation.result;
        firing->points[digit] = points;
        fires |= (uint32_t)(calculation.result > 0) << digit;
        hits |= (uint32_t)(points > 0) << digit;
        across |= (uint32_t)calculation.is_across << digit;
    }
    firing->cell = cell;
    firing->fires = fires;
    firing->hits = hits;
    firing->across = across;
}

static void try_suspects(const Search *search, const Fork *fork, Firings *firings) {
    firings->count = firings->digits = 0;
    firings->points = fork->points;
    for (Plane suspects = fork->suspects; plane_any(suspects);) {
        Firing *firing = &firings->items[firings->count];
        try_operator(search, fork, plane_last(suspects), firing);
        suspects ^= plane_of_cell[firing->cell];
        firings->points += __builtin_convertvector(firing->points, Points) * fork->step;
        firings->digits |= firing->fires;
        firings->count += firing->fires != 0;
    }
}

static void keep_record(Record *record, const Firings *firings, int32_t step) {
    static const Points DIGIT_BITS = {1, 2, 4, 8, 16, 32, 64, 128, 256, 512};
    Points points = firings->points & (Points)((DIGIT_BITS & (uint16_t)firings->digits) != 0);
    record->points ^= (record->points ^ points) & (Points)(points > record->points);
    record->later_steps = most(record->later_steps, firings->digits ? step - 1 : 0);
}

/* The step that one digit takes. Narrows `alike` to the digits that take the same one. */
static Step step_of(const Firings *firings, uint32_t digit, uint32_t *alike) {
    Step step = {};
    for (const Firing *firing = firings->items; firing != firings->items + firings->count; firing++) {
        step_add(&step, plane_of_cell[firing->cell], firing->fires & digit, firing->hits & digit,
                 firing->across & digit);
        *alike &= digits_alike(firing->fires, digit) & digits_alike(firing->hits, digit) &
                  digits_alike(firing->across, digit);
    }
    return step;
}

static void write_results(Search *search, const Firings *firings, Fork *fork) {
    for (const Firing *firing = firings->items; firing != firings->items + firings->count; firing++)
        if (firing->fires & fork->digits) {
            search->values[fork->free_code] = firing->results;
            fork->field.blocks[firing->cell] = (uint8_t)fork->free_code++;
        }
}

VECTORISED static void follow(Search *search, const Fork *fork) {
    Firings firings;
    try_suspects(search, fork, &firings);
    if (fork->step > 1)
        keep_record(search->record, &firings, fork->step);
    for (uint32_t left = firings.digits; left;) {
        Fork next;
        next.digits = left;
        next.field.outline = fork->field.outline;
        Aftermath aftermath = step_settle(&next.field.outline, step_of(&firings, left & -left, &next.digits));
        left ^= next.digits;
        if (!plane_any(aftermath.suspects))
            continue;
        next.suspects = aftermath.suspects;
        next.points = firings.points;
        next.free_code = fork->free_code;
        next.step = (uint16_t)(fork->step + 1);
        field_copy_blocks(&next.field, &fork->field);
        write_results(search, &firings, &next);
        step_let_fall(&next.field, aftermath.gone);
        follow(search, &next);
    }
}

static void pull_trigger(Search *search, const Field *field, Trigger trigger) {
    Plane cell = plane_of_cell[trigger.cell];
    Fork fork;
    fork.field.outline = digits_landed(field, cell);
    field_copy_blocks(&fork.field, field);
    fork.field.blocks[trigger.cell] = CODE_OF_THE_DIGIT;
    fork.suspects = step_suspects(field->numbers | cell, field->operators, cell);
    fork.points = (Points){};
    fork.digits = trigger.digits;
    fork.free_code = CODE_OF_THE_DIGIT + 1;
    fork.step = 1;
    follow(search, &fork);
}

VECTORISED void chains_find(const Field *fields, uint32_t wanted, Target target, Chains *chains) {
    Trigger triggers[MOST_TRIGGERS];
    uint32_t count = triggers_list(fields, wanted, target, triggers);
    memset(chains, 0, sizeof *chains);
    if (count == 0)
        return;

    Record records[FIELD_MOVES] = {};
    Search search;
    search.target = target;
    for (uint32_t block = 0; block < BLOCK_KINDS; block++)
        search.values[block] = (Values){} + (uint8_t)block;
    search.values[CODE_OF_THE_DIGIT] = (Values){0, 1, 2, 3, 4, 5, 6, 7, 8, 9};
    for (uint32_t i = 0; i < count; i++) {
        search.record = &records[triggers[i].field];
        pull_trigger(&search, &fields[triggers[i].field], triggers[i]);
    }

    for (uint32_t field = 0; field < FIELD_MOVES; field++) {
        chains->steps[field] = records[field].later_steps;
        for (uint32_t digit = 1; digit <= DIGITS; digit++) {
            chains->best[field] = most(chains->best[field], records[field].points[digit]);
            chains->total[field] += records[field].points[digit];
        }
    }
}
