#include "games/rts/window.h"

#include <assert.h>

void stencil_init_after_steps(Stencil *stencil, Range range, int steps) {
    assert(range.radius + steps <= STENCIL_MAX_RADIUS);
    *stencil = (Stencil){0};
    for (int down = -range.radius; down <= range.radius; down++)
        for (int stepped = -steps; stepped <= steps; stepped++) {
            int half = range_half_width(range, down) + steps - abs(stepped);
            assert(half >= 0);
            uint64_t row = ((UINT64_C(2) << 2 * half) - 1) << (32 - half);
            for (int strip = 0; strip < 4; strip++)
                stencil->strips[strip * 64 + 32 + down + stepped] |= (uint16_t)(row >> 16 * strip);
        }
}
