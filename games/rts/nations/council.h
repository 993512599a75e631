/* The questions that a nation is asked, their choices, and what an answer does.

       topic    actor    sites                                 deeds
       build    a city   its plots, by number                  wait, or a building
       produce  -        the cells of idle factories           wait, or a troop
       war      -        foreign cities on the border          target
       march    a city   that city, then its neighbours        march
       raid     -        the wing's base, then other cities    wait, or raid
       partner  -        cities                                wait, or call

   ORDER_WAIT is always the first deed, and goes with one site only: the hall's plot, or else the first site.
 */
#ifndef KUMITE_NATIONS_COUNCIL_H
#define KUMITE_NATIONS_COUNCIL_H

#include "games/rts/nations/war.h"

enum {
    COUNCIL_MAX_DEEDS = 1 + PLOT_KINDS - PLOT_HOUSE,
};

/* By Topic and by Order, and ended by NULL. */
extern const char *const topic_names[], *const order_names[];

/* Where a site is on the map. For a city, that is its hall. */
Cell council_site_cell(const War *war, Decision decision, uint32_t site);

/* Tasks over the nations, except for marches, which is over the forces. */
TaskResult council_ask_build(void *state, Slice *slice, Decision *next);
TaskResult council_ask_produce(void *state, Slice *slice, Decision *next);
TaskResult council_ask_war(void *state, Slice *slice, Decision *next);
TaskResult council_ask_march(void *state, Slice *slice, Decision *next);
TaskResult council_ask_raid(void *state, Slice *slice, Decision *next);
TaskResult council_ask_partner(void *state, Slice *slice, Decision *next);

/* The hooks of the Game. */
void council_list(const void *state, Decision decision, Candidates *candidates);
void council_play(void *state, Decision decision, Move move);
void council_name_move(const void *state, Decision decision, Move move, char name[GAME_MOVE_NAME_SIZE]);

#endif
