/* What troops do by themselves: they shoot at what is in range, close with what they see, and otherwise make
   for their post. Each has an alarm, and costs nothing until it rings. */
#ifndef KUMITE_NATIONS_CONDUCT_H
#define KUMITE_NATIONS_CONDUCT_H

#include "games/rts/nations/war.h"

/* A task over the nations, for every tick. */
TaskResult conduct_update(void *state, Slice *slice, Decision *next);

#endif
