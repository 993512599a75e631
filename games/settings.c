#include "games/settings.h"

#include "games/base/names.h"
#include "games/base/number.h"

static void set_for_all(Settings *settings, uint32_t option, int32_t value) {
    for (int seat = 0; seat < GAME_MAX_SEATS; seat++)
        settings->value[seat][option] = value;
}

Settings settings_default(const Game *game) {
    Settings settings = {};
    for (uint32_t option = 0; option < game->option_count; option++)
        set_for_all(&settings, option, game->options[option].preset);
    return settings;
}

bool settings_parse(const Game *game, const char *name, const char *text, uint32_t *option, int32_t *value,
                    Problem *problem) {
    int found = names_require(NAMES_OF(game->options, game->option_count), "option", name, problem);
    if (found < 0)
        return false;
    const Option *known = &game->options[found];
    *option = (uint32_t)found;
    if (known->labels) {
        *value = names_require(names_of_list(known->labels), known->name, text, problem);
        return *value >= 0;
    }
    int64_t whole = 0;
    if (!number_parse_whole(text, known->low, known->high, &whole, problem))
        return problem_at(problem, "%s", known->name);
    *value = (int32_t)whole;
    return true;
}

bool settings_set(Settings *settings, const Game *game, const char *name, const char *text,
                  Problem *problem) {
    uint32_t option = 0;
    int32_t value = 0;
    if (!settings_parse(game, name, text, &option, &value, problem))
        return false;
    set_for_all(settings, option, value);
    return true;
}
