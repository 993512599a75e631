#include "games/rts/window.h"

#include <assert.h>

void stencil_init_after_steps(Stencil *stencil, Range range, int steps) {
    assert(range.radius + steps <= STENCIL_MAX_RADIUS);
    *stencil = (Stencil){};
    for (int down = -range.radius; down <= range.radius; down++)
        for (int stepped = -steps; stepped <= steps; stepped++) {
            int half = range_half_width(range, down) + steps - abs(stepped);
            assert(half >= 0);
            uint64_t row = ((UINT64_C(2) << 2 * half) - 1) << (STENCIL_MIDDLE - half);
            for (int strip = 0; strip < STENCIL_SIDE / WINDOW_SIDE; strip++)
                stencil->strips[strip * STENCIL_SIDE + STENCIL_MIDDLE + down + stepped] |=
                    (uint16_t)(row >> WINDOW_SIDE * strip);
        }
}
