#include "harness/check/conformance.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "games/base/bounds.h"
#include "games/base/memory.h"
#include "games/base/text.h"
#include "harness/check/walk.h"

enum { GUARD_SIZE = 4096, GUARD_BYTE = 0x5A };
enum {
    STEPS_WITH_A_GUARD = 2000,
    STEPS_IN_STEP = 20,
    STEPS_AFTER_FORGETTING = 20,
    MOST_DECISIONS_IN_A_GAME = 10000000
};

static int by_name(const void *a, const void *b) {
    return strcmp(a, b);
}

/* Two equal codes give two equal names, so this covers sites and deeds too. */
static bool inspect_moves(Walk *walk, Problem *problem) {
    Choice *choice = &walk->surveys[0].choice;
    choice_begin(choice, walk_copy(walk), walk->decision, false);
    choice_pair(choice);
    char (*names)[GAME_MOVE_NAME_SIZE] = memory_zeroed(choice->pairs.count, sizeof *names);
    for (uint32_t pair = 0; pair < choice->pairs.count; pair++)
        walk->game->name_move(choice->state, walk->decision, choice_move(choice, pair), names[pair]);
    qsort(names, choice->pairs.count, sizeof *names, by_name);
    bool sound = *names[0] || problem_failed(problem, "a move has no name");
    for (uint32_t pair = 0; sound && pair < choice->pairs.count; pair++)
        sound = text_is_utf8(names[pair]) || problem_failed(problem, "a move's name is not UTF-8 text");
    for (uint32_t pair = 1; sound && pair < choice->pairs.count; pair++)
        if (strcmp(names[pair - 1], names[pair]) == 0)
            sound = problem_failed(problem, "two moves are both '%s'", names[pair]);
    free(names);
    return sound;
}

static bool inspect_readers(Walk *walk, Problem *problem) {
    const void *state = walk_copy(walk);
    size_t cells = (size_t)walk->shape->canvas_width * (size_t)walk->shape->canvas_height;
    Canvas canvas = {.width = walk->shape->canvas_width,
                     .height = walk->shape->canvas_height,
                     .cells = memory_zeroed(cells, sizeof(CanvasCell))};
    if (walk->game->draw)
        walk->game->draw(state, &canvas);
    free(canvas.cells);
    return survey_take(&walk->surveys[0], state, walk->decision, problem) &&
           (walk_is_copy(walk) || problem_failed(problem, "list, draw or an evaluator changed the state"));
}

/* Plays a few random moves, or fewer if the game ends. Returns whether it has. */
static bool play_on(Walk *walk, void *state, uint32_t steps) {
    Decision decision = walk->decision;
    for (uint32_t step = 0; step < steps; step++) {
        walk_play_at_random(walk, state, decision);
        if (!walk->game->advance(state, &decision))
            return true;
    }
    return false;
}

/* Plays the first game again from its start, with marked bytes after the state. */
static bool inspect_bounds(Walk *walk, Problem *problem) {
    size_t size = walk->shape->state_size, end = size + GUARD_SIZE;
    unsigned char *state = memset(memory_aligned(end), 0, size);
    memset(state + size, GUARD_BYTE, GUARD_SIZE);
    walk->game->start(state, &walk->match.settings, walk->subject->seed);
    Decision decision;
    for (uint32_t step = 0; step < STEPS_WITH_A_GUARD && walk->game->advance(state, &decision); step++)
        walk_play_at_random(walk, state, decision);
    while (end > size && state[end - 1] == GUARD_BYTE)
        end--;
    free(state);
    return end == size ||
           problem_failed(problem, "state_size is %zu, but a hook wrote to byte %zu", size, end - 1);
}

/* A pointer in the state, or a variable outside it, makes the second copy go another way than the first. */
static bool inspect_copies(Walk *walk, Problem *problem) {
    size_t size = walk->shape->state_size;
    void *before = memcpy(memory_aligned(size), walk->match.state, size), *second = memory_aligned(size);
    Random random = walk->random;
    play_on(walk, walk_copy(walk), STEPS_IN_STEP);
    walk->random = random;
    play_on(walk, memcpy(second, before, size), STEPS_IN_STEP);
    bool untouched = memcmp(before, walk->match.state, size) == 0,
         alike = memcmp(second, walk->twin.state, size) == 0;
    free(before);
    free(second);
    if (!untouched)
        return problem_failed(problem, "playing on a copy changed the original: the state holds a pointer");
    return alike || problem_failed(problem, "the same moves on two copies gave different states");
}

