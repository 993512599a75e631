/* `nations` as a whole: its maps, conquest, fog, level of detail, and the tallies that it keeps. */
#include "games/base/memory.h"
#include "games/settings.h"
#include "harness/run/entrant.h"
#include "harness/run/match.h"
#include "tests/support/exercise.h"
#include "tests/support/test.h"

enum { MINUTE = 60 * SECOND };

static Problem problem;

static Cell capital_of(const War *war, int nation) {
    const City *city = war->cities;
    while (city->owner != nation)
        city++;
    return city->corner;
}

/* The cell that lies from this nation's capital as `cell` does from the other's. Southern nations are upside
   down. */
static Cell seen_from(const War *war, Cell capital, Cell other_capital, Cell cell) {
    int x = war_wrap(war, cell.x - other_capital.x + capital.x);
    return cell_at(x, capital.y == other_capital.y ? cell.y : war->grid.height - 1 - cell.y);
}

static void test_the_world_is_the_same_from_every_capital_and_every_border_can_be_crossed(void **) {
    for (int game = 0; game < 70; game++) {
        char *options = memory_printf("nations=%d", 2 + game % 7);
        const War *war = exercise_start((uint64_t)game, options);
        free(options);
        for (int nation = 1; nation < war->nation_count; nation++) {
            Cell first = capital_of(war, 0), capital = capital_of(war, nation);
            int differences = 0;
            for (uint32_t index = 0; index < grid_size(war->grid); index++) {
                uint32_t twin =
                    grid_index(war->grid, seen_from(war, capital, first, grid_cell(war->grid, index)));
                differences += war->plots[twin] != war->plots[index] ||
                               war->plot_hp[twin] != war->plot_hp[index] ||
                               !war->occupants[TIER_GROUND][twin] != !war->occupants[TIER_GROUND][index];
            }
            assert_int_equal(differences, 0);
        }
        for (const City *city = war->cities; city < war->cities + war->city_count; city++)
            for (int direction = 0; direction < DIRECTIONS; direction++)
                assert_in_range(route_steps(war, city->neighbours[direction], city->hall), 0, 32);
    }
}

static void surround(int city, int nation) {
    for (int direction = 0; direction < DIRECTIONS; direction++) {
        Cell offset = direction_offset(direction);
        exercise_troop(nation, TROOP_TANK, exercise_cell(city, offset.x, offset.y), city);
    }
}

static void test_taking_a_hall_takes_its_city_and_the_last_ends_the_war(void **) {
    War *war = exercise_start_bare("");
    city_capture(war, NEXT_CITY, 1);
    city_raise(war, exercise_cell(NEXT_CITY, 3, 3), PLOT_HOUSE);
    exercise_troop(1, TROOP_INFANTRY, exercise_cell(FAR_CITY, 2, 0), FAR_CITY);
    surround(NEXT_CITY, 0);
    exercise_run(MINUTE);
    assert_int_equal(war->nations[0].income, 2 * HALL_INCOME + HOUSE_INCOME);
    assert_int_equal(war->nations[1].income, HALL_INCOME);

    Outcome outcome;
    nations_game.outcome(war, &outcome);
    assert_string_equal(outcome.ending, "time limit");
    assert_true(outcome.rank[0] == 1 && outcome.rank[1] == 2 && outcome.score[0] == 2);

    surround(FAR_CITY, 0);
    exercise_run(MINUTE);
    nations_game.outcome(war, &outcome);
    assert_string_equal(outcome.ending, "conquest");
    assert_true(outcome.ticks < 2 * MINUTE);
    assert_int_equal(war->nations[1].troops, 0);
}

static void test_the_fallen_rank_by_what_they_held(void **) {
    War *war = exercise_start(1, "nations=3");
    city_capture(war, 0, 1);
    exercise_run(SECOND);
    for (int loser = 1; loser <= 2; loser++)
        for (int city = 0; city < war->city_count; city++)
            if (war->cities[city].owner == loser)
                city_capture(war, city, 0);
    Outcome outcome;
    nations_game.outcome(war, &outcome);
    assert_true(outcome.rank[0] == 1 && outcome.rank[1] == 2 && outcome.rank[2] == 3);
}

