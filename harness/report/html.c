#include "harness/report/html.h"

#include <string.h>

#include "games/base/compiler.h"
#include "harness/output/json.h"
#include "harness/output/table.h"

void html_text(FILE *page, const char *text) {
    for (; *text; text++)
        if (strchr("&<>\"'\r", *text))
            fprintf(page, "&#%d;", *text);
        else
            fputc(*text, page);
}

void html_element(FILE *page, const char *tag, const char *text) {
    fprintf(page, "<%s>", tag);
    html_text(page, text);
    fprintf(page, "</%s>\n", tag);
}

static void write_table(FILE *page, const json_t *table) {
    const json_t *cells = json_object_get(table, "cells");
    size_t columns = (size_t)json_whole_at(table, "columns");
    if (*json_text_at(table, "title"))
        html_element(page, "h3", json_text_at(table, "title"));
    fputs("<div class=\"wide\"><table>", page);
    for (size_t i = 0; i < json_array_size(cells); i++) {
        const char *heading = json_string_value(json_array_get(cells, i % columns));
        bool is_heading = i < columns, is_figure = heading[0] == '>';
        fprintf(page, "%s<%s%s>", i % columns ? "" : "\n<tr>", is_heading ? "th" : "td",
                is_figure                              ? " class=\"figure\""
                : strcmp(heading, "95% interval") == 0 ? " class=\"interval\""
                                                       : "");
        html_text(page, is_heading ? heading + is_figure : json_string_value(json_array_get(cells, i)));
    }
    fputs("\n</table></div>\n", page);
}

void html_printed(FILE *page, const char *class, void (*print)(const json_t *), const json_t *subject) {
    json_t *blocks = table_capture(print, subject);
    if (json_array_size(blocks)) {
        fprintf(page, "<div class=\"%s\">\n", class);
        for (size_t i = 0; i < json_array_size(blocks); i++) {
            const json_t *block = json_array_get(blocks, i);
            if (json_is_string(block))
                html_element(page, "p", json_string_value(block));
            else
                write_table(page, block);
        }
        fputs("</div>\n", page);
    }
    json_decref(blocks);
}

static bool starts_with(const char *text, const char *start) {
    return strncmp(text, start, strlen(start)) == 0;
}

/* gnuplot refers only to ids in single quotes. Those in double quotes name its groups, and may repeat. */
static const char *write_tag(FILE *page, const char *at, const char *prefix) {
    static const char *const BEFORE_ID[] = {" id='", "href='#", "url(#"};
    while (*at && *at != '>') {
        if (starts_with(at, " id=\"")) {
            at += strlen(" id=\"");
            at += strcspn(at, "\"");
            at += *at == '"';
            continue;
        }
        size_t kind = 0;
        while (kind < COUNT_OF(BEFORE_ID) && !starts_with(at, BEFORE_ID[kind]))
            kind++;
        if (kind < COUNT_OF(BEFORE_ID)) {
            fprintf(page, "%s%s", BEFORE_ID[kind], prefix);
            at += strlen(BEFORE_ID[kind]);
        } else {
            fputc(*at++, page);
        }
    }
    return at;
}

/* gnuplot escapes '<' in text, so every '<' opens a tag. Titles go, since a browser would show its internal
   names as tooltips. */
void html_svg(FILE *page, const char *svg, const char *prefix) {
    for (const char *at = strstr(svg, "<svg"); at && *at;) {
        const char *title_end = starts_with(at, "<title>") ? strstr(at, "</title>") : nullptr;
        if (title_end)
            at = title_end + strlen("</title>");
        else if (*at == '<')
            at = write_tag(page, at, prefix);
        else
            fputc(*at++, page);
    }
}
