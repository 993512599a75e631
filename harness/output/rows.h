/* Streams a run's rows of one SQL view, in memory that does not grow with their number. */
#ifndef KUMITE_ROWS_H
#define KUMITE_ROWS_H

#include <stdio.h>

#include "db/database.h"

typedef struct {
    Database *database;
    int64_t run;
    const char *view; /* one of rows_views */
    bool as_json;     /* {"run": 1, "view": "results", "rows": [{...}, ...]}; otherwise CSV with a heading */
} Rows;

/* The first is the default. It ends with nullptr. */
extern const char *const rows_views[];

bool rows_write(const Rows *rows, FILE *stream, Problem *problem);

#endif
