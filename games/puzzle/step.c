#include "games/puzzle/step.h"

#include "games/base/bounds.h"

enum { HIT_POINTS = 30 };

uint8_t step_results[OPERATORS][BLOCK_KINDS][PLANE_BITS], step_points[TARGETS][PLANE_BITS];
Column step_upper_falls[1 << HALF_COLUMN], step_lower_falls[1 << HALF_COLUMN];

static Column falls_of(uint32_t gone) {
    Column sources = {};
    for (uint32_t row = 0, source = 0; row < LANE_BITS; row++, source++) {
        while (gone >> source & 1)
            source++;
        sources[row] = (uint8_t)least(source, LANE_BITS - 1U);
    }
    return sources;
}

[[gnu::constructor]] static void fill_tables() {
    for (uint32_t gone = 0; gone < 1 << HALF_COLUMN; gone++) {
        step_upper_falls[gone] = falls_of(gone << HALF_COLUMN);
        step_lower_falls[gone] = falls_of(gone);
    }
    for (uint32_t first = 1; first <= BLOCK_LARGEST_NUMBER; first++) {
        for (uint32_t operation = 0; operation < OPERATORS; operation++)
            for (uint32_t second = 1; second <= BLOCK_LARGEST_NUMBER; second++)
                step_results[operation][first][second] =
                    (uint8_t)block_result(first, BLOCK_ADD + operation, second);
        for (Target target = 0; target < TARGETS; target++)
            step_points[target][first] = (uint8_t)(target_is_met(target, first) ? HIT_POINTS + first : 0);
    }
}
