/* What a nation's answer to the council does, and what it is called. */
#ifndef KUMITE_NATIONS_ORDER_H
#define KUMITE_NATIONS_ORDER_H

#include "games/rts/nations/war.h"

/* By Order, and ended by NULL. */
extern const char *const order_names[];

/* Where a site is on the map. For a city, that is its hall. */
Cell order_site_cell(const War *war, Decision decision, uint32_t site);

/* The Game's `play` and `name_move`. */
void order_play(void *state, Decision decision, Move move);
void order_name_move(const void *state, Decision decision, Move move, char name[GAME_MOVE_NAME_SIZE]);

#endif
