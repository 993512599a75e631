/* The features of Dellacherie's agent, and those that Thiery and Scherrer added for BCTS and DT. Each is
   worked out for sixteen placements at once, on the fields that they would leave. */
#include "evaluators/evaluator.h"
#include "tetromino.h"

enum {
    LANDING_HEIGHT,
    ERODED_CELLS,
    ROW_TRANSITIONS,
    COLUMN_TRANSITIONS,
    HOLES,
    WELLS,
    WHOLE_WELLS,
    HOLE_DEPTH,
    ROWS_WITH_HOLES,
    DIVERSITY,
};

static const Feature FEATURES[] = {
    [LANDING_HEIGHT] = {"landing_height", "the row of the piece's middle, before lines clear", SCOPE_SITE,
                        .gain = true},
    [ERODED_CELLS] = {"eroded_cells", "lines cleared x the piece's cells in them", SCOPE_SITE, .gain = true},
    [ROW_TRANSITIONS] = {"row_transitions", "changes between full and empty along the rows; walls are full",
                         .scope = SCOPE_SITE},
    [COLUMN_TRANSITIONS] = {"column_transitions", "the same up the columns; the floor is full",
                            .scope = SCOPE_SITE},
    [HOLES] = {"holes", "empty cells below a full one", .scope = SCOPE_SITE},
    [WELLS] = {"wells", "for each empty cell between two full ones, the empty cells from it down",
               .scope = SCOPE_SITE},
    [WHOLE_WELLS] = {"whole_wells", "1 + 2 + ... + n for each well, n deep from its topmost cell",
                     .scope = SCOPE_SITE},
    [HOLE_DEPTH] = {"hole_depth", "full cells above an empty one", .scope = SCOPE_SITE},
    [ROWS_WITH_HOLES] = {"rows_with_holes", "rows that have a hole", .scope = SCOPE_SITE},
    [DIVERSITY] = {"diversity", "how many of the steps -2 to 2 occur between neighbouring columns",
                   .scope = SCOPE_SITE},
};

/* A field in each lane, after the piece has landed and its lines have cleared. */
typedef struct {
    int32_t top; /* this row, and all above it, are empty in every lane */
    Lanes rows[MAX_HEIGHT + 1];
    Lanes eroded_cells;
} Fields;

static bool lanes_any(Lanes lanes) {
    uint64_t words[4];
    memcpy(words, &lanes, sizeof words);
    return words[0] | words[1] | words[2] | words[3];
}

/* The bits of each lane, counted byte by byte. Up to 31 of these can be added up before sum_bytes(). */
static Lanes count_bits(Lanes bits) {
    bits -= bits >> 1 & 0x5555;
    bits = (bits & 0x3333) + (bits >> 2 & 0x3333);
    return (bits + (bits >> 4)) & 0x0F0F;
}

static Lanes sum_bytes(Lanes counts) {
    return (counts & 0xFF) + (counts >> 8);
}

static void land(Fields *fields, const Tetromino *game, uint32_t first) {
    const Placements *placements = &game->placements;
    Lanes bottom = lanes_load(placements->bottom + first);
    fields->top =
        game->stack_height + PIECE_SIZE < game->height ? game->stack_height + PIECE_SIZE : game->height;
    for (int32_t y = 0; y < fields->top; y++) {
        Lanes cells = (Lanes){} + game->rows[y], row_of_piece = (int16_t)y - bottom;
        for (int row = 0; row < PIECE_SIZE; row++)
            cells |= (row_of_piece == (int16_t)row) & lanes_load(placements->rows[row] + first);
        fields->rows[y] = cells;
    }
    fields->rows[fields->top] = (Lanes){};
}

static void clear_lines(Fields *fields, const Tetromino *game) {
    Lanes lines = {}, cells = {}, *rows = fields->rows;
    for (int32_t y = game->stack_height - 1; y >= 0; y--) {
        Lanes full = rows[y] == FULL_ROW;
        if (!lanes_any(full))
            continue;
        lines -= full;
        cells += full & (int16_t)(WIDTH - __builtin_popcount((uint16_t)game->rows[y]));
        for (int32_t above = y; above < fields->top; above++)
            rows[above] = lanes_choose(full, rows[above + 1], rows[above]);
    }
    fields->eroded_cells = lines * cells;
}

static Lanes row_transitions(const Fields *fields, int32_t height) {
    Lanes counts = {};
    for (int32_t y = 0; y < fields->top; y++)
        counts += count_bits((fields->rows[y] | 1 << WIDTH) ^ (fields->rows[y] << 1 | 1));
    return sum_bytes(counts) + (int16_t)(2 * (height - fields->top));
}

