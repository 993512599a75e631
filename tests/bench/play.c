/* Whether a game is worth tuning: an agent plays itself, and this prints what a run does not store.

       build/tests/bench/play GAME AGENT GAMES [OPTION=VALUE...]

   It works for any game whose `outcome` gives the ticks so far in the middle of a match. */
#include <ctype.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#include "games/base/memory.h"
#include "games/base/number.h"
#include "games/settings.h"
#include "harness/run/catalog.h"
#include "harness/run/entrant.h"
#include "harness/run/match.h"

enum {
    MAX_WORDS = 128,
    NAMED_GAMES = 100, /* naming a move takes longer than choosing it, so only the first games do */
    REDRAW_STRIDE = 500,
};

typedef struct {
    uint32_t count;
    char words[MAX_WORDS][GAME_MOVE_NAME_SIZE];
    uint64_t uses[MAX_WORDS];
} Words;

typedef struct {
    Match match, twin; /* the twin decides again after the hidden part is redrawn */
    int64_t games;
    int64_t *ticks, *hashes;
    double outcomes[GAME_MAX_SEATS], tick_started, slowest_tick;
    uint64_t draws, decisions, follow_ups, most_candidates, redraws, changed;
    Words endings, moves;
} Study;

/* Processor time, so that another program that takes the core for a moment does not look like a slow tick. */
static double work_seconds() {
    return (double)clock() / CLOCKS_PER_SEC;
}

static void words_add(Words *words, const char *word) {
    uint32_t i = 0;
    while (i < words->count && strcmp(words->words[i], word) != 0)
        i++;
    if (i == MAX_WORDS)
        return;
    if (i == words->count)
        snprintf(words->words[words->count++], GAME_MOVE_NAME_SIZE, "%s", word);
    words->uses[i]++;
}

static void note_move(Study *study, Decision decision, Move move) {
    char name[GAME_MOVE_NAME_SIZE], *rest = nullptr;
    study->match.arena->game->name_move(study->match.state, decision, move, name);
    for (char *word = strtok_r(name, " ", &rest); word; word = strtok_r(nullptr, " ", &rest))
        if (isalpha((unsigned char)*word))
            words_add(&study->moves, word);
}

/* `random` is the stream that the real player had before it decided. */
static bool decide_again(Study *study, Decision decision, Random random, Move move, Problem *problem) {
    const Arena *arena = study->match.arena;
    Player *player = &study->twin.players[decision.seat];
    double started = work_seconds();
    memcpy(study->twin.state, study->match.state, arena->shape.state_size);
    arena->game->forget(study->twin.state, decision.seat, study->redraws++);
    player->random = random;
    Move again;
    if (!player_decide(player, study->twin.state, decision, &again, problem))
        return false;
    study->changed += again.site != move.site || again.deed != move.deed;
    study->tick_started += work_seconds() - started;
    return true;
}

static bool study_decision(Study *study, Decision decision, bool named, Problem *problem) {
    Player *player = &study->match.players[decision.seat];
    Random random = player->random;
    uint64_t candidates = player->candidates;
    Move move;
    if (!player_decide(player, study->match.state, decision, &move, problem))
        return false;

    candidates = player->candidates - candidates;
    study->most_candidates = candidates > study->most_candidates ? candidates : study->most_candidates;
    study->follow_ups += decision.follow_up;
    if (named)
        note_move(study, decision, move);
    if (++study->decisions % REDRAW_STRIDE == 0 && !decide_again(study, decision, random, move, problem))
        return false;
    study->match.arena->game->play(study->match.state, decision, move);
    return true;
}

static void note_outcome(Study *study, int64_t number, const Outcome *outcome) {
    int32_t seats = study->match.arena->shape.seats, winners = 0;
    for (int32_t seat = 0; seat < seats; seat++) {
        winners += outcome->rank[seat] == 1;
        for (int32_t other = 0; other < seats; other++)
            if (other != seat)
                study->outcomes[seat] += (outcome->rank[seat] < outcome->rank[other]) +
                                         0.5 * (outcome->rank[seat] == outcome->rank[other]);
    }
    study->draws += winners > 1;
    study->ticks[number] = outcome->ticks;
    study->hashes[number] = (int64_t)(match_hash(&study->match) >> 1);
    words_add(&study->endings, outcome->ending);
}

/* A tick is timed from its first decision to the first of a later tick, which takes in any between them. */
static void end_tick(Study *study) {
    double now = work_seconds(), seconds = now - study->tick_started;
    study->slowest_tick = seconds > study->slowest_tick ? seconds : study->slowest_tick;
    study->tick_started = now;
}

