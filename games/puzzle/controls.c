/* A person's piece falls in real time. Where it comes to rest is their move. */
#include "games/base/bounds.h"
#include "games/puzzle/picture.h"

enum { SLOWEST_FALL = 10, FASTEST_FALL = 2, SHOW_CALCULATION = 8 }; /* in beats */
enum { TURNS_PER_SPEED = 40 };

typedef struct {
    int32_t piece_number; /* from 1 */
    Pose pose;
    int32_t wait; /* beats until it falls a row or, once it has landed, until it is played */
    bool landed;
} Hand;

static const char HOW_TO_PLAY[] =
    "Make calculations that meet the target:\n"
    "  An operator with a number on both sides is worked out, across or else\n"
    "  downwards, if the result is a whole number from 1 to 99.\n"
    "Worked through, for the target \"a multiple of 5\":\n"
    "  [7][+][8]  = 15, a hit. All three vanish, for 30 + 15 = 45 points.\n"
    "  [6][*][2]  = 12, no hit. The 12 takes the operator's place.\n"
    "  [3][-][5]  and [7][/][2] have no result, and stay as they are.\n"
    "  If that 12 then falls beside [+][8], 12 + 8 = 20 is a hit in the second\n"
    "  step of a chain, which counts double: (30 + 20) x 2 = 100 points.\n"
    "Garbage:\n"
    "  Points send garbage [X] to your opponent, or cancel what waits for you.\n"
    "  It falls after a move with no hit, and a hit next to it clears it. Alone,\n"
    "  you face a rising tide of it. You lose when column 4 fills up to the [!].\n"
    "Keys:\n"
    "                 move         turn, back   down    drop\n"
    "  one player     Left Right   Up  z        Down    Space\n"
    "  two: left      a d          w   e        s       Space\n"
    "  two: right     Left Right   Up  /        Down    Enter\n";

/* Pieces fall faster as the match goes on, and in solo by difficulty too. */
static int32_t beats_per_row(const Puzzle *puzzle) {
    int32_t difficulty = puzzle->seats == 1 ? puzzle->options[PUZZLE_DIFFICULTY] : 1;
    int32_t beats = SLOWEST_FALL - 3 * difficulty - puzzle->turn / TURNS_PER_SPEED;
    return most(beats, FASTEST_FALL);
}

/* Whether the rules allow the move, and both blocks are clear of the stacks. */
static bool fits(const Field *field, Pose pose) {
    uint32_t legal = field_legal_moves(field);
    for (uint32_t move = 0; move < FIELD_MOVES && pose.column >= 0; move++)
        if (field_moves[move] == pose_site(pose) && legal >> move & 1)
            return pose.row >= field->heights[pose.column] &&
                   pose_second_row(pose) >= field->heights[pose_second_column(pose)];
    return false;
}

static bool try_pose(const Field *field, Hand *hand, Pose pose) {
    bool fitting = fits(field, pose);
    if (fitting)
        hand->pose = pose;
    return fitting;
}

static bool shift(const Field *field, Hand *hand, int32_t columns, int32_t rows) {
    return try_pose(field, hand, (Pose){hand->pose.column + columns, hand->pose.side, hand->pose.row + rows});
}

/* A piece with no room to turn is pushed aside or up. Failing that, it turns further. */
static void turn(const Field *field, Hand *hand, int32_t quarters) {
    static const Spot PUSHES[] = {{0, 0}, {-1, 0}, {1, 0}, {0, 1}};
    Pose from = hand->pose;
    for (int32_t side = (from.side + quarters) % SIDES; side != from.side; side = (side + quarters) % SIDES)
        for (const Spot *push = PUSHES; push != PUSHES + COUNT_OF(PUSHES); push++)
            if (try_pose(field, hand, (Pose){from.column + push->x, side, from.row + push->y}))
                return;
}

static void take_piece(const Puzzle *puzzle, const Field *field, Hand *hand) {
    *hand = (Hand){
        .piece_number = puzzle->turn + 1, .pose = {CENTER, SIDE_UP, PICTURE_PIECE_ROW}, .wait = SLOWEST_FALL};
    if (!fits(field, hand->pose))
        turn(field, hand, 1);
}

static void fall(const Puzzle *puzzle, const Field *field, Hand *hand) {
    hand->wait = beats_per_row(puzzle);
    if (shift(field, hand, 0, -1))
        return;
    Drops drop;
    field_drop(field, puzzle->piece, (uint32_t[]){pose_site(hand->pose)}, 1, &drop);
    hand->landed = true;
    hand->wait = drop.chain[0] ? SHOW_CALCULATION : 0;
}

static void handle(const void *state, int32_t seat, void *memory, Gesture gesture) {
    const Puzzle *puzzle = state;
    const Field *field = &puzzle->sides[seat].field;
    Hand *hand = memory;
    if (hand->piece_number != puzzle->turn + 1)
        take_piece(puzzle, field, hand);
    hand->wait -= gesture.kind == GESTURE_BEAT && hand->wait > 0;
    if (hand->landed)
        return;
    if (gesture.kind == GESTURE_LEFT || gesture.kind == GESTURE_RIGHT)
        shift(field, hand, gesture.kind == GESTURE_LEFT ? -1 : 1, 0);
    if (gesture.kind == GESTURE_TURN || gesture.kind == GESTURE_TURN_BACK)
        turn(field, hand, gesture.kind == GESTURE_TURN ? 1 : SIDES - 1);
    if (gesture.kind == GESTURE_DOWN || hand->wait == 0)
        fall(puzzle, field, hand);
    while (gesture.kind == GESTURE_DROP && !hand->landed)
        fall(puzzle, field, hand);
}

static bool steer(const void *state, void *memory, Decision, Candidates *candidates) {
    const Piece *piece = &((const Puzzle *)state)->piece;
    const Hand *hand = memory;
    Pose pose = hand->pose;
    /* Equal blocks have only the upward and rightward moves. */
    if (piece->first == piece->second && pose.side >= SIDE_DOWN)
        pose = (Pose){.column = pose_second_column(pose), .side = pose.side - SIDE_DOWN};
    for (uint32_t site = 0; site < candidates->site_count; site++)
        if (candidates->sites[site] == pose_site(pose))
            candidates->legal[0] = UINT64_C(1) << site;
    return hand->landed && hand->wait == 0;
}

static void draw(const void *state, int32_t seat, const void *memory, Canvas *canvas) {
    const Hand *hand = memory;
    if (hand->landed)
        picture_preview(state, (Decision){.seat = seat}, (Move){.site = pose_site(hand->pose)}, canvas);
    else
        picture_falling(state, seat, hand->pose, canvas);
}

const Controls puzzle_controls = {
    .how_to_play = HOW_TO_PLAY,
    .keys = "Left Right move  Up turn  Down lower  Space drop",
    .hand_size = sizeof(Hand),
    .handle = handle,
    .steer = steer,
    .draw = draw,
};
