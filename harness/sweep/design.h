/* A design is the points that a sweep visits. */
#ifndef KUMITE_DESIGN_H
#define KUMITE_DESIGN_H

#include "harness/sweep/factor.h"

enum { DESIGN_MAX_POINTS = 20000, DESIGN_MAX_VARIED = 64 };

typedef enum {
    DESIGN_GRID,     /* every combination of levels, the last factor changing fastest */
    DESIGN_SAMPLES,  /* distinct combinations, spread evenly over the grid */
    DESIGN_ABLATION, /* each factor in turn, with the others as they were */
} DesignKind;

typedef struct {
    DesignKind kind;
    Factor factors[AGENT_MAX_FEATURES];
    size_t factor_count, point_count;
    double *levels; /* for each point, the index of each factor's level; NaN leaves a factor as it was */
} Design;

/* How many points the whole grid has. */
double design_grid_size(const Design *design);

/* Lays out so many points, at most DESIGN_MAX_POINTS: all of a grid or an ablation, or fewer samples than
   the grid has points. */
void design_lay_out(Design *design, size_t point_count, uint64_t seed);

/* NaN if the point leaves the factor as it was. */
double design_value(const Design *design, size_t point, size_t factor);

/* Name to value, for the factors that the point sets. */
json_t *design_describe_point(const Design *design, size_t point);

void design_destroy(Design *design);

#endif
