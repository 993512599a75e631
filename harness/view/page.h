/* A replay as one HTML page that needs nothing else. replay.html is the player; this adds the match. */
#ifndef KUMITE_PAGE_H
#define KUMITE_PAGE_H

#include "harness/view/reel.h"

/* A match with more decisions than this has its moves in the page, but not their reasons. */
enum { PAGE_MOST_REASONS = 40000 };

bool page_write(Reel *reel, const char *path, Problem *problem);

#endif
