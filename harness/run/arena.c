#include "harness/run/arena.h"

#include <stdio.h>
#include <string.h>

#include "games/settings.h"
#include "harness/check/declaration.h"
#include "harness/external/external.h"
#include "harness/run/catalog.h"

Arena arena_of(const Game *game, const Settings *settings) {
    return (Arena){.game = game, .settings = *settings, .shape = game->shape(settings)};
}

bool arena_open(Arena *arena, const char *name, double timeout, Problem *problem) {
    *arena = (Arena){.timeout = timeout};
    if (!game_is_external(name))
        arena->game = catalog_game(name, problem);
    else if ((arena->external = external_open(name, timeout, problem)))
        arena->game = arena->external->game;
    if (arena->game)
        arena->settings = settings_default(arena->game);
    return arena->game;
}

bool arena_set(Arena *arena, const char *option, const char *value, Problem *problem) {
    if (!arena->external)
        return settings_set(&arena->settings, arena->game, option, value, problem);
    if (!*option)
        return problem_input(problem, "the option's name is missing");
    arena->external = external_with(arena->external, option, value);
    return true;
}

bool arena_settle(Arena *arena, Problem *problem) {
    if (!arena->external) {
        arena->shape = arena->game->shape(&arena->settings);
        return declaration_check_shape(&arena->shape, problem) ||
               problem_at(problem, "%s", arena->game->name);
    }
    if (!external_greet(arena->external, problem))
        return false;
    const Greeting *greeting = &arena->external->greeting;
    arena->shape = (Shape){.seats = greeting->seats, .symmetric = greeting->symmetric};
    return true;
}

/* Sets each member of `values` that is named by `prefix` and then an option. */
static bool set_each(Arena *arena, json_t *values, const char *prefix, Problem *problem) {
    for (void *item = json_object_iter(values); item; item = json_object_iter_next(values, item)) {
        const char *name = json_object_iter_key(item);
        const json_t *value = json_object_iter_value(item);
        char number[32];
        snprintf(number, sizeof number, "%.15g", json_number_value(value));
        if (strncmp(name, prefix, strlen(prefix)) == 0 &&
            !arena_set(arena, name + strlen(prefix),
                       json_is_string(value) ? json_string_value(value) : number, problem))
            return false;
    }
    return true;
}

bool arena_vary(Arena *arena, json_t *point, Problem *problem) {
    return set_each(arena, point, "game.", problem) && arena_settle(arena, problem);
}

json_t *arena_options(const Arena *arena) {
    json_t *options = arena->external ? json_copy(arena->external->options) : json_object();
    for (uint32_t i = 0; i < arena->game->option_count; i++) {
        const Option *option = &arena->game->options[i];
        int32_t value = arena->settings.value[0][i];
        json_object_set_new(options, option->name,
                            option->labels ? json_string(option->labels[value]) : json_integer(value));
    }
    return options;
}

bool arena_restore(Arena *arena, json_t *options, Problem *problem) {
    if (!arena->external)
        return set_each(arena, options, "", problem);
    arena->external = external_under(arena->external, options);
    return true;
}

void arena_close(Arena *arena) {
    external_close(arena->external);
    arena->external = nullptr;
}
