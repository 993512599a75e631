#include "games/puzzle/picture.h"

#include <inttypes.h>

enum { FLOOR_Y = ROWS + 2, RULER_Y, SUM_Y, GAIN_Y, NEXT_X = COLUMNS + 1, NEXT_Y = 4 };

const char picture_legend[] = "The picture:\n"
                              "  Numbers are in their player's colour, operators yellow, and garbage grey.\n"
                              "  Over a field stand its points, and the garbage that waits to fall on it.\n"
                              "  A piece is shown where it lands. A calculation that it sets off is white,\n"
                              "  and is written out under the field.\n";

static const char *const TARGET_PHRASES[TARGETS] = {"a multiple of 3", "a multiple of 4", "a multiple of 5",
                                                    "a multiple of 6", "a multiple of 7", "a prime",
                                                    "from 10 to 15",   "20 or more"};

static int32_t left_of(int32_t seat) {
    return seat * (COLUMNS + PICTURE_GAP);
}

static Spot spot_of(int32_t seat, int32_t column, int32_t row) {
    return (Spot){left_of(seat) + column, FLOOR_Y - row};
}

static Spot spot_of_cell(int32_t seat, uint32_t cell) {
    return spot_of(seat, (int32_t)(cell / LANE_BITS), (int32_t)(cell % LANE_BITS));
}

static int ink_of(uint32_t block, int32_t seat) {
    return block_is_number(block) ? INK_SEAT + seat : block_is_operator(block) ? INK_ACCENT : INK_OBSTACLE;
}

static void draw_block(Canvas *canvas, Spot spot, uint32_t block, int ink, bool solid) {
    char name[3];
    block_name(block, name);
    canvas_mark(canvas, spot.x, spot.y, name, ink, solid);
}

static void draw_tile(Canvas *canvas, Spot spot, uint32_t block, int32_t seat) {
    draw_block(canvas, spot, block, ink_of(block, seat), true);
}

static void draw_field(const PuzzleSide *side, int32_t seat, Canvas *canvas) {
    for (int32_t column = 0; column < COLUMNS; column++) {
        for (int32_t row = 0; row < ROWS; row++) {
            Spot spot = spot_of(seat, column, row);
            canvas_tint(canvas, spot.x, spot.y, INK_FAINT);
            if (row < side->field.heights[column])
                draw_tile(canvas, spot, side->field.blocks[cell_at((uint32_t)column, (uint32_t)row)], seat);
            else if (column == CENTER && row == ROWS - 1)
                canvas_put(canvas, spot.x, spot.y, "!", INK_FAINT);
        }
        canvas_put(canvas, left_of(seat) + column, RULER_Y, (char[]){(char)('1' + column), 0}, INK_FAINT);
    }
    canvas_say(canvas, (Spot){left_of(seat), 0}, INK_SEAT + seat, "%" PRId64 " pts", side->score);
    if (side->pending)
        canvas_say(canvas, (Spot){left_of(seat) + COLUMNS - 2, 0}, INK_PLAIN, "%" PRId32 " X", side->pending);
}

void picture_fields(const void *state, Canvas *canvas) {
    const Puzzle *puzzle = state;
    for (int32_t seat = 0; seat < puzzle->seats; seat++)
        draw_field(&puzzle->sides[seat], seat, canvas);
}

static void draw_pose(Canvas *canvas, Piece piece, int32_t seat, Pose pose) {
    draw_tile(canvas, spot_of(seat, pose.column, pose.row), piece.first, seat);
    draw_tile(canvas, spot_of(seat, pose_second_column(pose), pose_second_row(pose)), piece.second, seat);
}

void picture_pieces(const void *state, Canvas *canvas) {
    const Puzzle *puzzle = state;
    Piece next = puzzle->next;
    for (int32_t seat = 0; seat < puzzle->seats; seat++)
        draw_pose(canvas, puzzle->piece, seat, (Pose){CENTER, SIDE_UP, PICTURE_PIECE_ROW});
    canvas_say(canvas, (Spot){NEXT_X, NEXT_Y - 1}, INK_FAINT, "NEXT");
    draw_block(canvas, (Spot){NEXT_X, NEXT_Y}, next.second,
               block_is_number(next.second) ? INK_PLAIN : INK_ACCENT, true);
    draw_block(canvas, (Spot){NEXT_X, NEXT_Y + 1}, next.first, INK_PLAIN, true);

    int32_t period = puzzle->options[PUZZLE_TARGET_PERIOD];
    canvas_say(canvas, SPOT_ASIDE, INK_ACCENT, "Target: %s", TARGET_PHRASES[puzzle->piece.target]);
    if (next.target != puzzle->piece.target)
        canvas_say(canvas, SPOT_ASIDE, INK_PLAIN, "Then: %s", TARGET_PHRASES[next.target]);
    else
        canvas_say(canvas, SPOT_ASIDE, INK_FAINT, "Pieces left for it: %" PRId32,
                   period - puzzle->turn % period);
}