static void test_weariness_brings_surrender(void **) {
    for (int minutes = 0; minutes < 2; minutes++) {
        War *war = exercise_start_bare("weariness=1");
        city_capture(war, NEXT_CITY, 1);
        exercise_run(1 + minutes * MINUTE);
        city_capture(war, NEXT_CITY, 0);
        assert_int_equal(war->cities[FAR_CITY].owner, minutes ? 0 : 1);
    }
}

static void test_an_invaded_city_stops_work_and_a_weary_one_falls_to_siege(void **) {
    for (int weary = 0; weary < 2; weary++) {
        War *war = exercise_start_bare(weary ? "weariness=1" : "");
        city_raise(war, exercise_cell(FAR_CITY, 3, 0), PLOT_BARRACKS);
        city_capture(war, FAR_CITY - 1, 0);
        int id = exercise_troop(0, TROOP_TANK, war->cities[FAR_CITY].corner, FAR_CITY - 1);
        *troop_alarm(war, id) = 0; /* it stands still */
        int32_t builders_free = war->cities[FAR_CITY].builders_free;
        exercise_run(2 * MINUTE);
        assert_int_equal(war->cities[FAR_CITY].owner, !weary);
        assert_int_equal(war->cities[FAR_CITY].builders_free, builders_free);
    }
}

static void test_troops_fight_and_march_across_the_seam_of_the_world(void **) {
    War *war = exercise_start_bare("");
    int west = HOME_CITY - 1, east = FAR_CITY + 1;
    int tank = exercise_troop(0, TROOP_TANK, cell_at(0, 11), east);
    exercise_troop(1, TROOP_INFANTRY, cell_at(war->grid.width - 2, 11), west);
    exercise_run(3 * SECOND + 2);
    assert_int_equal(war->nations[1].troops, 0);
    exercise_run(MINUTE);
    assert_int_equal(war_city_at(war, troop_cell(troop_of(war, tank))), east);
}

static void test_columns_pass_each_other_on_one_bridge(void **) {
    static const char *const details[] = {"focus_width=100", "focus_width=0"};
    for (size_t detail = 0; detail < COUNT_OF(details); detail++) {
        War *war = exercise_start_bare(details[detail]);
        exercise_bar(2 * CITY_SIZE, PLOT_RIVER);
        city_raise(war, cell_at(2 * CITY_SIZE, 15), PLOT_BRIDGE);
        route_add_bridge(war, cell_at(2 * CITY_SIZE, 15));
        city_capture(war, NEXT_CITY, 0);
        for (int i = 0; i < 14; i++) {
            exercise_troop(0, TROOP_INFANTRY, exercise_cell(HOME_CITY, 1 + i / 7, i % 7 - 3), NEXT_CITY);
            exercise_troop(0, TROOP_TANK, exercise_cell(NEXT_CITY, -1 - i / 7, i % 7 - 3), HOME_CITY);
        }
        exercise_run(MINUTE);
        for (int id = 1; id <= 28; id++) {
            const Troop *troop = troop_of(war, id);
            assert_true(troop->resting);
            assert_in_range(route_steps(war, troop->post, troop_cell(troop)), 0, 6);
        }
    }
}

static void test_out_of_focus_troops_take_fewer_steps_at_the_same_pace(void **) {
    static const char *const focuses[] = {"", "focus_x=90 focus_width=60", "focus_x=50 focus_width=50",
                                          "focus_height=10"};
    for (size_t focus = 0; focus < COUNT_OF(focuses); focus++) {
        War *war = exercise_start_bare(focuses[focus]);
        const Troop *troop =
            troop_of(war, exercise_troop(0, TROOP_INFANTRY, exercise_cell(HOME_CITY, 4, 8), HOME_CITY));
        exercise_run(2);
        assert_int_equal(route_steps(war, HOME_CITY, troop_cell(troop)), focus < 2 ? 11 : 8);
        exercise_run(8 * troop_rules[TROOP_INFANTRY].step_ticks - 1);
        assert_int_equal(route_steps(war, HOME_CITY, troop_cell(troop)), 4);
    }
}

