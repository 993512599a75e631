/* The classic game of falling tetrominoes, as research plays it: the seven pieces are equally likely, there
   is no preview, and a piece drops straight down. The game ends when the piece fits nowhere. */
#include "tetromino.h"

#include <stdio.h>

enum { OPTION_HEIGHT, OPTION_PIECE_LIMIT };

static const Option OPTIONS[] = {
    [OPTION_HEIGHT] = {"height", "rows in the field; on 20, a good agent's game takes minutes", PIECE_SIZE,
                       MAX_HEIGHT, .preset = 10},
    [OPTION_PIECE_LIMIT] = {"piece_limit", "end the game after this many pieces (0: never)", 0, INT32_MAX,
                            .preset = 0},
};

/* An orientation has a hexadecimal digit for each row, the bottom one last. */
static const struct {
    const char *name;
    uint16_t orientations[4 + 1]; /* ends with 0 */
} PIECES[] = {
    {"O", {0x33}},
    {"I", {0xF, 0x1111}},
    {"S", {0x63, 0x132}},
    {"Z", {0x36, 0x231}},
    {"T", {0x27, 0x131, 0x72, 0x232}},
    {"L", {0x47, 0x113, 0x71, 0x322}},
    {"J", {0x17, 0x311, 0x74, 0x223}},
};

/* Lane x holds the bit of column x. */
static const Lanes COLUMN_BITS = {1, 2, 4, 8, 16, 32, 64, 128, 256, 512};

static Shape shape(const Settings *settings) {
    return (Shape){.seats = 1,
                   .state_size = sizeof(Tetromino),
                   .unhashed_size = offsetof(Tetromino, lines),
                   .max_sites = MAX_PLACEMENTS,
                   .max_deeds = 1,
                   .canvas_width = WIDTH + 2,
                   .canvas_height = settings->value[0][OPTION_HEIGHT] + PIECE_SIZE};
}

static void add_orientation(Tetromino *game, uint32_t cells) {
    Placements *placements = &game->placements;
    uint32_t first = placements->count, width = 0;
    Lanes bottom = {};
    for (uint32_t column = 0; width < PIECE_SIZE && (column = cells >> width & 0x1111); width++) {
        Lanes resting = lanes_load(game->heights + width) - (int16_t)(__builtin_ctz(column) / PIECE_SIZE);
        bottom = lanes_choose(resting > bottom, resting, bottom);
    }
    int16_t tallness = (int16_t)((31 - __builtin_clz(cells)) / PIECE_SIZE + 1);
    lanes_store(placements->bottom + first, bottom);
    lanes_store(placements->tallness + first, (Lanes){} + tallness);
    for (int row = 0; row < PIECE_SIZE; row++)
        lanes_store(placements->rows[row] + first, COLUMN_BITS * (int16_t)(cells >> PIECE_SIZE * row & 0xF));
    placements->count += WIDTH + 1 - width;
}

static uint64_t find_fitting(const Tetromino *game) {
    const Placements *placements = &game->placements;
    if (game->stack_height + PIECE_SIZE <= game->height)
        return (UINT64_C(1) << placements->count) - 1;
    uint64_t fitting = 0;
    for (uint32_t i = 0; i < placements->count; i++)
        fitting |= (uint64_t)(placements->bottom[i] + placements->tallness[i] <= game->height) << i;
    return fitting;
}

VECTORISED static void deal(Tetromino *game) {
    game->piece = (int32_t)random_below(&game->random, COUNT_OF(PIECES));
    game->placements.count = 0;
    for (const uint16_t *cells = PIECES[game->piece].orientations; *cells; cells++)
        add_orientation(game, *cells);
    game->placements.fitting = find_fitting(game);
}

static void start(void *state, const Settings *settings, uint64_t seed) {
    Tetromino *game = state;
    game->random = random_stream(seed, 0);
    game->height = settings->value[0][OPTION_HEIGHT];
    game->piece_limit = settings->value[0][OPTION_PIECE_LIMIT];
    deal(game);
}

static bool advance(void *state, Decision *next) {
    const Tetromino *game = state;
    *next = (Decision){.seat = 0};
    return game->placements.fitting && (!game->piece_limit || game->pieces < game->piece_limit);
}

/* One deed, the drop. A placement that would end the game is not legal, so no agent needs a rule
   against it. */