static bool is_feature_equal(const Choice *expected, const Choice *actual, uint32_t feature,
                             const char *cause, Problem *problem) {
    const char *name = expected->plan->agent->features[feature].name;
    for (uint32_t pair = 0; pair < expected->pairs.count; pair++) {
        float before = choice_value(expected, feature, pair), after = choice_value(actual, feature, pair);
        if (!isfinite(before))
            return problem_failed(problem, "feature '%s' is not a finite number", name);
        if (isnan(after))
            return problem_failed(problem, "feature '%s' is left unwritten, or is not a number, %s", name,
                                  cause);
        if (before != after)
            return problem_failed(problem, "feature '%s' goes from %g to %g %s", name, before, after, cause);
    }
    return true;
}

static bool are_features_equal(const Choice *expected, const Choice *actual, const char *cause,
                               Problem *problem) {
    for (uint32_t feature = 0; feature < expected->plan->agent->feature_count; feature++)
        if (actual->columns[feature] && !is_feature_equal(expected, actual, feature, cause, problem))
            return false;
    return true;
}

static bool share_an_evaluator(const Agent *agent, uint32_t feature, uint32_t other) {
    uint32_t end = 0;
    for (uint32_t i = 0; end <= least(feature, other); i++)
        end += agent->evaluators[i]->feature_count;
    return most(feature, other) < end;
}

/* Asks an evaluator for one feature alone, in a column that starts with no number in it. */
static bool is_same_alone(Walk *walk, uint32_t feature, Problem *problem) {
    Choice *alone = &walk->surveys[1].choice;
    const Agent *agent = alone->plan->agent;
    Scope scope = plan_scope(alone->plan, feature);
    choice_begin(alone, walk->match.state, walk->decision, false);
    choice_pair(alone);
    for (uint32_t i = 0; i < choice_size(alone, scope); i++)
        alone->columns[feature][i] = NAN;
    float *columns[AGENT_MAX_FEATURES];
    memcpy(columns, alone->columns, sizeof columns);
    for (uint32_t other = 0; other < agent->feature_count; other++)
        if (other != feature && share_an_evaluator(agent, feature, other))
            alone->columns[other] = nullptr;
    choice_fill(alone, scope);
    memcpy(alone->columns, columns, sizeof columns);
    return is_feature_equal(&walk->surveys[0].choice, alone, feature, "when it is asked for alone", problem);
}

/* The twin's own player asks for its few features only, in the opposite order, and keeps its scratch memory
   from one visit to the next. */
static bool inspect_features(Walk *walk, Problem *problem) {
    Choice *sparing = &walk->twin.players[walk->decision.seat].choice;
    choice_begin(sparing, walk->match.state, walk->decision, true);
    choice_pair(sparing);
    for (Scope scope = SCOPE_COUNT; scope--;)
        choice_fill(sparing, scope);
    return survey_take(&walk->surveys[0], walk->match.state, walk->decision, problem) &&
           are_features_equal(&walk->surveys[0].choice, &walk->surveys[0].choice, "", problem) &&
           are_features_equal(&walk->surveys[0].choice, sparing,
                              "when fewer are asked for, or scratch memory is kept", problem) &&
           is_same_alone(walk, random_below(&walk->random, walk->subject->agent->feature_count), problem);
}

static bool decide_afresh(Walk *walk, const void *state, Move *move, Problem *problem) {
    Player *player = &walk->twin.players[walk->decision.seat];
    player->random = walk->match.players[walk->decision.seat].random;
    player->choice.fresh_scratch = UINT32_MAX;
    return player_decide(player, state, walk->decision, move, problem);
}

static bool are_moves_equal(const Choice *a, const Choice *b) {
    bool equal = a->pairs.count == b->pairs.count;
    for (uint32_t pair = 0; equal && pair < a->pairs.count; pair++)
        equal = choice_move(a, pair).site == choice_move(b, pair).site &&
                choice_move(a, pair).deed == choice_move(b, pair).deed;
    return equal;
}

