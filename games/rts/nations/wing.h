/* A nation's bombers are one wing. It flies in formation to a city, lays a carpet of bombs across it, and
   comes back to an airfield to rearm. */
#ifndef KUMITE_NATIONS_WING_H
#define KUMITE_NATIONS_WING_H

#include "games/rts/nations/war.h"

/* The place for a new bomber on this cell. The first one founds the wing there. */
uint8_t wing_free_place(War *war, int nation, Cell cell);

/* The cell of a place in the formation. */
Cell wing_cell(const War *war, const Wing *wing, int place);

bool wing_is_ready(const War *war, int nation);
void wing_launch(War *war, int nation, int city);

/* A task over the nations, which moves the point that each wing follows. */
TaskResult wing_update(void *state, Slice *slice, Decision *next);

/* A step of one cell towards an offset, diagonals included. */
static inline Cell flight_step(Cell offset) {
    return cell_at((offset.x > 0) - (offset.x < 0), (offset.y > 0) - (offset.y < 0));
}

#endif