static Lanes column_transitions(const Fields *fields) {
    Lanes counts = count_bits(fields->rows[0] ^ FULL_ROW);
    for (int32_t y = 0; y < fields->top; y++)
        counts += count_bits(fields->rows[y] ^ fields->rows[y + 1]);
    return sum_bytes(counts);
}

static Lanes holes(const Fields *fields, bool count_rows) {
    Lanes counts = {}, covered = {};
    for (int32_t y = fields->top - 1; y >= 0; y--) {
        Lanes cells = covered & ~fields->rows[y];
        counts += count_rows ? -(cells != 0) : count_bits(cells);
        covered |= fields->rows[y];
    }
    return sum_bytes(counts);
}

static Lanes hole_depth(const Fields *fields) {
    Lanes counts = {}, has_gap = {};
    for (int32_t y = 0; y < fields->top; y++) {
        counts += count_bits(has_gap & fields->rows[y]);
        has_gap |= ~fields->rows[y];
    }
    return sum_bytes(counts);
}

/* A grain of sand is put in each well cell. They all sink a row at a time, and each is counted until it
   lands. */
static Lanes wells(const Fields *fields, bool whole) {
    Lanes grains[MAX_HEIGHT + 1], total = {};
    grains[fields->top] = (Lanes){};
    for (int32_t y = fields->top - 1; y >= 0; y--) {
        Lanes row = fields->rows[y], walled = (row << 1 | 1) & (row >> 1 | 1 << (WIDTH - 1));
        grains[y] = ~row & (whole ? walled | grains[y + 1] : walled);
    }
    for (int32_t top = fields->top, sinking = true; sinking; top--) {
        Lanes counts = {}, left = {};
        for (int32_t y = 0; y < top; y++) {
            counts += count_bits(grains[y]);
            left |= grains[y] = grains[y + 1] & ~fields->rows[y];
        }
        total += sum_bytes(counts);
        sinking = lanes_any(left);
    }
    return total;
}

static Lanes diversity(const Fields *fields) {
    /* The columns that are y high, one higher and two higher; and those with each step to their right. */
    Lanes covered = {}, higher[3] = {{}}, steps[5] = {{}}, count = {};
    for (int32_t y = fields->top; y >= 0; y--) {
        higher[2] = higher[1];
        higher[1] = higher[0];
        higher[0] = (y ? fields->rows[y - 1] : (Lanes){} + FULL_ROW) & ~covered;
        covered |= higher[0];
        for (int step = 0; step < 3; step++) {
            steps[2 + step] |= higher[0] & higher[step] >> 1;
            steps[2 - step] |= higher[step] & higher[0] >> 1;
        }
    }
    for (size_t step = 0; step < COUNT_OF(steps); step++)
        count -= steps[step] != 0;
    return count;
}

static void put(float *column, Lanes values, float unit) {
    int16_t whole[LANE_COUNT];
    lanes_store(whole, values);
    for (int lane = 0; lane < LANE_COUNT; lane++)
        column[lane] = (float)whole[lane] * unit;
}

static Lanes measure(const Fields *fields, const Tetromino *game, uint32_t first, size_t feature) {
    const Placements *placements = &game->placements;
    switch (feature) {
    case LANDING_HEIGHT: /* in half rows */
        return 2 * lanes_load(placements->bottom + first) + lanes_load(placements->tallness + first) - 1;
    case ERODED_CELLS:
        return fields->eroded_cells;
    case ROW_TRANSITIONS:
        return row_transitions(fields, game->height);
    case COLUMN_TRANSITIONS:
        return column_transitions(fields);
    case HOLES:
    case ROWS_WITH_HOLES:
        return holes(fields, feature == ROWS_WITH_HOLES);
    case WELLS:
    case WHOLE_WELLS:
        return wells(fields, feature == WHOLE_WELLS);
    case HOLE_DEPTH:
        return hole_depth(fields);
    default:
        return diversity(fields);
    }
}

VECTORISED static void fill(const Query *query) {
    const Tetromino *game = query->state;
    for (uint32_t first = 0; first < game->placements.count; first += LANE_COUNT) {
        Fields fields;
        land(&fields, game, first);
        clear_lines(&fields, game);
#pragma GCC unroll 16
        for (size_t feature = 0; feature < COUNT_OF(FEATURES); feature++)
            if (query->columns[feature])
                put(query->columns[feature] + first, measure(&fields, game, first, feature),
                    feature == LANDING_HEIGHT ? 0.5F : 1);
    }
}

const Evaluator kumite_evaluator = {
    .abi_version = EVALUATOR_ABI_VERSION,
    .name = "tetromino",
    .version = 1,
    .game = "tetromino",
    .rules_version = TETROMINO_RULES_VERSION,
    .features = FEATURES,
    .feature_count = COUNT_OF(FEATURES),
    .fill = fill,
};
