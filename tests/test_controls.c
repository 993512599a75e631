/* What a person's gestures do in each game, judged by the picture that the person sees. */
#include <stdlib.h>
#include <string.h>

#include "games/base/memory.h"
#include "games/settings.h"
#include "harness/run/catalog.h"
#include "harness/view/bout.h"
#include "harness/view/scene.h"
#include "tests/support/test.h"

#define OPTIONS(...) ((const char *const[]){__VA_ARGS__, nullptr})

static struct {
    Arena arena;
    Cast cast;
    Entrant *agent;
    Bout bout;
    Scene *scene;
} table;

static int clear_table(void **) {
    bout_destroy(&table.bout);
    entrant_destroy(table.agent);
    scene_destroy(table.scene);
    memset(&table, 0, sizeof table);
    return 0;
}

/* `preset` is both the opponent and the deputy. */
static void sit_down(const char *name, const char *preset, const char *const *options, uint64_t seed) {
    Problem problem;
    clear_table(nullptr);
    const Game *game = catalog_game(name, &problem);
    Settings settings = settings_default(game);
    for (; *options; options += 2)
        assert_no_problem(settings_set(&settings, game, options[0], options[1], &problem), &problem);
    table.arena = arena_of(game, &settings);
    table.agent = entrant_read(game, preset, &problem);
    table.cast = (Cast){table.arena.shape.seats, {table.agent, table.agent}, .people = 1};
    table.scene = scene_create(&table.arena.shape);
    bout_start(&table.bout, &table.arena, &table.cast, table.agent->agent, seed);
}

static void wait_beats(int beats) {
    Problem problem;
    while (beats-- && !table.bout.playhead.over)
        assert_no_problem(bout_beat(&table.bout, &problem), &problem);
}

static const Canvas *look() {
    bout_draw(&table.bout, scene_clear(table.scene));
    return &table.scene->canvas;
}

static bool says(const char *text) {
    const Canvas *canvas = look();
    for (uint32_t i = 0; i < canvas->caption_count; i++)
        if (strstr(canvas->captions[i].text, text))
            return true;
    return false;
}

static void drag(Spot from, Spot to) {
    bout_handle(&table.bout, 0, (Gesture){GESTURE_DRAG, .from = from, .to = to});
}

static void press(char key, Spot at) {
    bout_handle(&table.bout, 0, (Gesture){GESTURE_KEY, .to = at, .key = key});
}

static void a_piece_falls_by_itself_and_faster_on_hard(void **) {
    int beats[2] = {};
    for (int hard = 0; hard < 2; hard++) {
        sit_down("puzzle", "easy", OPTIONS("mode", "solo", "difficulty", hard ? "hard" : "easy"), 1);
        for (; table.bout.playhead.tick == 0 && beats[hard] < 1000; beats[hard]++)
            wait_beats(1);
    }
    assert_in_range(beats[1], 30, beats[0] / 2);
    assert_in_range(beats[0], 100, 200);
}

/* Steering leaves one move. If that were not legal, the deputy would be left with none, or with all. */
static void whatever_is_pressed_the_piece_lands_where_it_was_shown(void **) {
    Random random = {1};
    for (uint64_t seed = 0; seed < 40; seed++) {
        sit_down("puzzle", "easy", OPTIONS("garbage_limit", "0"), seed);
        while (!table.bout.playhead.over) {
            for (uint32_t presses = random_below(&random, 12); presses > 0; presses--)
                bout_handle(
                    &table.bout, 0,
                    (Gesture){.kind = GESTURE_LEFT + random_below(&random, GESTURE_DROP - GESTURE_LEFT)});
            bout_handle(&table.bout, 0, (Gesture){.kind = GESTURE_DROP});
            CanvasCell shown[12][7];
            bool fires = says(" = ");
            for (int32_t row = 0; row < 12; row++)
                memcpy(shown[row], canvas_cell(&table.scene->canvas, 0, 3 + row), sizeof shown[row]);
            for (int64_t tick = table.bout.playhead.tick; table.bout.playhead.tick == tick;)
                wait_beats(1);
            const Canvas *canvas = look();
            for (int32_t cell = 0; !fires && cell < 12 * 7; cell++) {
                const CanvasCell *before = &shown[cell / 7][cell % 7],
                                 *after = canvas_cell(canvas, cell % 7, 3 + cell / 7);
                assert_int_equal(before->solid, after->solid);
                if (before->solid)
                    assert_string_equal(before->text, after->text);
            }
        }
    }
}