/* The field with the piece on it, before anything fires. Writes the cells of the first and second block. */
static Field land_piece(const Puzzle *puzzle, int32_t seat, uint32_t site, uint32_t cells[2]) {
    Pose pose = {.column = (int32_t)(site / SIDES), .side = (int32_t)(site % SIDES)};
    const uint32_t columns[] = {(uint32_t)pose.column, (uint32_t)pose_second_column(pose)},
                   blocks[] = {puzzle->piece.first, puzzle->piece.second};
    Field field = puzzle->sides[seat].field;
    for (int order = 0; order < 2; order++) {
        int block = order ^ (pose.side == SIDE_DOWN);
        cells[block] = cell_at(columns[block], field.heights[columns[block]]);
        field_stack(&field, columns[block], blocks[block]);
    }
    return field;
}

/* Takes the piece from where it waits, and shows it landed: as tiles, or as their shadow. */
static Field draw_landed(const Puzzle *puzzle, int32_t seat, uint32_t site, bool solid, Canvas *canvas) {
    uint32_t cells[2];
    Field field = land_piece(puzzle, seat, site, cells);
    for (int block = 0; block < 2; block++) {
        Spot waiting = spot_of(seat, CENTER, PICTURE_PIECE_ROW + block);
        uint32_t value = field.blocks[cells[block]];
        canvas_put(canvas, waiting.x, waiting.y, "", INK_PLAIN);
        draw_block(canvas, spot_of_cell(seat, cells[block]), value, ink_of(value, seat), solid);
    }
    return field;
}

void picture_falling(const Puzzle *puzzle, int32_t seat, Pose pose, Canvas *canvas) {
    draw_landed(puzzle, seat, pose_site(pose), false, canvas);
    draw_pose(canvas, puzzle->piece, seat, pose);
}

/* Lights up the calculation of an operator that fires, and writes it out if asked. */
static void draw_calculation(const Field *field, int32_t seat, uint32_t cell, bool in_words, Canvas *canvas) {
    uint32_t sign = field->blocks[cell];
    bool across =
        block_result(field_block(field, cell, -LANE_BITS), sign, field_block(field, cell, LANE_BITS));
    uint32_t before = across ? cell - LANE_BITS : cell + 1, after = across ? cell + LANE_BITS : cell - 1;
    const uint32_t cells[] = {before, cell, after};
    for (size_t i = 0; i < COUNT_OF(cells); i++)
        draw_block(canvas, spot_of_cell(seat, cells[i]), field->blocks[cells[i]], INK_PLAIN, true);
    if (in_words)
        canvas_say(canvas, (Spot){left_of(seat), SUM_Y}, INK_PLAIN, "%d %c %d = %" PRIu32,
                   field->blocks[before], BLOCK_SIGNS[sign - BLOCK_ADD], field->blocks[after],
                   block_result(field->blocks[before], sign, field->blocks[after]));
}

void picture_preview(const void *state, Decision decision, Move move, Canvas *canvas) {
    const Puzzle *puzzle = state;
    Field field = draw_landed(puzzle, decision.seat, move.site, true, canvas);
    for (uint32_t cell = 0, found = 0; cell < PLANE_BITS; cell++)
        if (plane_any(field.operators & plane_of_cell[cell]) && field_fires(&field, cell))
            draw_calculation(&field, decision.seat, cell, found++ == 0, canvas);

    Drops drop;
    field_drop(&puzzle->sides[decision.seat].field, puzzle->piece, &move.site, 1, &drop);
    Spot spot = {left_of(decision.seat), GAIN_Y};
    if (drop.hits[0] && drop.chain[0] > 1)
        canvas_say(canvas, spot, INK_ACCENT, "Chain of %" PRId32 "! +%" PRId32, drop.chain[0],
                   drop.points[0]);
    else if (drop.hits[0])
        canvas_say(canvas, spot, INK_ACCENT, "Hit! +%" PRId32, drop.points[0]);
}

Decider picture_identify(const void *, Decision decision) {
    return (Decider){CANVAS_MAX_SPRITES + decision.seat, "field"};
}

/* Where the first block lands. */
Spot picture_locate(const void *state, Decision decision, uint32_t site) {
    uint32_t cells[2];
    land_piece(state, decision.seat, site, cells);
    return spot_of_cell(decision.seat, cells[0]);
}
