/* The one protocol that every game speaks.

   A game runs until somebody must choose. It then lists sites (where), deeds (what, to whom), and which
   pairs of them are legal. The harness picks a pair, and the game plays it.

   State is `Shape.state_size` bytes of flat integers with no pointers, aligned to 64 bytes. The harness owns
   it and may copy it between any two calls. Hooks run on many threads at once, each on its own state, so they
   write nothing else. They allocate nothing, read no clock and call no libm function. */
#ifndef KUMITE_GAME_H
#define KUMITE_GAME_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "games/base/problem.h"
#include "games/canvas.h"

enum {
    GAME_ABI_VERSION = 1,
    GAME_MAX_SEATS = 8,
    GAME_MAX_OPTIONS = 24,
    GAME_MAX_CHOICES = 65535, /* of sites, and of deeds, in one decision */
    GAME_MOVE_NAME_SIZE = 96,
};

/* What `--set NAME=VALUE` accepts. */
typedef struct {
    const char *name, *help;
    int32_t low, high, preset;
    /* If set, a NULL-ended list that names the values from 0, in place of a range. */
    const char *const *labels;
    bool per_seat; /* an agent's [options] may change it for its own side */
} Option;

/* Values in the order of Game.options, within their ranges. Only `per_seat` options differ between rows. */
typedef struct {
    int32_t value[GAME_MAX_SEATS][GAME_MAX_OPTIONS];
} Settings;

/* What a game needs under given settings. It must not depend on `per_seat` options. */
typedef struct {
    int32_t seats;
    bool symmetric; /* the same from every seat, so that playing a seed again from another tells nothing */
    size_t state_size;
    size_t unhashed_size; /* the state starts with this many bytes of seeds, random streams and caches */
    uint32_t max_sites, max_deeds; /* true bounds: a list is never cut short */
    int32_t canvas_width, canvas_height;
} Shape;

typedef struct {
    int32_t seat;
    int32_t actor;  /* the game's own number for the field, unit or nation that acts */
    int32_t topic;  /* the game's own number for the kind of question, if it asks several */
    bool follow_up; /* answered from the agent's [skills], or else by the first legal pair */
} Decision;

/* A site and a deed, in the game's own codes. */
typedef struct {
    uint32_t site, deed;
} Move;

/* The arrays are the caller's, sized from the Shape, and hold rubbish until the game fills them. Each has
   room to be read and written in whole vectors: up to the next multiple of 64 entries. */
typedef struct {
    uint32_t site_count, deed_count;
    uint32_t *sites, *deeds; /* distinct codes; a site or deed may be listed that is in no legal pair */
    uint64_t *legal;         /* a row of bits for each deed, with a bit for each site: see candidates_row() */
} Candidates;

static inline uint32_t candidates_words(const Candidates *candidates) {
    return (candidates->site_count + 63) / 64;
}

/* Bit i % 64 of word i / 64 says whether this deed can be done from sites[i]; bits past the last site are 0.
   Set site_count first. */
static inline uint64_t *candidates_row(const Candidates *candidates, uint32_t deed_index) {
    return candidates->legal + (size_t)deed_index * candidates_words(candidates);
}

typedef struct {
    int32_t rank[GAME_MAX_SEATS]; /* 1 + the number of seats that did better */
    double score[GAME_MAX_SEATS]; /* the game's own points */
    int64_t ticks;
    const char *ending; /* a constant word or two that says why the game ended */
} Outcome;

/* Where a line of lookahead stands after a move. */
typedef enum { LINE_GOES_ON, LINE_ENDS, LINE_LOST, LINE_WON } Line;

/* Why Stage.step stopped. */
typedef enum { TICK_ASKS, TICK_ENDS, TICK_ENDS_GAME } TickResult;

/* Who makes a decision, as a viewer follows it. */
typedef struct {
    int32_t id; /* its sprite's number; from CANVAS_MAX_SPRITES up if it has no sprite */
    char name[32];
} Decider;

/* What a person does. A pointed game gets drags and keys, and any other gets the six buttons. */
typedef struct {
    enum {
        GESTURE_BEAT, /* time passes */
        GESTURE_LEFT,
        GESTURE_RIGHT,
        GESTURE_TURN,
        GESTURE_TURN_BACK,
        GESTURE_DOWN,
        GESTURE_DROP,
        GESTURE_DRAG, /* from one cell to another; a click is a drag that goes nowhere */
        GESTURE_KEY,  /* a letter or digit, with the cursor on `to` */
    } kind;
    Spot from, to;
    char key;
} Gesture;

