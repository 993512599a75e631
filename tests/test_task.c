#include <string.h>

#include "games/store.h"
#include "games/task.h"
#include "tests/support/test.h"

/* A game whose tasks write down what they do: a letter or a digit each, and '|' at the end of a tick. */
typedef struct {
    Schedule schedule;
    int64_t last_tick;
    int starts;
    char log[128];
} Diary;

static void note(Diary *diary, char mark) {
    diary->log[strlen(diary->log)] = mark;
}

static TaskResult close_tick(void *state, Slice *, Decision *) {
    Diary *diary = state;
    note(diary, '|');
    return diary->schedule.tick == diary->last_tick ? TASK_ENDS_GAME : TASK_DONE;
}

static TaskResult count(void *state, Slice *slice, Decision *) {
    for (uint32_t id; slice_take(slice, &id);)
        note(state, (char)('0' + id));
    return TASK_DONE;
}

static TaskResult ask(void *state, Slice *slice, Decision *next) {
    uint32_t id = 0;
    if (!slice_take(slice, &id))
        return TASK_DONE;
    note(state, (char)('a' + id));
    *next = (Decision){.actor = (int32_t)id};
    return TASK_ASKS;
}

static void count_start(void *state) {
    ((Diary *)state)->starts++;
}

static void draw_count(const void *, Canvas *canvas) {
    canvas_put(canvas, 0, 0, "c", INK_PLAIN);
}

static void draw_ask(const void *, Canvas *canvas) {
    canvas_put(canvas, 0, 0, "a", INK_PLAIN);
}

static const Task table[] = {
    {.name = "close", .priority = 9, .update = close_tick},
    {.name = "ask", .priority = 2, .draw_priority = 1, .update = ask, .draw = draw_ask},
    {.name = "count",
     .priority = 1,
     .draw_priority = 2,
     .start = count_start,
     .update = count,
     .draw = draw_count},
};
static const Tasks tasks = {table, COUNT_OF(table)};

static Diary diary_with(const char *name, Timing timing, int ticks) {
    Diary diary = {.last_tick = ticks - 1};
    schedule_init(&diary.schedule, tasks);
    schedule_add(&diary.schedule, tasks, "close", (Timing){}, &diary);
    schedule_add(&diary.schedule, tasks, name, timing, &diary);
    return diary;
}

static const char *finish(Diary *diary) {
    for (Decision next; schedule_advance(&diary->schedule, tasks, diary, &next);)
        ;
    return diary->log;
}

static void periods_and_slices_say_who_runs_when(void **) {
    const struct {
        Timing timing;
        const char *log;
    } cases[] = {
        {{}, "0|0|0|0|0|0|"},
        {{.period = 3, .objects = 2}, "01|||01|||"},
        {{.period = 3, .delay = 2}, "||0|||0|"},
        {{.period = 4, .objects = 5, .slice = 2}, "01|23|4||01|23|"},
        {{.period = 2, .objects = 3, .slice = 1}, "0|1|2|0|1|2|"},
        {timing_spread(3, 5), "01|23|4|01|23|4|"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Diary diary = diary_with("count", cases[i].timing, 6);
        assert_string_equal(finish(&diary), cases[i].log);
        assert_int_equal(diary.schedule.tick, 6);
        assert_string_equal(finish(&diary), cases[i].log);
    }
}

static void a_copy_resumes_in_the_middle_of_a_slice(void **) {
    Diary diary = diary_with("ask", (Timing){.objects = 3}, 2);
    schedule_add(&diary.schedule, tasks, "count", (Timing){}, &diary);
    Decision next;
    for (int actor = 0; actor < 2; actor++) {
        assert_true(schedule_advance(&diary.schedule, tasks, &diary, &next));
        assert_int_equal(next.actor, actor);
    }
    Diary copy = diary;
    assert_string_equal(finish(&copy), "0abc|0abc|");
    assert_string_equal(diary.log, "0ab");
}

static void tasks_come_and_go_by_name(void **) {
    Diary diary = diary_with("ask", (Timing){.objects = 3}, 2);
    Decision next;
    assert_true(schedule_advance(&diary.schedule, tasks, &diary, &next));
    assert_true(schedule_has(&diary.schedule, tasks, "ask"));
    schedule_remove(&diary.schedule, tasks, "ask");
    assert_false(schedule_has(&diary.schedule, tasks, "ask"));
    assert_int_equal(diary.starts, 0);
    schedule_add(&diary.schedule, tasks, "count", (Timing){}, &diary);
    assert_int_equal(diary.starts, 1);
    assert_string_equal(finish(&diary), "a|0|");
}

static void drawing_has_its_own_order(void **) {
    Diary diary = diary_with("ask", (Timing){}, 1);
    CanvasCell cell = {};
    Canvas canvas = {.width = 1, .height = 1, .cells = &cell};
    schedule_draw(&diary.schedule, tasks, &diary, &canvas);
    assert_string_equal(cell.text, "a");
    schedule_add(&diary.schedule, tasks, "count", (Timing){}, &diary);
    schedule_draw(&diary.schedule, tasks, &diary, &canvas);
    assert_string_equal(cell.text, "c");
}

static void objects_are_created_once_and_then_shared(void **) {
    enum { HEALTH, PLACE };
    const Kind kinds[] = {[HEALTH] = {sizeof(int32_t), 20}, [PLACE] = {sizeof(int64_t), 3}};
    struct {
        Store store;
        alignas(64) char bytes[320];
    } world = {}, copy;
    assert_int_equal(store_size(kinds, 2), sizeof world.bytes);
    store_init(&world.store, kinds, 2, world.bytes);

    bool created = false;
    int32_t *health = store_request(&world.store, HEALTH, 19, &created);
    assert_true(created);
    *health = 7;
    assert_ptr_equal(store_request(&world.store, HEALTH, 19, &created), health);
    assert_false(created);
    assert_false(store_has(&world.store, HEALTH, 2));
    *(int64_t *)store_request(&world.store, PLACE, 2, nullptr) = -1;
    assert_false(store_has(&world.store, HEALTH, 2));

    copy = world;
    store_release(&world.store, HEALTH, 19);
    assert_false(store_has(&world.store, HEALTH, 19));
    assert_int_equal(*health, 0);
    assert_int_equal(((int32_t *)store_all(&copy.store, HEALTH))[19], 7);
}

int main() {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(periods_and_slices_say_who_runs_when),
        cmocka_unit_test(a_copy_resumes_in_the_middle_of_a_slice),
        cmocka_unit_test(tasks_come_and_go_by_name),
        cmocka_unit_test(drawing_has_its_own_order),
        cmocka_unit_test(objects_are_created_once_and_then_shared),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
