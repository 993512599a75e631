/* The format of a database file: telling which one it has, and bringing it up to date. */
#ifndef KUMITE_FORMAT_H
#define KUMITE_FORMAT_H

#include "db/database.h"

enum {
    FORMAT_MAX_VERSION = 64,
    FORMAT_OLDEST_READABLE = 1, /* has all that queries.h asks for, and so can be read without an upgrade */
};

typedef struct {
    int version;
    const char *steps[FORMAT_MAX_VERSION]; /* SQL: step N takes a file from version N to N + 1 */
    const char *views;                     /* SQL that creates whichever views are missing */
} Format;

/* This program's: db/schema.sql, and then db/migrations/2.sql, 3.sql and so on. A new file goes through the
   same steps as an old one. A migration drops the views that it changes, and db/views.sql makes them anew. */
Format format_current();

/* The file's version, which is 0 if it is empty. Refuses a file of another program, or of a later format. */
bool format_read_version(Database *database, const Format *format, int *version, Problem *problem);

/* Takes every step that is missing, or none of them. Refuses while another process has claimed a run. */
bool format_upgrade(Database *database, const Format *format, Problem *problem);

#endif