static bool inspect_forgetting(Walk *walk, Problem *problem) {
    void *redrawn = walk_copy(walk);
    walk->game->forget(redrawn, walk->decision.seat, random_next(&walk->random));
    if (!walk_is_copy(walk))
        *problem->message = '\0'; /* withdraws the remark of check_forgetting() */
    Move before, after;
    if (!survey_take(&walk->surveys[0], walk->match.state, walk->decision, problem) ||
        !survey_take(&walk->surveys[1], redrawn, walk->decision, problem))
        return false;
    if (!are_moves_equal(&walk->surveys[0].choice, &walk->surveys[1].choice))
        return problem_failed(problem, "the legal moves depend on what the seat cannot see");
    if (!are_features_equal(&walk->surveys[0].choice, &walk->surveys[1].choice,
                            "when hidden state is redrawn", problem) ||
        !decide_afresh(walk, walk->match.state, &before, problem) ||
        !decide_afresh(walk, redrawn, &after, problem))
        return false;
    play_on(walk, redrawn, STEPS_AFTER_FORGETTING);
    return (before.site == after.site && before.deed == after.deed) ||
           problem_failed(problem, "lookahead sees something that forget does not redraw");
}

static bool is_outcome_sound(const Outcome *outcome, int32_t seats, Problem *problem) {
    for (int32_t seat = 0; seat < seats; seat++) {
        int32_t rank = 1;
        for (int32_t other = 0; other < seats; other++)
            rank += outcome->rank[other] < outcome->rank[seat];
        if (outcome->rank[seat] != rank)
            return problem_failed(problem, "seat %d has rank %d, but %d did better", seat,
                                  outcome->rank[seat], rank - 1);
        if (!isfinite(outcome->score[seat]))
            return problem_failed(problem, "the score of seat %d is not a finite number", seat);
    }
    return (outcome->ending && *outcome->ending) || problem_failed(problem, "the outcome names no ending");
}

static bool inspect_ending(Walk *walk, Problem *problem) {
    void *state = walk_copy(walk);
    if (!play_on(walk, state, MOST_DECISIONS_IN_A_GAME))
        return problem_failed(problem, "random play goes on for over %d decisions", MOST_DECISIONS_IN_A_GAME);
    Outcome outcome = {};
    Decision decision;
    walk->game->outcome(state, &outcome);
    return is_outcome_sound(&outcome, walk->shape->seats, problem) &&
           (!walk->game->advance(state, &decision) ||
            problem_failed(problem, "the game goes on after its end"));
}

/* The twin has started on the same seed, and makes every move too. */
static bool inspect_replay(Walk *walk, Problem *problem) {
    Decision decision;
    if (!walk->game->advance(walk->twin.state, &decision) || !walk_is_copy(walk))
        return problem_failed(problem, "the same seed and agent gave another game");
    return match_step(&walk->twin, decision, problem);
}

static bool check_replay(const Subject *subject, Problem *problem) {
    Subject closely = *subject;
    closely.stride = 1;
    return walk_games(&closely, inspect_replay, problem);
}

/* Each look plays a whole game, so there are few. */
static bool check_ending(const Subject *subject, Problem *problem) {
    Subject seldom = *subject;
    seldom.stride = 1 + subject->decisions / 3;
    return walk_games(&seldom, inspect_ending, problem);
}

static bool check_bounds(const Subject *subject, Problem *problem) {
    Subject once = *subject;
    once.decisions = 1;
    return walk_games(&once, inspect_bounds, problem);
}

static bool check_moves(const Subject *subject, Problem *problem) {
    return walk_games(subject, inspect_moves, problem);
}

static bool check_readers(const Subject *subject, Problem *problem) {
    return walk_games(subject, inspect_readers, problem);
}

static bool check_copies(const Subject *subject, Problem *problem) {
    return walk_games(subject, inspect_copies, problem);
}

static bool check_features(const Subject *subject, Problem *problem) {
    return walk_games(subject, inspect_features, problem);
}

static bool check_forgetting(const Subject *subject, Problem *problem) {
    problem_add(problem,
                "forget changes nothing, which is right only in a game with no chance and no secrets");
    return walk_games(subject, inspect_forgetting, problem);
}

const ConformanceCheck conformance_checks[] = {
    {"moves are legal and distinct", check_moves},
    {"hooks write only within the state", check_bounds},
    {"looking at a state does not change it", check_readers},
    {"copies stay in step", check_copies},
    {"the same seed gives the same game", check_replay},
    {"features are finite, and independent of each other", check_features},
    {"redrawing hidden state never changes a decision", check_forgetting},
    {"games end, with sound ranks", check_ending},
};
const size_t conformance_check_count = COUNT_OF(conformance_checks);