/* Two wars that differ only in what nation 0 cannot see. */
static void test_forgetting_leaves_nothing_of_what_is_hidden(void **) {
    War *forgotten[2];
    for (int secret = 0; secret < 2; secret++) {
        War *war = exercise_start_bare("");
        if (secret) {
            exercise_troop(1, TROOP_BOMBER, exercise_cell(FAR_CITY, 2, 0), FAR_CITY);
            exercise_troop(1, TROOP_TANK, exercise_cell(FAR_CITY, 2, 0), FAR_CITY);
            war->nations[1].gold = 12345;
            war->nations[1].target = HOME_CITY;
            war->cities[FAR_CITY].builders_free = 77;
            war->traffic[grid_index(war->grid, exercise_cell(FAR_CITY, 1, 0))] = 9;
        }
        Cell seen = exercise_cell(NEXT_CITY, 3, 0);
        troop_hurt(war, exercise_troop(1, TROOP_TANK, seen, secret ? HOME_CITY : NEXT_CITY), 30);
        nations_game.forget(war, 0, 5);
        assert_int_equal(troop_of(war, troop_at(war, TIER_GROUND, seen))->hp,
                         troop_rules[TROOP_TANK].hp - 30);
        forgotten[secret] = war;
        exercise.war = nullptr;
    }
    assert_memory_equal(forgotten[0], forgotten[1], exercise.shape.state_size);
    free(forgotten[0]);
    free(forgotten[1]);
}

static void test_the_picture_shows_a_person_only_what_their_nation_sees(void **) {
    War *war = exercise_start_bare("");
    int near = exercise_troop(1, TROOP_TANK, exercise_cell(NEXT_CITY, 2, 0), NEXT_CITY);
    int far = exercise_troop(1, TROOP_FIGHTER, exercise_cell(FAR_CITY, 2, 0), FAR_CITY);
    for (uint32_t eyes = 0; eyes < 2; eyes++) {
        static CanvasCell cells[MAX_CELLS];
        static Canvas canvas;
        canvas = (Canvas){.width = war->grid.width, .height = war->grid.height, .cells = cells, .eyes = eyes};
        nations_game.draw(war, &canvas);
        assert_string_equal(cells[grid_index(war->grid, war->cities[FAR_CITY].hall)].text, "@1");
        assert_string_equal(canvas.sprites[near].text, "T1");
        assert_string_equal(canvas.sprites[far].text, eyes ? "" : "F1");
        assert_int_equal(strstr(canvas.captions[1].text, "gold") == nullptr, eyes);
    }
}

static void assert_troops_are_tallied(const War *war, int nation) {
    int count = 0, present[MAX_CITIES] = {}, posted[MAX_CITIES] = {};
    for (int id = nation * TROOP_SLOTS; id < (nation + 1) * TROOP_SLOTS; id++) {
        const Troop *troop = troop_of(war, id);
        if (!troop->hp)
            continue;
        Cell cell = troop_cell(troop);
        int tier = troop_rules[troop->kind].tier;
        count++;
        present[war_city_at(war, cell)] += troop_worth(troop->kind);
        if (troop->kind != TROOP_BOMBER)
            posted[troop->post] += troop_worth(troop->kind);
        assert_int_equal(troop_at(war, tier, cell), id);
        assert_true(tier == TIER_AIR || route_steps(war, troop->post, cell) != ROUTE_FAR);
        Window others = presence_of_enemies(war, (nation + 1) % war->nation_count, tier, cell);
        assert_false(window_is_empty(others & war->circles[0]));
    }
    assert_int_equal(war->nations[nation].troops, count);
    for (int city = 0; city < war->city_count; city++) {
        assert_int_equal(worth_sum(war->cities[city].present_of[nation]), present[city]);
        assert_int_equal(war->cities[city].posted[nation], posted[city]);
    }
}

