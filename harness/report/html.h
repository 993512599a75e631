/* Writes text, tables and plots into a web page. */
#ifndef KUMITE_HTML_H
#define KUMITE_HTML_H

#include <jansson.h>
#include <stdio.h>

/* Any text, so that it stays text in an element or in a quoted attribute. */
void html_text(FILE *page, const char *text);

/* The text between an element's tags, which have no attributes. */
void html_element(FILE *page, const char *tag, const char *text);

/* What `print` would put on the terminal through table.h, as paragraphs and tables. They go in a <div> of
   that class, which is left out if there is nothing. */
void html_printed(FILE *page, const char *class, void (*print)(const json_t *), const json_t *subject);

/* An SVG file of gnuplot's. They all use the same ids, so each needs a prefix of its own for them. */
void html_svg(FILE *page, const char *svg, const char *prefix);

#endif
