#include "harness/check/declaration.h"

#include <inttypes.h>
#include <string.h>

#include "agents/agent.h"
#include "games/base/names.h"
#include "games/base/text.h"
#include "games/settings.h"

#define LETTERS "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ"

enum { MAX_NAME_LENGTH = 63, MAX_STATE_SIZE = 1 << 28, MAX_PAIRS = 1 << 24, MAX_CANVAS_SIDE = 4096 };

static bool is_word(const char *text) {
    size_t length = strspn(text, LETTERS "0123456789_-");
    return length > 0 && length <= MAX_NAME_LENGTH && !text[length];
}

static bool require(bool is_set, const char *member, Problem *problem) {
    if (!is_set)
        problem_input(problem, "'%s' is not set", member);
    return is_set;
}

static bool check_range(const char *member, int64_t value, int64_t low, int64_t high, Problem *problem) {
    return (value >= low && value <= high) ||
           problem_input(problem, "'%s' is %" PRId64 ", and must be from %" PRId64 " to %" PRId64, member,
                         value, low, high);
}

bool declaration_check_name(const char *name, Problem *problem) {
    return require(name, "name", problem) &&
           ((is_word(name) && strspn(name, LETTERS) > 0) ||
            problem_input(problem,
                          "the name '%.100s' must be a letter, then up to %d letters, digits, _ or -", name,
                          MAX_NAME_LENGTH - 1));
}

static bool check_help(const char *help, Problem *problem) {
    return require(help, "help", problem) &&
           (text_is_utf8(help) || problem_input(problem, "'help' is not UTF-8 text"));
}

/* Names are looked up in any letter case. */
static bool check_unique(Names names, size_t index, Problem *problem) {
    const char *name = names_at(names, index);
    return names_find(names, name) == (int)index || problem_input(problem, "'%s' is there twice", name);
}

static bool check_labels(const char *const *labels, Problem *problem) {
    if (labels && !labels[0])
        return problem_input(problem, "'labels' is an empty list");
    for (size_t i = 0; labels && labels[i]; i++) {
        if (!is_word(labels[i]))
            return problem_input(problem, "the label '%.100s' is not one word", labels[i]);
        if (!check_unique(names_of_list(labels), i, problem))
            return false;
    }
    return true;
}

/* What an option and a feature have in common. */
static bool check_item(Names names, size_t index, const char *help, const char *const *labels,
                       Problem *problem) {
    return declaration_check_name(names_at(names, index), problem) && check_unique(names, index, problem) &&
           check_help(help, problem) && check_labels(labels, problem);
}

static bool check_options(const Game *game, Problem *problem) {
    if (!check_range("option_count", game->option_count, 0, GAME_MAX_OPTIONS, problem) ||
        !require(game->options || !game->option_count, "options", problem))
        return false;
    for (uint32_t i = 0; i < game->option_count; i++) {
        const Option *option = &game->options[i];
        int64_t low = option->labels ? 0 : option->low,
                high = option->labels ? (int64_t)names_of_list(option->labels).count - 1 : option->high;
        if (!check_item(NAMES_OF(game->options, game->option_count), i, option->help, option->labels,
                        problem) ||
            !check_range("preset", option->preset, low, high, problem))
            return problem_at(problem, "options[%" PRIu32 "]", i);
    }
    return true;
}

static bool check_controls(const Controls *controls, Problem *problem) {
    return (require(controls->how_to_play, "how_to_play", problem) &&
            require(controls->keys, "keys", problem) && require(controls->handle, "handle", problem) &&
            require(controls->steer, "steer", problem) && require(controls->draw, "draw", problem)) ||
           problem_at(problem, "controls");
}

static bool check_stage(const Stage *stage, Problem *problem) {
    return (require(stage->ticks_per_second, "ticks_per_second", problem) &&
            require(stage->legend, "legend", problem) && require(stage->step, "step", problem) &&
            require(stage->identify, "identify", problem) && require(stage->locate, "locate", problem) &&
            (!stage->controls || check_controls(stage->controls, problem))) ||
           problem_at(problem, "stage");
}

static bool check_hooks(const Game *game, Problem *problem) {
    return require(game->shape, "shape", problem) && require(game->start, "start", problem) &&
           require(game->advance, "advance", problem) && require(game->list, "list", problem) &&
           require(game->play, "play", problem) && require(game->forget, "forget", problem) &&
           require(game->outcome, "outcome", problem) && require(game->name_move, "name_move", problem) &&
           require(game->draw, "draw", problem) && (!game->stage || check_stage(game->stage, problem));
}

bool declaration_check_shape(const Shape *shape, Problem *problem) {
    return (check_range("seats", shape->seats, 1, GAME_MAX_SEATS, problem) &&
            check_range("state_size", (int64_t)shape->state_size, 1, MAX_STATE_SIZE, problem) &&
            check_range("unhashed_size", (int64_t)shape->unhashed_size, 0, (int64_t)shape->state_size - 1,
                        problem) &&
            check_range("max_sites", shape->max_sites, 1, GAME_MAX_CHOICES, problem) &&
            check_range("max_deeds", shape->max_deeds, 1, GAME_MAX_CHOICES, problem) &&
            check_range("max_sites x max_deeds", (int64_t)shape->max_sites * shape->max_deeds, 1, MAX_PAIRS,
                        problem) &&
            check_range("canvas_width", shape->canvas_width, 1, MAX_CANVAS_SIDE, problem) &&
            check_range("canvas_height", shape->canvas_height, 1, MAX_CANVAS_SIDE, problem)) ||
           problem_at(problem, "shape");
}

static bool check_default_shape(const Game *game, Problem *problem) {
    Settings settings = settings_default(game);
    Shape shape = game->shape(&settings);
    return declaration_check_shape(&shape, problem);
}

bool declaration_check_game(const Game *game, Problem *problem) {
    return (declaration_check_name(game->name, problem) && check_help(game->help, problem) &&
            require(game->tuning_games, "tuning_games", problem) && check_options(game, problem) &&
            check_hooks(game, problem) && check_default_shape(game, problem)) ||
           problem_at(problem, "kumite_game");
}

static bool check_features(const Evaluator *evaluator, Problem *problem) {
    if (!require(evaluator->features, "features", problem) ||
        !check_range("feature_count", evaluator->feature_count, 1, AGENT_MAX_FEATURES, problem))
        return false;
    for (uint32_t i = 0; i < evaluator->feature_count; i++) {
        const Feature *feature = &evaluator->features[i];
        if (!check_item(NAMES_OF(evaluator->features, evaluator->feature_count), i, feature->help,
                        feature->labels, problem) ||
            !check_range("scope", feature->scope, 0, SCOPE_COUNT - 1, problem))
            return problem_at(problem, "features[%" PRIu32 "]", i);
    }
    return true;
}

bool declaration_check_evaluator(const Evaluator *evaluator, Problem *problem) {
    return (declaration_check_name(evaluator->name, problem) && require(evaluator->game, "game", problem) &&
            require(evaluator->fill, "fill", problem) && check_features(evaluator, problem)) ||
           problem_at(problem, "kumite_evaluator");
}
