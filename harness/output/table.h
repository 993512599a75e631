/* Tables and lines of prose, for the terminal or for a page. They line up whatever text they hold. */
#ifndef KUMITE_TABLE_H
#define KUMITE_TABLE_H

#include <jansson.h>
#include <stddef.h>

#include "games/base/compiler.h"

typedef struct {
    char *text;
    size_t width;
} TableCell;

/* Start from all zeros, but for the title. */
typedef struct {
    const char *title; /* optional, and shown only on a page */
    TableCell *cells;
    size_t cell_count, column_count;
} Table;

/* Adds a column; all come before the first cell. A heading that starts with '>' sets it to the right. */
PRINTF_LIKE(2) void table_column(Table *table, const char *format, ...);

/* Adds several columns, from a list that ends with nullptr. */
[[gnu::sentinel]] void table_columns(Table *table, ...);

/* Adds the next cell, row by row. */
PRINTF_LIKE(2) void table_cell(Table *table, const char *format, ...);

/* Prints the table and an empty line, and releases it. */
void table_print(Table *table);

/* Prints a line of prose, which may hold a user's text. */
PRINTF_LIKE(1) void table_say(const char *format, ...);

/* Prints an empty line. */
void table_gap();

/* Calls `print`, and returns what it would have printed through this module, as a list: a string for each
   line of prose, and {title, columns, cells} for each table. The cells start with the headings, '>'
   and all. */
json_t *table_capture(void (*print)(const json_t *), const json_t *subject);

#endif
