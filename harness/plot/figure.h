/* A chart under construction, with all the memory that it points to. */
#ifndef KUMITE_FIGURE_H
#define KUMITE_FIGURE_H

#include <jansson.h>

#include "games/base/memory.h"
#include "harness/chart/chart.h"
#include "harness/output/json.h"

enum { FIGURE_MAX_PANELS = 4 };

typedef struct {
    ChartPanel panels[FIGURE_MAX_PANELS];
    size_t panel_count;
    void **blocks;
    size_t block_count;
} Figure;

#define FIGURE_SCORE \
    ((ChartMeasure){.label = "score", .percent = true, .has_reference = true, .reference = 0.5})

/* Takes over an allocation, and returns it. */
static inline void *figure_keep(Figure *figure, void *block) {
    figure->blocks = memory_resize(figure->blocks, figure->block_count + 1, sizeof(void *));
    return figure->blocks[figure->block_count++] = block;
}

/* From an object's KEY, KEY_lo and KEY_hi. */
static inline ChartRow figure_row(const char *label, const json_t *object, const char *key) {
    return (ChartRow){label, json_figure_at(object, key), json_figure_end(object, key, "_lo"),
                      json_figure_end(object, key, "_hi")};
}

/* The panels of one kind of run, from its summary. */
void figure_add_sweep(Figure *figure, const json_t *summary);
void figure_add_calibration(Figure *figure, const json_t *summary);

#endif