/* Returns the number of buildings, without roads and bridges. */
static int assert_buildings_are_tallied(const War *war) {
    int counts[MAX_NATIONS + 1][PLOT_KINDS] = {}, total = 0;
    for (uint32_t index = 0; index < grid_size(war->grid); index++)
        counts[war_owner_at(war, grid_cell(war->grid, index))][war->plots[index]]++;
    for (int nation = 0; nation < war->nation_count; nation++)
        for (int kind = PLOT_HALL; kind < PLOT_KINDS; kind++) {
            assert_int_equal(war->nations[nation].buildings[kind], counts[nation][kind]);
            total += kind < PLOT_ROAD ? counts[nation][kind] : 0;
        }
    return total;
}

/* Bridges have only mended the routes since the war began. */
static void assert_routes_are_as_surveyed(const War *war, size_t state_size) {
    War *surveyed = memcpy(memory_aligned(state_size), war, state_size);
    for (int city = 0; city < war->city_count; city++)
        route_survey(surveyed, city);
    assert_memory_equal(surveyed, war, state_size);
    free(surveyed);
}

static void test_eight_nations_reach_full_size_with_every_tally_right(void **) {
    Settings settings = settings_default(&nations_game);
    assert_no_problem(settings_set(&settings, &nations_game, "nations", "8", &problem), &problem);
    Arena arena = arena_of(&nations_game, &settings);
    Entrant *normal = entrant_read(&nations_game, "normal", &problem);
    assert_no_problem(normal, &problem);
    static Match match;
    match_start_alike(&match, &arena, normal->agent, 1);

    const War *war = match.state;
    int most_troops = 0, most_buildings = 0, next_look = 0;
    for (Decision decision; nations_game.advance(match.state, &decision);) {
        assert_no_problem(match_step(&match, decision, &problem), &problem);
        if (war_tick(war) < next_look)
            continue;
        next_look += 10 * SECOND;
        int troops = 0, buildings = assert_buildings_are_tallied(war);
        for (int nation = 0; nation < war->nation_count; nation++) {
            assert_troops_are_tallied(war, nation);
            troops += war->nations[nation].troops;
        }
        most_troops = troops > most_troops ? troops : most_troops;
        most_buildings = buildings > most_buildings ? buildings : most_buildings;
    }
    assert_true(most_troops >= 500);
    assert_true(most_buildings >= 2000);
    assert_routes_are_as_surveyed(war, arena.shape.state_size);
    match_destroy(&match);
    entrant_destroy(normal);
}

int main() {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_the_world_is_the_same_from_every_capital_and_every_border_can_be_crossed),
        cmocka_unit_test(test_taking_a_hall_takes_its_city_and_the_last_ends_the_war),
        cmocka_unit_test(test_the_fallen_rank_by_what_they_held),
        cmocka_unit_test(test_weariness_brings_surrender),
        cmocka_unit_test(test_an_invaded_city_stops_work_and_a_weary_one_falls_to_siege),
        cmocka_unit_test(test_troops_fight_and_march_across_the_seam_of_the_world),
        cmocka_unit_test(test_columns_pass_each_other_on_one_bridge),
        cmocka_unit_test(test_out_of_focus_troops_take_fewer_steps_at_the_same_pace),
        cmocka_unit_test(test_forgetting_leaves_nothing_of_what_is_hidden),
        cmocka_unit_test(test_the_picture_shows_a_person_only_what_their_nation_sees),
        cmocka_unit_test(test_eight_nations_reach_full_size_with_every_tally_right),
    };
    return cmocka_run_group_tests(tests, nullptr, exercise_end);
}
