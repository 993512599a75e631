#include <locale.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "games/base/memory.h"
#include "harness/chart/glyphs.h"
#include "harness/chart/gnuplot.h"
#include "harness/chart/scale.h"
#include "tests/support/scratch_folder.h"
#include "tests/support/test.h"

#define SCORE {.label = "score", .percent = true, .has_reference = true, .reference = 0.5}

static const ChartRow ROWS[] = {
    {"ahead", 0.75, 0.65, 0.85}, {"強い", 0.25, 0.15, 0.35}, {"unknown", NAN, NAN, NAN}};
static const ChartPoint POINTS[] = {
    {0, 0.5, 0.4, 0.6}, {10, 0.6, 0.5, 0.7}, {20, NAN, 0, 0}, {30, 0.8, 0.7, INFINITY}};
static const ChartCurve CURVES[] = {{"first", POINTS, 4, true}, {"second", POINTS, 2, false}};
static const char *const SIDES[] = {"low", "high"};
static const double CELLS[] = {0.111, 0.222, NAN, 0.999};

static const ChartPanel PANELS[] = {
    {.kind = CHART_BARS, .measure = SCORE, .rows = ROWS, .row_count = 3},
    {.kind = CHART_POINTS, .title = "Points", .rows = ROWS, .row_count = 3},
    {.kind = CHART_CURVES, .measure = SCORE, .x_label = "games", .curves = CURVES, .curve_count = 1},
    {.kind = CHART_MULTIPLES, .curves = CURVES, .curve_count = 2},
    {.kind = CHART_HEAT_MAP, .measure = SCORE, .grid = {SIDES, SIDES, 2, 2, CELLS}},
    {.kind = CHART_CURVES},
};

static char *render(Chart chart, ChartFormat format) {
    Problem problem;
    size_t size = 0;
    char *bytes = chart_render(&chart, format, &size, &problem);
    if (!bytes)
        fail_msg("%s", problem.message);
    return bytes;
}

static char *render_panel(const ChartPanel *panel, ChartFormat format) {
    return render((Chart){.panels = panel, .panel_count = 1}, format);
}

/* The offset of `mark` in the first line that has `part`. */
static ptrdiff_t offset_in_line(const char *text, const char *part, const char *mark) {
    assert_has(text, part);
    const char *line = strstr(text, part);
    while (line > text && line[-1] != '\n')
        line--;
    const char *found = strstr(line, mark);
    assert_true(found && found < strchr(line, '\n'));
    return found - line;
}

static void every_kind_is_drawn_in_every_format(void **) {
    static const char *const FILES[][2] = {
        {"a.SVG", "<?xml"}, {"a.png", "\x89PNG"}, {"a.pdf", "%PDF"}, {"a.txt", "  Title"}};
    Chart chart = {.title = "Title", .panels = PANELS, .panel_count = COUNT_OF(PANELS)};
    Problem problem;
    ChartFormat format = CHART_SVG;
    for (size_t i = 0; i < COUNT_OF(FILES); i++) {
        assert_true(chart_format_of(FILES[i][0], &format, &problem));
        char *bytes = render(chart, format);
        assert_memory_equal(bytes, FILES[i][1], strlen(FILES[i][1]));
        free(bytes);
    }
    char *svg = render(chart, CHART_SVG);
    static const char *const WORDS[] = {">75.0%<",  ">65.0% to 85.0%<", ">強い<",    ">n/a<",
                                        ">second<", ">22.2%<",          ">no data<", "</svg>"};
    for (size_t i = 0; i < COUNT_OF(WORDS); i++)
        assert_has(svg, WORDS[i]);
    free(svg);
    assert_false(chart_format_of("a.jpg", &format, &problem));
    assert_has(problem.message, "must end in .svg");
}