VECTORISED static void list(const void *state, Decision, Candidates *candidates) {
    const Tetromino *game = state;
    candidates->site_count = game->placements.count;
    for (uint32_t i = 0; i < PLACEMENT_ROOM; i++)
        candidates->sites[i] = i;
    candidates->deed_count = 1;
    candidates->deeds[0] = 0;
    *candidates_row(candidates, 0) = game->placements.fitting;
}

/* Removes the full rows below `top`, and measures what is left. */
static void settle(Tetromino *game, int32_t top) {
    int16_t kept = 0;
    Lanes heights = {};
    for (int32_t y = 0; y < top; y++) {
        int16_t row = game->rows[y];
        game->rows[y] = 0;
        if (row == FULL_ROW)
            continue;
        game->rows[kept++] = row;
        heights = lanes_choose((COLUMN_BITS & row) != 0, (Lanes){} + kept, heights);
    }
    lanes_store(game->heights, heights);
    game->stack_height = kept;
    game->lines += top - kept;
}

VECTORISED static void play(void *state, Decision, Move move) {
    Tetromino *game = state;
    const Placements *placements = &game->placements;
    int32_t bottom = placements->bottom[move.site], top = bottom + placements->tallness[move.site];
    for (int32_t y = bottom; y < top; y++)
        game->rows[y] = (int16_t)(game->rows[y] | placements->rows[y - bottom][move.site]);
    settle(game, top > game->stack_height ? top : game->stack_height);
    game->pieces++;
    deal(game);
}

static void forget(void *state, [[maybe_unused]] int32_t seat, uint64_t seed) {
    ((Tetromino *)state)->random = random_stream(seed, 0);
}

static void outcome(const void *state, Outcome *outcome) {
    const Tetromino *game = state;
    *outcome = (Outcome){.rank = {1},
                         .score = {(double)game->lines},
                         .ticks = game->pieces,
                         .ending = game->placements.fitting ? "piece limit" : "topped out"};
}

/* As in "T turn 2 column 7". Both count from 0. */
static void name_move(const void *state, Decision, Move move, char name[GAME_MOVE_NAME_SIZE]) {
    const Tetromino *game = state;
    int turn = -1, column = 0;
    for (uint32_t site = 0; site <= move.site; site++) {
        int cells = 0;
        for (int row = 0; row < PIECE_SIZE; row++)
            cells |= game->placements.rows[row][site];
        column = __builtin_ctz((unsigned)cells);
        turn += column == 0;
    }
    snprintf(name, GAME_MOVE_NAME_SIZE, "%s turn %d column %d", PIECES[game->piece].name, turn, column);
}

static void draw_row(Canvas *canvas, int32_t line, int cells, const char *empty, int ink) {
    for (int x = 0; x < WIDTH; x++)
        canvas_put(canvas, 1 + x, line, cells >> x & 1 ? "[]" : empty, cells >> x & 1 ? ink : INK_FAINT);
}

/* The piece waits above the field. */
static void draw(const void *state, Canvas *canvas) {
    const Tetromino *game = state;
    int32_t floor = canvas->height - 1;
    for (int row = 0; row < 2; row++)
        draw_row(canvas, 1 - row, game->placements.rows[row][3], "", INK_ACCENT);
    for (int32_t y = 0; y < game->height; y++) {
        canvas_put(canvas, 0, floor - 1 - y, "##", INK_OBSTACLE);
        draw_row(canvas, floor - 1 - y, game->rows[y], " .", INK_SEAT);
        canvas_put(canvas, WIDTH + 1, floor - 1 - y, "##", INK_OBSTACLE);
    }
    for (int x = 0; x < WIDTH + 2; x++)
        canvas_put(canvas, x, floor, "##", INK_OBSTACLE);
}

const Game kumite_game = {
    .abi_version = GAME_ABI_VERSION,
    .name = "tetromino",
    .help = "falling tetrominoes on a field ten wide; the score is the lines cleared",
    .rules_version = TETROMINO_RULES_VERSION,
    .options = OPTIONS,
    .option_count = COUNT_OF(OPTIONS),
    .tuning_games = 10000,
    .shape = shape,
    .start = start,
    .advance = advance,
    .list = list,
    .play = play,
    .forget = forget,
    .outcome = outcome,
    .name_move = name_move,
    .draw = draw,
};
