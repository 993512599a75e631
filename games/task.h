/* The tick loop of every built-in game. It has nothing to do with threads.

   A game declares a constant table of tasks, and keeps a Schedule in its state. Each tick, the tasks that are
   due run in order of priority, each on a slice of its objects. An update may stop to ask for a decision. The
   cursor is in the Schedule, so the next call, on this state or on a copy, goes on from there. */
#ifndef KUMITE_TASK_H
#define KUMITE_TASK_H

#include "games/game.h"

enum { TASK_MAX = 16 };

/* The IDs that a task has yet to visit in this tick: from `next` up to, but not including, `end`. */
typedef struct {
    uint32_t next, end;
} Slice;

typedef enum {
    TASK_DONE, /* for this tick */
    TASK_ASKS, /* it wrote a Decision, and is called again after the move, with the slice as it left it */
    TASK_ENDS_GAME, /* nothing runs any more */
} TaskResult;

/* Every hook is optional. */
typedef struct {
    const char *name;
    int32_t priority;           /* the lower is updated first; equals keep the table's order */
    int32_t draw_priority;      /* the lower is drawn first, and so lies underneath */
    void (*start)(void *state); /* each time the task is added */
    TaskResult (*update)(void *state, Slice *slice, Decision *next);
    void (*draw)(const void *state, Canvas *canvas);
} Task;

typedef struct {
    const Task *items;
    uint32_t count; /* at most TASK_MAX */
} Tasks;

/* When a task runs. A round visits every object once, and a new round starts every `period` ticks. */
typedef struct {
    uint32_t period;  /* 0 means 1 */
    uint32_t objects; /* IDs run from 0; 0 means 1, for a task that has no objects to count */
    uint32_t slice;   /* objects a tick; 0 means all at once. Too small a slice makes the round longer */
    uint32_t delay;   /* ticks before the first round */
} Timing;

typedef struct {
    uint32_t task; /* its index in the table */
    uint32_t active;
    uint32_t period, objects, slice;
    uint32_t wait;    /* ticks until the next round may start */
    uint32_t visited; /* objects handed out in this round */
} TaskSlot;

typedef struct {
    int64_t tick;     /* how many ticks have been completed */
    uint32_t cursor;  /* the slot whose turn it is */
    uint32_t count;   /* of slots */
    uint32_t waiting; /* the task at the cursor has asked for a decision */
    uint32_t over;
    Slice slice;              /* of the task at the cursor */
    TaskSlot slots[TASK_MAX]; /* in order of priority */
} Schedule;

/* Starts at tick 0, with no task added. Every later call takes the same table. */
void schedule_init(Schedule *schedule, Tasks tasks);

/* Adds a task of the table that is not running, and calls its `start`. Updates may add and remove tasks too:
   the change holds from the task's next turn, which may be in this tick. */
void schedule_add(Schedule *schedule, Tasks tasks, const char *name, Timing timing, void *state);

/* A task that is removed while it waits for a decision is not called again. */
void schedule_remove(Schedule *schedule, Tasks tasks, const char *name);

bool schedule_has(const Schedule *schedule, Tasks tasks, const char *name);

/* Runs until a task asks for a decision (true) or ends the game (false). A game's `advance` is this call. */
bool schedule_advance(Schedule *schedule, Tasks tasks, void *state, Decision *next);

/* The same, but it also stops at the end of each tick. A game's Stage.step is this call. */
TickResult schedule_step(Schedule *schedule, Tasks tasks, void *state, Decision *next);

/* Draws the tasks that have been added. Nothing else touches drawing, so a headless match pays nothing. */
void schedule_draw(const Schedule *schedule, Tasks tasks, const void *state, Canvas *canvas);

/* The smallest slices that visit every object within the period. */
static inline Timing timing_spread(uint32_t period, uint32_t objects) {
    return (Timing){.period = period, .objects = objects, .slice = (objects + period - 1) / period};
}

/* An update's loop: for (uint32_t id; slice_take(slice, &id);) */
static inline bool slice_take(Slice *slice, uint32_t *id) {
    if (slice->next == slice->end)
        return false;
    *id = slice->next++;
    return true;
}

#endif
