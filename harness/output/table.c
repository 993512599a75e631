#include "harness/output/table.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <wchar.h>

#include "games/base/bounds.h"
#include "games/base/memory.h"

static json_t *captured; /* stands in for standard output during table_capture() */

/* Control characters would break the line, or give the terminal orders. They become question marks. */
static TableCell printable(const char *format, va_list arguments) {
    TableCell cell = {.text = memory_vprintf(format, arguments)};
    mbstate_t state = {};
    for (char *at = cell.text; *at;) {
        wchar_t character = 0;
        size_t length = mbrtowc(&character, at, MB_CUR_MAX, &state);
        int width = length <= MB_CUR_MAX ? wcwidth(character) : -1;
        if (width < 0) {
            state = (mbstate_t){};
            *at = '?';
        }
        at += width < 0 ? 1 : length;
        cell.width += width < 0 ? 1 : (size_t)width;
    }
    return cell;
}

static void add_cell(Table *table, const char *format, va_list arguments) {
    table->cells = memory_resize(table->cells, table->cell_count + 1, sizeof *table->cells);
    table->cells[table->cell_count++] = printable(format, arguments);
}

void table_column(Table *table, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    add_cell(table, format, arguments);
    va_end(arguments);
    table->column_count++;
}

void table_columns(Table *table, ...) {
    va_list headings;
    va_start(headings, table);
    for (const char *heading = nullptr; (heading = va_arg(headings, const char *));)
        table_column(table, "%s", heading);
    va_end(headings);
}

void table_cell(Table *table, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    add_cell(table, format, arguments);
    va_end(arguments);
}

static void line_up(Table *table) {
    size_t columns = table->column_count, *widths = memory_zeroed(columns, sizeof *widths);
    bool *to_right = memory_zeroed(columns, sizeof *to_right);
    for (size_t i = 0, column = 0; i < table->cell_count;
         i++, column = column + 1 < columns ? column + 1 : 0) {
        TableCell *cell = &table->cells[i];
        if (i < columns && (to_right[i] = cell->text[0] == '>')) {
            memmove(cell->text, cell->text + 1, strlen(cell->text));
            cell->width--;
        }
        widths[column] = most(widths[column], cell->width);
    }
    /* Spaces are owed until there is text after them, so that no line ends in any. */
    for (size_t i = 0, column = 0, owed = 0; i < table->cell_count; i++) {
        TableCell *cell = &table->cells[i];
        size_t padding = widths[column] - cell->width;
        owed += to_right[column] ? padding : 0;
        if (cell->text[0]) {
            printf("%*s%s", (int)owed, "", cell->text);
            owed = 0;
        }
        owed += 2 + (to_right[column] ? 0 : padding);
        if (++column == columns) {
            putchar('\n');
            column = owed = 0;
        }
    }
    putchar('\n');
    free(widths);
    free(to_right);
}

static json_t *describe(const Table *table) {
    json_t *cells = json_array();
    for (size_t i = 0; i < table->cell_count; i++)
        json_array_append_new(cells, json_string(table->cells[i].text));
    return json_pack("{ss?sIso}", "title", table->title, "columns", (json_int_t)table->column_count, "cells",
                     cells);
}

void table_print(Table *table) {
    if (captured)
        json_array_append_new(captured, describe(table));
    else
        line_up(table);
    for (size_t i = 0; i < table->cell_count; i++)
        free(table->cells[i].text);
    free(table->cells);
    *table = (Table){};
}

void table_say(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    char *line = printable(format, arguments).text;
    va_end(arguments);
    if (captured)
        json_array_append_new(captured, json_string(line));
    else
        puts(line);
    free(line);
}

void table_gap() {
    if (!captured)
        putchar('\n');
}

json_t *table_capture(void (*print)(const json_t *), const json_t *subject) {
    json_t *blocks = captured = json_array();
    print(subject);
    captured = nullptr;
    return blocks;
}
