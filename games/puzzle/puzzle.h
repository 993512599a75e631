/* The state of a match of the arithmetic puzzle, for its evaluators to read. docs/puzzle.md has the rules. */
#ifndef KUMITE_PUZZLE_H
#define KUMITE_PUZZLE_H

#include "games/game.h"
#include "games/puzzle/field.h"
#include "games/random.h"
#include "games/task.h"

enum { PUZZLE_RULES_VERSION = 1, PUZZLE_SEATS = 2 };

typedef enum {
    PUZZLE_MODE,
    PUZZLE_DIFFICULTY,
    PUZZLE_TARGET_PERIOD,
    PUZZLE_GARBAGE_POINTS,
    PUZZLE_MARGIN_TURN,
    PUZZLE_GARBAGE_LIMIT,
    PUZZLE_TURN_LIMIT,
    PUZZLE_OPTIONS
} PuzzleOption;

enum { PUZZLE_VERSUS, PUZZLE_SOLO };

typedef struct {
    Field field;
    int64_t score;
    int32_t carry;   /* points not yet turned into garbage */
    int32_t pending; /* garbage blocks waiting to fall on this field */
    uint32_t intent; /* hidden: the site chosen in this turn */
    uint32_t lost;
} PuzzleSide;

typedef struct {
    Random pieces, targets, garbage; /* hidden */

    int32_t options[PUZZLE_OPTIONS];
    int32_t seats, turn;
    Piece piece, next;
    PuzzleSide sides[PUZZLE_SEATS];
    Schedule schedule;
} Puzzle;

extern const Game puzzle_game;

/* The points that make one garbage block in this turn. */
static inline int32_t puzzle_garbage_points(const Puzzle *puzzle) {
    enum { HALVING_TURNS = 20, MOST_HALVINGS = 30 };
    int32_t late = puzzle->turn - puzzle->options[PUZZLE_MARGIN_TURN];
    int32_t halvings = late < 0 ? 0 : 1 + late / HALVING_TURNS;
    int32_t points =
        puzzle->options[PUZZLE_GARBAGE_POINTS] >> (halvings < MOST_HALVINGS ? halvings : MOST_HALVINGS);
    return points > 1 ? points : 1;
}

/* How many pending blocks fall on a side after a move that makes no hit. */
static inline int32_t puzzle_garbage_due(const Puzzle *puzzle, const PuzzleSide *side) {
    int32_t limit = puzzle->options[PUZZLE_GARBAGE_LIMIT];
    return side->pending < limit ? side->pending : limit;
}

#endif
