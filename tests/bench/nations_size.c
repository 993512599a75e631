/* How large a war of eight `normal` nations grows, what it costs, and what the level of detail changes.

       build/tests/bench/nations_size [GAMES]

   Every focus plays the same seeds, taking turns, so that a busy machine slows them alike. */
#include <stdio.h>
#include <sys/resource.h>

#include "games/base/number.h"
#include "games/rts/nations/nations.h"
#include "games/rts/nations/war.h"
#include "games/settings.h"
#include "harness/run/clock.h"
#include "harness/run/entrant.h"
#include "harness/run/match.h"

enum { FULL_TROOPS = 500, FULL_BUILDINGS = 2000 };

typedef struct {
    const char *name, *percent; /* of the map's width, and of its height */
    Arena arena;
    double seconds, slowest, ticks, troops, buildings, full_size;
} Focus;

/* Raises the peaks to what the war has now. Roads and bridges do not count as buildings. */
static void take_census(const War *war, int *most_troops, int *most_buildings) {
    int troops = 0, buildings = 0;
    for (const Nation *nation = war->nations; nation < war->nations + war->nation_count; nation++) {
        troops += nation->troops;
        for (int kind = PLOT_HALL; kind < PLOT_ROAD; kind++)
            buildings += nation->buildings[kind];
    }
    *most_troops = troops > *most_troops ? troops : *most_troops;
    *most_buildings = buildings > *most_buildings ? buildings : *most_buildings;
}

static bool play(Match *match, Focus *focus, const Agent *agent, uint64_t seed, Problem *problem) {
    double started = clock_seconds();
    match_start_alike(match, &focus->arena, agent, seed);
    const War *war = match->state;
    int troops = 0, buildings = 0, next_census = 0;
    for (Decision decision; nations_game.advance(match->state, &decision);) {
        if (!match_step(match, decision, problem))
            return false;
        if (war_tick(war) >= next_census) {
            take_census(war, &troops, &buildings);
            next_census += SECOND;
        }
    }
    double seconds = clock_seconds() - started;
    focus->seconds += seconds;
    focus->slowest = seconds > focus->slowest ? seconds : focus->slowest;
    focus->ticks += war_tick(war);
    focus->troops += troops;
    focus->buildings += buildings;
    focus->full_size += troops >= FULL_TROOPS && buildings >= FULL_BUILDINGS;
    return true;
}

static bool focus_init(Focus *focus, Problem *problem) {
    Settings settings = settings_default(&nations_game);
    bool set = settings_set(&settings, &nations_game, "nations", "8", problem) &&
               settings_set(&settings, &nations_game, "focus_width", focus->percent, problem) &&
               settings_set(&settings, &nations_game, "focus_height", focus->percent, problem);
    focus->arena = arena_of(&nations_game, &settings);
    return set;
}

static void print_row(const Focus *focus, double games) {
    printf("%-10s %8.1f %8.1f %9.2f %7.0f %7.0f %10.0f %9.1f%%\n", focus->name, 1e3 * focus->seconds / games,
           1e3 * focus->slowest, 1e6 * focus->seconds / focus->ticks, focus->ticks / games,
           focus->troops / games, focus->buildings / games, 100 * focus->full_size / games);
}

static bool run(const char *games_text, Problem *problem) {
    Focus focuses[] = {{.name = "whole map", .percent = "100"},
                       {.name = "a quarter", .percent = "50"},
                       {.name = "nothing", .percent = "0"}};
    int64_t games = 0;
    bool going = number_parse_whole(games_text, 1, 1000000, &games, problem);
    for (size_t i = 0; going && i < COUNT_OF(focuses); i++)
        going = focus_init(&focuses[i], problem);
    Entrant *normal = going ? entrant_read(&nations_game, "normal", problem) : nullptr;
    if (!normal)
        return false;

    static Match match;
    for (uint64_t seed = 0; seed < (uint64_t)games; seed++)
        for (size_t i = 0; going && i < COUNT_OF(focuses); i++)
            going = play(&match, &focuses[i], normal->agent, seed, problem);
    match_destroy(&match);
    entrant_destroy(normal);
    if (!going)
        return false;

    puts("in focus   ms/match  slowest   us/tick   ticks  troops  buildings  full size");
    for (size_t i = 0; i < COUNT_OF(focuses); i++)
        print_row(&focuses[i], (double)games);
    struct rusage usage;
    getrusage(RUSAGE_SELF, &usage);
    printf("peak memory: %.1f MB\n", (double)usage.ru_maxrss / 1024);
    return true;
}

int main(int count, char **words) {
    Problem problem;
    if (run(count > 1 ? words[1] : "50", &problem))
        return 0;
    fprintf(stderr, "%s\n", problem.message);
    return (int)problem.kind;
}
