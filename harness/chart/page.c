#include "harness/chart/page.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <wchar.h>

#include "games/base/memory.h"
#include "games/base/text.h"
#include "harness/chart/gnuplot.h"

static const struct {
    const char *name;
    double width; /* of a character, in columns */
} FONTS[] = {
    [FONT_PLAIN] = {",13", 1},
    [FONT_SMALL] = {",11", 0.87},
    [FONT_STRONG] = {" Bold,13", 1.1},
    [FONT_TITLE] = {" Bold,17", 1.4},
};

typedef struct {
    wchar_t code;
    int bytes, width;
} Character;

/* A byte that is not UTF-8 counts as a question mark. */
static Character character_at(const char *at) {
    wchar_t code = 0;
    size_t bytes = mbrtowc(&code, at, MB_CUR_MAX, &(mbstate_t){});
    if (bytes > MB_CUR_MAX)
        return (Character){.code = '?', .bytes = 1, .width = 1};
    return (Character){.code = code, .bytes = (int)bytes, .width = wcwidth(code) < 0 ? 1 : wcwidth(code)};
}

int page_text_width(const char *text) {
    int width = 0;
    for (const char *at = text; at && *at; at += character_at(at).bytes)
        width += character_at(at).width;
    return width;
}

/* gnuplot gives a wide character only one cell of plain text, lets "&#" and "]]>" into an SVG as markup, and
   reads "\U+" as the start of a character's number. */
static bool needs_filler(const Page *page, const char *at) {
    if (page_is_text(page))
        return character_at(at).width == 2;
    return strncmp(at, "&#", 2) == 0 || strncmp(at, "]>", 2) == 0 || strncmp(at, "\\U+", 3) == 0;
}

static bool can_show(Page *page, uint32_t character) {
    if (page->format == CHART_PNG || page->format == CHART_PDF)
        return glyphs_have(&page->glyphs, character);
    bool control = character >= 0x80 && character < 0xA0,
         not_xml = character == 0xFFFE || character == 0xFFFF;
    return !control && !not_xml;
}

/* The text as it is to be drawn in `room` columns. */
static char *fitted(Page *page, const char *text, int room) {
    bool cut = page_text_width(text) > room;
    char *shown = memory_printf("%s", "");
    for (const char *at = text; *at && (room -= character_at(at).width) >= cut;
         at += character_at(at).bytes) {
        Character character = character_at(at);
        bool showable = can_show(page, (uint32_t)character.code);
        text_append(&shown, "%.*s", showable ? character.bytes : 1, showable ? at : "?");
        if (needs_filler(page, at))
            text_append(&shown, PAGE_FILLER);
    }
    text_append(&shown, "%s", cut ? "…" : "");
    return shown;
}

void page_label(Page *page, Label label, const char *text) {
    static const char *const ALIGNMENTS[] = {"left", "center", "right"};
    if (!text)
        return;
    double room = label.room > 0 ? label.room : page->columns - 2 * PAGE_MARGIN;
    char *shown = fitted(page, text, (int)(page_is_text(page) ? room : room / FONTS[label.font].width));
    fputs("set label ", page->script);
    gnuplot_quote(page->script, shown);
    fprintf(page->script, " at screen X(%g),Y(%g) %s front noenhanced font FAMILY.'%s' textcolor rgb %d\n",
            label.column, label.line, ALIGNMENTS[label.align], FONTS[label.font].name,
            label.muted ? COLOUR_MUTED : COLOUR_INK);
    free(shown);
}

void page_heading(Page *page, Font font, const char *text) {
    if (text)
        page_label(
            page,
            (Label){.column = PAGE_MARGIN, .line = page->line++, .font = font, .muted = font < FONT_STRONG},
            text);
}

void page_caption(Page *page, Box box, const char *text) {
    double middle = (box.left + box.right) / 2;
    Label label = {.column = middle,
                   .line = page->line,
                   .room = 2 * fmin(middle, page->columns - middle) - 2,
                   .align = ALIGN_CENTRE,
                   .muted = true};
    page_label(page, label, text);
    page->line += text != nullptr;
}

void page_frame(Page *page, Box box, Scale x, Scale y) {
    fprintf(page->script,
            "set lmargin at screen X(%g); set rmargin at screen X(%g)\n"
            "set tmargin at screen Y(%g); set bmargin at screen Y(%g)\n"
            "set xrange [%.17e:%.17e]; set yrange [%.17e:%.17e]\n",
            box.left, box.right, box.top, box.bottom, x.low, x.high, y.low, y.high);
}

/* The column or the line at which an axis has this value. */
static double place_of(Box box, char axis, Scale scale, double value) {
    double share = (value - scale.low) / (scale.high - scale.low);
    return axis == 'x' ? box.left + share * (box.right - box.left)
                       : box.bottom + share * (box.top - box.bottom);
}

static void line_across(Page *page, Box box, char axis, double place, const char *style) {
    if (axis == 'x')
        box.left = box.right = place;
    else
        box.top = box.bottom = place;
    fprintf(page->script, "set arrow from screen X(%g),Y(%g) to screen X(%g),Y(%g) nohead %s\n", box.left,
            box.top, box.right, box.bottom, style);
}

void page_ticks(Page *page, Box box, char axis, Scale scale, bool grid) {
    long last = lround(floor(scale.high / scale.step + 1e-9));
    /* Where the labels would touch, every other one is left out. */
    double gap = place_of(box, axis, scale, scale.step) - place_of(box, axis, scale, 0);
    bool crowded = axis == 'x' && page_is_text(page) &&
                   gap < page_text_width(scale_tick(scale, (double)last * scale.step).text) + 1;
    for (long tick = lround(ceil(scale.low / scale.step - 1e-9)); tick <= last; tick++) {
        double value = (double)tick * scale.step, place = place_of(box, axis, scale, value);
        Label beside = {.column = box.left - 1, .line = place, .align = ALIGN_RIGHT};
        Label below = {
            .column = place, .line = box.bottom + (page_is_text(page) ? 1 : 0.55), .align = ALIGN_CENTRE};
        Label label = axis == 'x' ? below : beside;
        label.font = FONT_SMALL;
        label.muted = true;
        if (!crowded || tick % 2 == 0)
            page_label(page, label, scale_tick(scale, value).text);
        if (grid && !page_is_text(page))
            line_across(page, box, axis, place, "back linestyle GRID");
    }
}

/* In plain text, gnuplot would round a line to other cells than it does the labels of the ticks. */
static void spell_line_across(Page *page, Box box, char axis, double place) {
    for (int i = (int)(axis == 'x' ? box.top + 1 : box.left); i <= (axis == 'x' ? box.bottom : box.right);
         i++)
        fprintf(page->script, "set label '%c' at screen X(%g),Y(%g) back\n", axis == 'x' ? '|' : '-',
                axis == 'x' ? place : i, axis == 'x' ? i : place);
}

void page_reference(Page *page, Box box, char axis, Scale scale, ChartMeasure measure) {
    double place = place_of(box, axis, scale, measure.reference);
    if (measure.has_reference && page_is_text(page))
        spell_line_across(page, box, axis, place);
    else if (measure.has_reference)
        line_across(page, box, axis, place, "front linestyle REFERENCE");
}

void page_plot(Page *page, const char *clauses) {
    fprintf(page->script, "plot NaN%s\nunset label; unset arrow; unset object; unset colorbox\n", clauses);
}
