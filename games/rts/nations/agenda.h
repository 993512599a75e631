/* What a nation may choose when the council asks it.

       topic    actor    sites                                 deeds
       build    a city   its plots, by number                  wait, or a building
       produce  -        the cells of idle factories           wait, or a troop
       war      -        foreign cities on the border          target
       march    a city   that city, then its neighbours        march
       raid     -        the wing's base, then other cities    wait, or raid
       partner  -        cities                                wait, or call

   Where a nation may wait, that is the first deed. It goes with one site only: the hall's plot, or else the
   first site. */
#ifndef KUMITE_NATIONS_AGENDA_H
#define KUMITE_NATIONS_AGENDA_H

#include "games/rts/nations/war.h"

enum { AGENDA_MAX_DEEDS = 1 + PLOT_KINDS - PLOT_HOUSE };

/* The Game's `list`. */
void agenda_list(const void *state, Decision decision, Candidates *candidates);

#endif
