/* When a nation is asked to decide. agenda.h has its choices, and order.h what its answer does. */
#ifndef KUMITE_NATIONS_COUNCIL_H
#define KUMITE_NATIONS_COUNCIL_H

#include "games/rts/nations/war.h"

/* By Topic, and ended by NULL. */
extern const char *const topic_names[];

/* Tasks over the nations, except for marches, which is over the forces. */
TaskResult council_ask_build(void *state, Slice *slice, Decision *next);
TaskResult council_ask_produce(void *state, Slice *slice, Decision *next);
TaskResult council_ask_war(void *state, Slice *slice, Decision *next);
TaskResult council_ask_march(void *state, Slice *slice, Decision *next);
TaskResult council_ask_raid(void *state, Slice *slice, Decision *next);
TaskResult council_ask_partner(void *state, Slice *slice, Decision *next);

#endif
