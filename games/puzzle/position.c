#include "games/puzzle/position.h"

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "games/base/memory.h"
#include "games/base/names.h"
#include "games/base/number.h"
#include "games/base/text.h"
#include "games/puzzle/puzzle.h"

enum { MOST_WORDS = COLUMNS + 1, MOST_PENDING = 1000000 };

typedef enum { KEY_TARGET, KEY_PIECE, KEY_NEXT, KEY_NEXT_TARGET, KEY_PENDING, KEY_OPPONENT, KEYS } Key;
static const char *const KEY_NAMES[KEYS + 1] = {"target",      "piece",   "next",
                                                "next-target", "pending", "opponent"};

/* The first words of a line, and how many it has in all. */
typedef struct {
    char *at[MOST_WORDS];
    int count;
} Words;

/* A field as it is written, from the top down. */
typedef struct {
    uint8_t blocks[ROWS][COLUMNS];
    int lines[ROWS];
    int count;
} Rows;

typedef struct {
    Puzzle *puzzle;
    int line;            /* where the reader is, or where the mistake is */
    int key_lines[KEYS]; /* 0 until the key is met */
    Rows rows[PUZZLE_SEATS];
} Reader;

static Words split_words(char *line) {
    Words words = {};
    line[strcspn(line, "#;")] = '\0';
    for (char *word = nullptr; (word = strsep(&line, " \t\r"));) {
        if (*word && words.count < MOST_WORDS)
            words.at[words.count] = word;
        words.count += *word != '\0';
    }
    return words;
}

static bool read_block(const char *word, uint8_t *block, Problem *problem) {
    const char *sign = word[1] ? nullptr : strchr(BLOCK_SIGNS, toupper((unsigned char)word[0]));
    int64_t number = BLOCK_NONE;
    if (sign)
        number = BLOCK_ADD + (sign - BLOCK_SIGNS);
    else if (strcmp(word, ".") != 0 && !number_parse_whole(word, 1, BLOCK_LARGEST_NUMBER, &number, problem))
        return problem_input(
            problem, "'%.40s' is not a block: write 1 to 99, + - * /, X for garbage, or . for none", word);
    *block = (uint8_t)number;
    return true;
}

static bool read_row(Reader *reader, const Words *words, Problem *problem) {
    Rows *rows = &reader->rows[reader->key_lines[KEY_OPPONENT] > 0];
    if (words->count != COLUMNS)
        return problem_input(problem, "a row has %d cells with spaces between them, but this one has %d",
                             COLUMNS, words->count);
    if (rows->count == ROWS)
        return problem_input(problem, "a field has at most %d rows", ROWS);
    for (int column = 0; column < COLUMNS; column++)
        if (!read_block(words->at[column], &rows->blocks[rows->count][column], problem))
            return problem_at(problem, "column %d", column + 1);
    rows->lines[rows->count++] = reader->line;
    return true;
}

static bool read_piece(const Words *words, Piece *piece, Problem *problem) {
    bool valid = words->count == 3 && read_block(words->at[1], &piece->first, problem) &&
                 read_block(words->at[2], &piece->second, problem) && block_is_number(piece->first) &&
                 piece->first <= BLOCK_LARGEST_DIGIT && piece->second != BLOCK_NONE &&
                 (piece->second <= BLOCK_LARGEST_DIGIT || block_is_operator(piece->second));
    return valid ||
           problem_input(problem,
                         "a piece is a digit from 1 to 9, then a digit or an operator, as in '%s 7 +'",
                         words->at[0]);
}

static bool read_target(const Words *words, Piece *piece, Problem *problem) {
    char typed[64] = "";
    for (int i = 1; i < words->count && i < MOST_WORDS; i++)
        snprintf(typed + strlen(typed), sizeof typed - strlen(typed), "%s%s", i > 1 ? " " : "", words->at[i]);
    int target = names_require(names_of_list(target_names), "target", typed, problem);
    piece->target = (uint8_t)target;
    return target >= 0;
}