static void marks_stand_at_their_values(void **) {
    char *text = render_panel(&PANELS[0], CHART_TEXT);
    const ptrdiff_t extra_bytes = strlen("強い") - 4; /* it takes four columns */
    assert_true(labs(offset_in_line(text, "ahead", "o") - (offset_in_line(text, "100%", "75%") + 1)) <= 1);
    assert_int_equal(offset_in_line(text, "ahead", "|"), offset_in_line(text, "100%", "50%") + 1);
    assert_int_equal(offset_in_line(text, "強い", "|") - extra_bytes, offset_in_line(text, "ahead", "|"));
    free(text);

    text = render_panel(&PANELS[2], CHART_TEXT);
    assert_true(offset_in_line(text, "80%", "*") > 70);
    free(text);

    text = render_panel(&PANELS[4], CHART_TEXT);
    assert_true(offset_in_line(text, "low ", "11.1%") < offset_in_line(text, "low ", "22.2%"));
    assert_true(offset_in_line(text, "high ", "99.9%") == offset_in_line(text, "low ", "22.2%"));
    free(text);
}

static void text_stays_text(void **) {
    static const char *const TITLES[][2] = {
        {"`touch ran`", ">`touch ran`<"},
        {"'\"\nsystem 'touch ran'", ">'\" system 'touch ran'<"},
        {"|100%s -1 0.5 x_1^{2} @a \\n", ">|100%s -1 0.5 x_1^{2} @a \\n<"},
        {"<b>&amp;", ">&lt;b>&amp;amp;<"},
        {"&#x0;]]>", ">&amp;\u2060#x0;]]\u2060><"},
        {"caf\xE9 \xEF\xBF\xBF", ">caf? ?<"},
    };
    for (size_t i = 0; i < COUNT_OF(TITLES); i++) {
        char *svg = render((Chart){.title = TITLES[i][0], .panels = PANELS, .panel_count = 1}, CHART_SVG);
        assert_has(svg, TITLES[i][1]);
        free(svg);
    }
    assert_int_equal(access("ran", F_OK), -1);
}

static void a_character_that_no_font_has_is_replaced(void **) {
    Glyphs glyphs = {};
    assert_true(glyphs_have(&glyphs, 0xE9));
    assert_false(glyphs_have(&glyphs, 0x50000));
    glyphs_destroy(&glyphs);

    Problem problem;
    size_t size = 0, expected_size = 0;
    char *png = chart_render(&(Chart){.title = "a\U00050000", .panels = &PANELS[5], .panel_count = 1},
                             CHART_PNG, &size, &problem);
    char *expected = chart_render(&(Chart){.title = "a?", .panels = &PANELS[5], .panel_count = 1}, CHART_PNG,
                                  &expected_size, &problem);
    assert_true(png && size == expected_size);
    assert_memory_equal(png, expected, size);
    free(expected);
    free(png);
}

static void odd_numbers_still_make_a_plot(void **) {
    static const double ODD[] = {0, 1, -1e-300, 1e300, 1e15, NAN, INFINITY, -INFINITY};
    enum { KINDS = CHART_HEAT_MAP + 1 };
    for (size_t i = 0; i < COUNT_OF(ODD); i++) {
        ChartRow row = {.value = ODD[i], .low = -ODD[i], .high = ODD[i]};
        ChartPoint points[] = {{ODD[i], ODD[i], 0, 0}, {ODD[i], ODD[i], 0, 0}};
        ChartCurve curves[] = {{.points = points, .count = 2}, {}};
        ChartPanel panels[KINDS];
        for (int kind = 0; kind < KINDS; kind++)
            panels[kind] = (ChartPanel){.kind = (ChartKind)kind,
                                        .rows = &row,
                                        .row_count = 1,
                                        .curves = curves,
                                        .curve_count = 2,
                                        .grid = {SIDES, SIDES, 1, 1, &ODD[i]}};
        Chart chart = {.panels = panels, .panel_count = KINDS};
        free(render(chart, CHART_TEXT));
        char *svg = render(chart, CHART_SVG);
        assert_null(strstr(svg, "nan"));
        free(svg);
    }
}