enum { GAME_BEATS_PER_SECOND = 10 };

/* How a person plays. What they are in the middle of (a falling piece, a selection, standing orders) is kept
   out of the state, in a hand: `hand_size` bytes for each person, zeroed at the start of a match. The match
   tries to run one tick at each beat, and the hand gets a beat after that and before the first. */
typedef struct {
    const char *how_to_play; /* lines of up to 76 ASCII characters; one that ends in ':' is a heading */
    const char *keys;        /* one such line, as a reminder */
    const char *deputy;      /* optional: the preset that picks among the moves that `steer` leaves */
    size_t hand_size;

    void (*handle)(const void *state, int32_t seat, void *hand, Gesture gesture);

    /* Clears the legal pairs that go against the person's will, leaving at least one. False, to hold up the
       match, if the person has yet to decide. */
    bool (*steer)(const void *state, void *hand, Decision decision, Candidates *candidates);

    /* Over the game's own picture. */
    void (*draw)(const void *state, int32_t seat, const void *hand, Canvas *canvas);

    /* Optional: between ticks, the middle of a person's camera has moved. Replays repeat the call. */
    void (*look)(void *state, Spot middle);
} Controls;

/* How a game is watched. */
typedef struct {
    uint32_t ticks_per_second; /* in a replay */
    bool pointed;              /* the canvas is a map, with cells to point at */
    const char *legend;        /* what the picture shows, in the form of Controls.how_to_play */

    /* As Game.advance, but it also stops at the end of every tick. */
    TickResult (*step)(void *state, Decision *next);

    /* These two are called while the decision is being asked. A site's spot may be SPOT_ASIDE. */
    Decider (*identify)(const void *state, Decision decision);
    Spot (*locate)(const void *state, Decision decision, uint32_t site);

    /* Optional, for a game of turns: shows a move of the coming tick, over the picture from before it. */
    void (*preview)(const void *state, Decision decision, Move move, Canvas *canvas);

    const Controls *controls; /* optional */
} Stage;

typedef struct {
    uint32_t abi_version; /* GAME_ABI_VERSION */
    const char *name, *help;
    uint32_t rules_version; /* raise it whenever the same seed and moves could give another match */
    const Option *options;
    uint32_t option_count;
    uint32_t tuning_games; /* the default budget of `tune` */

    Shape (*shape)(const Settings *settings);

    /* The state arrives zeroed. */
    void (*start)(void *state, const Settings *settings, uint64_t seed);

    /* Runs to the next decision, which has at least one legal pair. False once the game is over. */
    bool (*advance)(void *state, Decision *next);

    /* Lists every choice, using only what the deciding seat can see. */
    void (*list)(const void *state, Decision decision, Candidates *candidates);

    /* Called once for each decision, with a legal move. Where moves are simultaneous, it records an intent
       that no opponent can read. */
    void (*play)(void *state, Decision decision, Move move);

    /* Called while `seat` is deciding. Redraws from `seed` all that the seat cannot see, so that what is left
       says nothing about what was hidden. The game can be played on from the result. */
    void (*forget)(void *state, int32_t seat, uint64_t seed);

    /* Called once the game is over. A solo game may be asked at any decision, for the score so far. */
    void (*outcome)(const void *state, Outcome *outcome);

    /* Distinct moves of one decision get distinct names. */
    void (*name_move)(const void *state, Decision decision, Move move, char name[GAME_MOVE_NAME_SIZE]);

    void (*draw)(const void *state, Canvas *canvas);

    /* Optional: a cheaper step of lookahead than playing the whole match on. On a copy, after `forget`, it
       plays the move and skips to the same seat's next decision, which it writes over `decision`. Only
       `list`, `foresee` and evaluators see that copy afterwards. */
    Line (*foresee)(void *state, Decision *decision, Move move);

    /* Optional: changes a started state into the position that `text` describes, about to ask for its first
       decision. Messages start with "FILE:LINE:". */
    bool (*read_position)(void *state, const char *file, const char *text, Problem *problem);

    /* Optional. Without it, a replay shows a picture after each decision, and no person can play. */
    const Stage *stage;
} Game;

/* A game plugin defines this, and usually kumite_evaluator too. */
EXPORTED const Game kumite_game;

#endif
