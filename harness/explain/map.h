/* Lays values over the cells of a game's picture. */
#ifndef KUMITE_EXPLANATION_MAP_H
#define KUMITE_EXPLANATION_MAP_H

#include "harness/explain/explanation.h"

typedef struct {
    Spot spot;
    float value;
    bool kept;
} MapMark;

/* Of several marks on one cell, the first counts. nullptr if none is on the canvas. */
json_t *explanation_map(const Match *match, const char *name, const MapMark *marks, size_t count);

#endif