static bool read_pending(const Words *words, PuzzleSide *side, Problem *problem) {
    int64_t pending = 0;
    if (words->count != 2)
        return problem_input(problem, "'pending' takes one number");
    if (!number_parse_whole(words->at[1], 0, MOST_PENDING, &pending, problem))
        return false;
    side->pending = (int32_t)pending;
    return true;
}

static bool read_key(Reader *reader, const Words *words, Problem *problem) {
    int key = names_require(names_of_list(KEY_NAMES), "keyword", words->at[0], problem);
    if (key < 0)
        return false;
    if (reader->key_lines[key])
        return problem_input(problem, "'%s' is already given on line %d", KEY_NAMES[key],
                             reader->key_lines[key]);
    reader->key_lines[key] = reader->line;
    Puzzle *puzzle = reader->puzzle;
    Piece *piece = key == KEY_NEXT || key == KEY_NEXT_TARGET ? &puzzle->next : &puzzle->piece;
    if (key == KEY_TARGET || key == KEY_NEXT_TARGET)
        return read_target(words, piece, problem);
    if (key == KEY_PIECE || key == KEY_NEXT)
        return read_piece(words, piece, problem);
    if (key == KEY_PENDING)
        return read_pending(words, &puzzle->sides[0], problem);
    return words->count == 1 ||
           problem_input(problem, "'opponent' stands alone, with its field on the lines below");
}

static bool read_line(Reader *reader, char *line, Problem *problem) {
    Words words = split_words(line);
    if (words.count == 0)
        return true;
    bool is_key = isalpha((unsigned char)words.at[0][0]) && isalpha((unsigned char)words.at[0][1]);
    return is_key ? read_key(reader, &words, problem) : read_row(reader, &words, problem);
}

static bool build_field(Reader *reader, const Rows *rows, Field *field, Problem *problem) {
    for (uint32_t row = 0; row < (uint32_t)rows->count; row++)
        for (uint32_t column = 0; column < COLUMNS; column++) {
            uint32_t written = (uint32_t)rows->count - 1 - row, block = rows->blocks[written][column];
            reader->line = rows->lines[written];
            if (block != BLOCK_NONE && field->heights[column] != row)
                return problem_input(problem, "column %u: this block floats above an empty cell", column + 1);
            if (block != BLOCK_NONE)
                field_stack(field, column, block);
        }
    for (uint32_t cell = 0; cell < PLANE_BITS; cell++)
        if (block_is_operator(field->blocks[cell]) && field_fires(field, cell)) {
            reader->line = rows->lines[(uint32_t)rows->count - 1 - cell % LANE_BITS];
            return problem_input(problem, "column %u: this operator would already have fired",
                                 cell / LANE_BITS + 1);
        }
    return field_legal_moves(field) ||
           problem_input(problem, "column %d: the center is blocked, so this game is already over",
                         CENTER + 1);
}

static bool finish_position(Reader *reader, Problem *problem) {
    Puzzle *puzzle = reader->puzzle;
    reader->line = 1;
    if (!reader->key_lines[KEY_TARGET])
        return problem_input(problem, "the position needs a target, as in 'target multiple 5'");
    if (!reader->key_lines[KEY_PIECE])
        return problem_input(problem, "the position needs a piece, as in 'piece 7 +'");
    if (!reader->key_lines[KEY_NEXT_TARGET])
        puzzle->next.target = puzzle->piece.target;
    for (int seat = 0; seat < PUZZLE_SEATS; seat++)
        if (!build_field(reader, &reader->rows[seat], &puzzle->sides[seat].field, problem))
            return false;
    return true;
}

bool position_read(void *state, const char *file, const char *text, Problem *problem) {
    Reader reader = {.puzzle = state};
    bool valid = true;
    for (; valid && *text; text += text_line_length_with_break(text)) {
        char *line = memory_printf("%.*s", (int)text_line_length(text), text);
        reader.line++;
        valid = read_line(&reader, line, problem);
        free(line);
    }
    return (valid && finish_position(&reader, problem)) || problem_at(problem, "%s:%d", file, reader.line);
}
