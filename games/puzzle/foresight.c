#include "games/puzzle/foresight.h"

#include "games/puzzle/turn.h"

/* The upward and rightward moves exist for every piece. */
static uint32_t random_site(const Field *field, uint64_t seed) {
    uint32_t legal = field_legal_moves(field), move = 0;
    Random random = random_stream(seed, STREAM_INTENT);
    do
        move = random_below(&random, FIELD_MOVES / 2);
    while (!(legal >> move & 1));
    return field_moves[move];
}

/* The most points, and of those the lowest center. */
static uint32_t greedy_site(const Field *field, Piece piece) {
    Drops drops;
    field_drop(field, piece, field_moves, piece_moves(piece), &drops);
    uint32_t legal = field_legal_moves(field), site = 0;
    int32_t best = INT32_MIN;
    for (uint32_t move = 0; move < piece_moves(piece); move++) {
        int32_t worth = drops.points[move] * LANE_BITS - drops.center_height[move];
        if (legal >> move & 1 && worth > best) {
            best = worth;
            site = field_moves[move];
        }
    }
    return site;
}

void foresight_forget(void *state, int32_t seat, uint64_t seed) {
    Puzzle *puzzle = state;
    PuzzleSide *opponent = &puzzle->sides[1 - seat];
    turn_seed(puzzle, seed);
    if (puzzle->foresight[seat] == PUZZLE_FORESEE_GREEDY) {
        opponent->intent = greedy_site(&opponent->field, puzzle->piece);
        puzzle->guessed_turn = puzzle->turn;
    } else if (seat > 0) { /* the first seat has already chosen */
        opponent->intent = random_site(&opponent->field, seed);
    }
}

Line foresight_play(void *state, Decision *decision, Move move) {
    Puzzle *puzzle = state;
    PuzzleSide *own = &puzzle->sides[decision->seat], *opponent = &puzzle->sides[1 - decision->seat];
    int32_t sent[PUZZLE_SEATS] = {0};
    sent[decision->seat] = turn_drop(puzzle, own, move.site);
    if (puzzle->foresight[decision->seat] == PUZZLE_FORESEE_GREEDY) {
        if (puzzle->turn == puzzle->guessed_turn)
            sent[1 - decision->seat] = turn_drop(puzzle, opponent, opponent->intent);
        turn_exchange(puzzle, sent);
    }
    if (puzzle->seats == 1)
        turn_raise_tide(puzzle);
    return own->lost ? LINE_LOST : turn_finish(puzzle) ? LINE_GOES_ON : LINE_ENDS;
}
