/* The replay viewer for the terminal. */
#ifndef KUMITE_WATCH_H
#define KUMITE_WATCH_H

#include "harness/view/reel.h"

/* Returns when the user leaves, with the terminal restored. `*moment` is the decision last explained. */
bool watch_reel(Reel *reel, size_t *moment, Problem *problem);

#endif