static bool study_game(Study *study, const Arena *arena, const Agent *agent, int64_t number,
                       Problem *problem) {
    match_start_alike(&study->match, arena, agent, (uint64_t)number);
    match_start_alike(&study->twin, arena, agent, (uint64_t)number);
    Outcome outcome = {};
    study->tick_started = work_seconds();
    for (bool goes_on = true; goes_on;) {
        Decision decision;
        int64_t tick = outcome.ticks;
        goes_on = arena->game->advance(study->match.state, &decision);
        arena->game->outcome(study->match.state, &outcome);
        if (outcome.ticks != tick)
            end_tick(study);
        if (goes_on && !study_decision(study, decision, number < NAMED_GAMES, problem))
            return false;
    }
    note_outcome(study, number, &outcome);
    return true;
}

static int compare_numbers(const void *a, const void *b) {
    return (*(const int64_t *)a > *(const int64_t *)b) - (*(const int64_t *)a < *(const int64_t *)b);
}

static void print_words(const char *title, const Words *words, double scale) {
    printf("%s:", title);
    for (uint32_t i = 0; i < words->count; i++)
        printf("%s %s %.2f", i ? "," : "", words->words[i], (double)words->uses[i] * scale);
    puts("");
}

static void print_study(Study *study) {
    double games = (double)study->games;
    int32_t seats = study->match.arena->shape.seats;
    qsort(study->ticks, (size_t)study->games, sizeof *study->ticks, compare_numbers);
    qsort(study->hashes, (size_t)study->games, sizeof *study->hashes, compare_numbers);
    int64_t distinct = 1;
    for (int64_t i = 1; i < study->games; i++)
        distinct += study->hashes[i] != study->hashes[i - 1];

    for (int32_t seat = 0; seats > 1 && seat < seats; seat++)
        printf("mean outcome of seat %d: %.1f%%\n", seat, 100 * study->outcomes[seat] / games / (seats - 1));
    printf("draws: %.2f%%\n", 100 * (double)study->draws / games);
    print_words("endings, in percent", &study->endings, 100 / games);
    printf("distinct games: %" PRId64 " of %" PRId64 "\n", distinct, study->games);
    printf("median length: %" PRId64 " ticks\n", study->ticks[study->games / 2]);
    printf("slowest tick: %.2f ms\n", study->slowest_tick * 1e3);
    printf("decisions a game: %.0f, of which follow-ups: %.0f\n", (double)study->decisions / games,
           (double)study->follow_ups / games);
    printf("most candidates scored in a decision: %" PRIu64 "\n", study->most_candidates);
    printf("decisions changed by redrawing what is hidden: %" PRIu64 " of %" PRIu64 "\n", study->changed,
           study->redraws);
    print_words("words of the chosen moves, a game", &study->moves,
                1 / (games < NAMED_GAMES ? games : NAMED_GAMES));
}

static bool study_games(const Arena *arena, const Agent *agent, int64_t games, Problem *problem) {
    Study *study = memory_zeroed(1, sizeof *study);
    study->games = games;
    study->ticks = memory_zeroed((size_t)games, sizeof *study->ticks);
    study->hashes = memory_zeroed((size_t)games, sizeof *study->hashes);
    bool played = true;
    for (int64_t number = 0; played && number < games; number++)
        played = study_game(study, arena, agent, number, problem);
    if (played)
        print_study(study);
    match_destroy(&study->match);
    match_destroy(&study->twin);
    free(study->ticks);
    free(study->hashes);
    free(study);
    return played;
}

static bool run(int count, char **words, Problem *problem) {
    if (count < 4)
        return problem_input(problem, "usage: %s GAME AGENT GAMES [OPTION=VALUE...]", words[0]);
    const Game *game = catalog_game(words[1], problem);
    int64_t games = 0;
    if (!game || !number_parse_whole(words[3], 1, 1000000, &games, problem))
        return false;
    Settings settings = settings_default(game);
    for (int i = 4; i < count; i++) {
        char *value = words[i], *name = strsep(&value, "=");
        if (!settings_set(&settings, game, name, value ? value : "", problem))
            return false;
    }
    Arena arena = arena_of(game, &settings);
    Entrant *entrant = entrant_read(game, words[2], problem);
    bool studied = entrant && study_games(&arena, entrant->agent, games, problem);
    entrant_destroy(entrant);
    return studied;
}

int main(int count, char **words) {
    Problem problem;
    if (run(count, words, &problem))
        return 0;
    fprintf(stderr, "%s\n", problem.message);
    return (int)problem.kind;
}
