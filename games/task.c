#include "games/task.h"

#include <assert.h>
#include <string.h>

/* How many tasks come before this one, in the order of updating or of drawing. */
static uint32_t place_of(Tasks tasks, uint32_t task, bool drawing) {
    int32_t own = drawing ? tasks.items[task].draw_priority : tasks.items[task].priority;
    uint32_t place = 0;
    for (uint32_t other = 0; other < tasks.count; other++) {
        int32_t priority = drawing ? tasks.items[other].draw_priority : tasks.items[other].priority;
        place += priority < own || (priority == own && other < task);
    }
    return place;
}

static uint32_t slot_named(const Schedule *schedule, Tasks tasks, const char *name) {
    uint32_t slot = 0;
    while (slot < schedule->count && strcmp(tasks.items[schedule->slots[slot].task].name, name) != 0)
        slot++;
    assert(slot < schedule->count && "the table has no task of this name");
    return slot;
}

void schedule_init(Schedule *schedule, Tasks tasks) {
    assert(tasks.count <= TASK_MAX);
    *schedule = (Schedule){.count = tasks.count};
    for (uint32_t task = 0; task < tasks.count; task++)
        schedule->slots[place_of(tasks, task, false)].task = task;
}

void schedule_add(Schedule *schedule, Tasks tasks, const char *name, Timing timing, void *state) {
    TaskSlot *slot = &schedule->slots[slot_named(schedule, tasks, name)];
    assert(!slot->active);
    slot->active = true;
    slot->period = timing.period ? timing.period : 1;
    slot->objects = timing.objects ? timing.objects : 1;
    slot->slice = timing.slice ? timing.slice : slot->objects;
    slot->wait = timing.delay;
    slot->visited = slot->objects;
    if (tasks.items[slot->task].start)
        tasks.items[slot->task].start(state);
}

void schedule_remove(Schedule *schedule, Tasks tasks, const char *name) {
    uint32_t slot = slot_named(schedule, tasks, name);
    assert(schedule->slots[slot].active);
    schedule->slots[slot].active = false;
    if (slot == schedule->cursor)
        schedule->waiting = false;
}

bool schedule_has(const Schedule *schedule, Tasks tasks, const char *name) {
    return schedule->slots[slot_named(schedule, tasks, name)].active;
}

/* Moves a task's clock on by a tick, and hands out its objects for that tick. False if there are none. */
static bool slot_tick(TaskSlot *slot, Slice *slice) {
    if (slot->wait == 0 && slot->visited == slot->objects) {
        slot->wait = slot->period;
        slot->visited = 0;
    }
    slot->wait -= slot->wait > 0;
    uint32_t left = slot->objects - slot->visited;
    if (left == 0)
        return false;
    slice->next = slot->visited;
    slice->end = slot->visited += left < slot->slice ? left : slot->slice;
    return true;
}

static inline TickResult run_tasks(Schedule *schedule, Tasks tasks, void *state, Decision *next,
                                   bool one_tick) {
    while (!schedule->over) {
        TaskSlot *slot = &schedule->slots[schedule->cursor];
        const Task *task = &tasks.items[slot->task];
        if (slot->active && task->update && (schedule->waiting || slot_tick(slot, &schedule->slice))) {
            TaskResult result = task->update(state, &schedule->slice, next);
            schedule->waiting = result == TASK_ASKS;
            if (schedule->waiting)
                return TICK_ASKS;
            schedule->over = result == TASK_ENDS_GAME;
        }
        if (++schedule->cursor == schedule->count || schedule->over) {
            schedule->cursor = 0;
            schedule->tick++;
            if (one_tick && !schedule->over)
                return TICK_ENDS;
        }
    }
    return TICK_ENDS_GAME;
}

bool schedule_advance(Schedule *schedule, Tasks tasks, void *state, Decision *next) {
    return run_tasks(schedule, tasks, state, next, false) == TICK_ASKS;
}

TickResult schedule_step(Schedule *schedule, Tasks tasks, void *state, Decision *next) {
    return run_tasks(schedule, tasks, state, next, true);
}

void schedule_draw(const Schedule *schedule, Tasks tasks, const void *state, Canvas *canvas) {
    const Task *layers[TASK_MAX] = {};
    for (uint32_t slot = 0; slot < schedule->count; slot++) {
        uint32_t task = schedule->slots[slot].task;
        if (schedule->slots[slot].active && tasks.items[task].draw)
            layers[place_of(tasks, task, true)] = &tasks.items[task];
    }
    for (uint32_t layer = 0; layer < TASK_MAX; layer++)
        if (layers[layer])
            layers[layer]->draw(state, canvas);
}