static int distance(Spot a, Spot b) {
    return abs(a.x - b.x) + abs(a.y - b.y);
}

static void a_dragged_unit_goes_and_the_others_hold(void **) {
    sit_down("tactics", "normal", OPTIONS("banners", "off"), 1);
    Spot rider = look()->sprites[5].spot, knight = look()->sprites[4].spot, goal = {2, 1};
    assert_true(distance(rider, goal) > 10);
    assert_string_equal(look()->sprites[64].text, ""); /* the enemy leader is out of sight */
    drag(rider, goal);
    wait_beats(130);
    assert_in_range(distance(look()->sprites[5].spot, goal), 0, 3);
    assert_in_range(distance(look()->sprites[4].spot, knight), 0, 3);
}

static void clicks_widen_the_selection_and_a_group_moves_together(void **) {
    sit_down("tactics", "normal", OPTIONS("banners", "off"), 1);
    Spot unit = look()->sprites[1].spot, goal = {3, 3};
    for (const char *const *count =
             (const char *const[]){"1 s", "8 s", "24 s", "64 s", "1 s", "8 s", nullptr};
         *count; count++) {
        drag(unit, unit);
        assert_true(says(*count));
    }
    assert_true(distance(unit, goal) > 7);
    drag(unit, goal);
    wait_beats(150);
    for (int id = 0; id < 8; id++)
        assert_in_range(distance(look()->sprites[id].spot, goal), 0, 5);
}

static Spot find_cell(const char *text, int tint) {
    const Canvas *canvas = look();
    for (int32_t i = 0; i < canvas->width * canvas->height; i++)
        if (strcmp(canvas->cells[i].text, text) == 0 && canvas->cells[i].tint == tint)
            return (Spot){i % canvas->width, i / canvas->width};
    return SPOT_ASIDE;
}

static int count_troops(char letter) {
    const Canvas *canvas = look();
    int count = 0;
    for (const Sprite *sprite = canvas->sprites; sprite != canvas->sprites + CANVAS_MAX_SPRITES; sprite++)
        count += sprite->text[0] == letter && sprite->ink == INK_SEAT;
    return count;
}

static void a_nation_builds_produces_and_marches_as_it_is_told(void **) {
    sit_down("nations", "easy", OPTIONS("partner", "merchant"), 1);
    Spot hall = find_cell("@0", INK_SEAT), plot = {hall.x + 2, hall.y};
    press('7', hall);
    press('8', hall);
    press('t', hall);
    assert_true(says("no room here"));
    press('t', plot);
    press('2', hall);
    wait_beats(900);
    assert_string_equal(canvas_cell(look(), plot.x, plot.y)->text, "tw");
    assert_int_equal(canvas_cell(look(), plot.x, plot.y)->ink, INK_SEAT);
    assert_true(count_troops('T') >= 3);
    assert_true(says("0 merchant: 1 cit"));

    press('c', hall);
    wait_beats(50);
    assert_true(says("merchant: ready in"));
    drag(hall, (Spot){hall.x + 10, hall.y});
    wait_beats(400);
    assert_true(says("0 merchant: 2 cities"));
}

int main() {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_piece_falls_by_itself_and_faster_on_hard),
        cmocka_unit_test(whatever_is_pressed_the_piece_lands_where_it_was_shown),
        cmocka_unit_test(a_dragged_unit_goes_and_the_others_hold),
        cmocka_unit_test(clicks_widen_the_selection_and_a_group_moves_together),
        cmocka_unit_test(a_nation_builds_produces_and_marches_as_it_is_told),
    };
    return cmocka_run_group_tests(tests, nullptr, clear_table);
}