static void long_curves_are_thinned_but_keep_a_spike(void **) {
    enum { LENGTH = 100000 };
    ChartPoint *points = memory_zeroed(LENGTH, sizeof *points);
    for (int i = 0; i < LENGTH; i++)
        points[i] = (ChartPoint){.x = i, .y = i == 54321 ? 800 : i % 7};
    ChartPanel panel = {
        .kind = CHART_CURVES, .curves = &(ChartCurve){.points = points, .count = LENGTH}, .curve_count = 1};
    char *svg = render_panel(&panel, CHART_SVG), *text = render_panel(&panel, CHART_TEXT);
    assert_true(strlen(svg) < LENGTH);
    assert_in_range(offset_in_line(text, "800", "*"), 43, 47);
    free(text);
    free(svg);
    free(points);
}

static void large_charts_pass_through_the_pipe(void **) {
    enum { WEIGHTS = 256, PAIRINGS = 700 };
    ChartCurve curves[WEIGHTS];
    for (int i = 0; i < WEIGHTS; i++)
        curves[i] = CURVES[i == WEIGHTS - 1];
    char *svg = render_panel(&(ChartPanel){.kind = CHART_MULTIPLES, .curves = curves, .curve_count = WEIGHTS},
                             CHART_SVG);
    assert_true(strlen(svg) > 1 << 18);
    assert_has(svg, ">second<");
    free(svg);

    static const ChartRow MANY[PAIRINGS];
    Problem problem;
    size_t size = 0;
    Chart tall = {.panels = &(ChartPanel){.rows = MANY, .row_count = PAIRINGS}, .panel_count = 1};
    assert_null(chart_render(&tall, CHART_PNG, &size, &problem));
    assert_has(problem.message, "use .svg");
}

static void shares_are_not_rounded_to_certainty(void **) {
    Scale share = {.high = 1, .percent = true}, elo = {.low = -400, .high = 400};
    assert_string_equal(scale_figure(share, 0.9999).text, ">99.9%");
    assert_string_equal(scale_figure(share, 1).text, "100.0%");
    assert_string_equal(scale_figure(share, 0.0001).text, "<0.1%");
    assert_string_equal(scale_figure(elo, -0.2).text, "0");
    assert_string_equal(scale_figure(elo, -INFINITY).text, "-∞");
}

/* Renders a chart while a variable of the environment names the current folder. */
static char *render_with(const char *variable, Problem *problem) {
    const char *value = getenv(variable);
    char *old = memory_printf("%s", value ? value : "");
    setenv(variable, ".", true);
    size_t size = 0;
    char *svg = chart_render(&(Chart){.panels = PANELS, .panel_count = 1}, CHART_SVG, &size, problem);
    setenv(variable, old, true);
    free(old);
    return svg;
}

static void failures_say_why(void **) {
    Problem problem;
    assert_null(render_with("PATH", &problem));
    assert_int_equal(problem.kind, PROBLEM_FAILED);
    assert_has(problem.message, "apt install gnuplot-nox");

    size_t size = 0;
    assert_null(gnuplot_run("set terminal dumb; plot x\nplot missing(x)\n", &size, &problem));
    assert_has(problem.message, "undefined function: missing");
}

static void the_users_settings_are_ignored(void **) {
    Problem problem;
    scratch_write(".gnuplot", "set title 'mine'\n");
    char *svg = render_with("HOME", &problem);
    assert_no_problem(svg, &problem);
    assert_null(strstr(svg, "mine"));
    free(svg);
}

int main() {
    setlocale(LC_CTYPE, "C.UTF-8");
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_kind_is_drawn_in_every_format),
        cmocka_unit_test(marks_stand_at_their_values),
        SCRATCH_TEST(text_stays_text),
        cmocka_unit_test(a_character_that_no_font_has_is_replaced),
        cmocka_unit_test(odd_numbers_still_make_a_plot),
        cmocka_unit_test(long_curves_are_thinned_but_keep_a_spike),
        cmocka_unit_test(large_charts_pass_through_the_pipe),
        cmocka_unit_test(shares_are_not_rounded_to_certainty),
        SCRATCH_TEST(failures_say_why),
        SCRATCH_TEST(the_users_settings_are_ignored),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
