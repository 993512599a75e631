/* The features of `nations` say what their help says. */
#include "games/settings.h"
#include "harness/check/walk.h"
#include "harness/run/entrant.h"
#include "tests/support/exercise.h"
#include "tests/support/test.h"

static void assert_value(const char *feature, int site, int order, double expected) {
    double value = exercise_value(feature, site, order);
    if (value < expected - 1e-5 || value > expected + 1e-5)
        fail_msg("%s is %g, not %g", feature, value, expected);
}

/* Builds a city up at random. At each step, the building is tried on every plot. */
static void test_income_gain_is_what_the_building_would_add(void **) {
    War *war = exercise_start(3, "");
    const City *city = &war->cities[HOME_CITY];
    static const PlotKind kinds[] = {PLOT_HOUSE,  PLOT_HOUSE, PLOT_HOUSE,
                                     PLOT_MARKET, PLOT_ROAD,  PLOT_AIRFIELD};
    Random random = {1};
    for (int step = 0; step < 60; step++) {
        exercise_ask(city->owner, TOPIC_BUILD, HOME_CITY);
        PlotKind kind = kinds[random_below(&random, COUNT_OF(kinds))];
        int order = (int)ORDER_TO_BUILD(kind), before = city->income;
        for (int plot = 0; plot < CITY_PLOTS; plot++) {
            if (!exercise_is_legal(plot, order))
                continue;
            int foretold = (int)exercise_value("income_gain", plot, order);
            city_raise(war, city_cell(city, plot), kind);
            assert_int_equal(city->income - before, foretold);
            city_damage(war, city_cell(city, plot), UINT8_MAX);
        }
        int plot = (int)random_below(&random, CITY_PLOTS);
        if (exercise_is_legal(plot, order))
            exercise_play(plot, order);
    }
    assert_true(city->buildings[PLOT_HOUSE] > 15 && city->buildings[PLOT_MARKET] &&
                city->buildings[PLOT_ROAD]);
}

static void test_shortcut_is_what_the_bridge_saves(void **) {
    War *war = exercise_start_bare("");
    const City *city = &war->cities[HOME_CITY];
    Cell crossing = cell_at(2 * CITY_SIZE - 1, city->hall.y);
    exercise_bar(crossing.x, PLOT_RIVER);
    city_raise(war, cell_at(crossing.x, 2), PLOT_BRIDGE);
    route_add_bridge(war, cell_at(crossing.x, 2));
    int before = route_steps(war, NEXT_CITY, city->hall);
    exercise_ask(0, TOPIC_MARCH, HOME_CITY);
    assert_value("detour", NEXT_CITY, ORDER_MARCH,
                 (before - war_distance(war, city->hall, war->cities[NEXT_CITY].hall)) / 20.0);

    exercise_ask(0, TOPIC_BUILD, HOME_CITY);
    float foretold = exercise_value("shortcut", city_plot(city, crossing), ORDER_TO_BUILD(PLOT_BRIDGE));
    exercise_play(city_plot(city, crossing), ORDER_TO_BUILD(PLOT_BRIDGE));
    assert_true(foretold > 2);
    assert_float_equal(foretold, (float)(before - route_steps(war, NEXT_CITY, city->hall)) / 10, 1e-5);
}

static void test_defences_are_needed_on_a_border(void **) {
    War *war = exercise_start_bare("");
    const City *city = &war->cities[HOME_CITY];
    int beside = city_plot(city, exercise_cell(HOME_CITY, 1, 0)),
        away = city_plot(city, exercise_cell(HOME_CITY, 2, 1));
    exercise_ask(0, TOPIC_BUILD, HOME_CITY);
    assert_value("fortress_need", beside, ORDER_TO_BUILD(PLOT_FORTRESS), 0);
    city_capture(war, NEXT_CITY, 1);
    assert_value("fortress_need", beside, ORDER_TO_BUILD(PLOT_FORTRESS), 0.5);
    assert_value("fortress_need", beside, ORDER_TO_BUILD(PLOT_WALL), 0);
    assert_value("wall_need", beside, ORDER_TO_BUILD(PLOT_WALL), 0.5);
    assert_value("wall_need", away, ORDER_TO_BUILD(PLOT_WALL), 0);
    assert_value("gun_distance", away, ORDER_TO_BUILD(PLOT_ANTI_AIR), 0.3);
    assert_value("anti_air_need", away, ORDER_TO_BUILD(PLOT_ANTI_AIR), 0);
    war->nations[0].bombs_suffered = 100;
    assert_value("anti_air_need", away, ORDER_TO_BUILD(PLOT_ANTI_AIR), 0.5);
}

static void test_only_enemies_in_sight_are_countered(void **) {
    War *war = exercise_start_bare("");
    Cell airfield = exercise_cell(HOME_CITY, 3, 0);
    int site = (int)grid_index(war->grid, airfield), tank = troop_worth(TROOP_TANK);
    city_raise(war, airfield, PLOT_AIRFIELD);
    exercise_run(plot_rules[PLOT_AIRFIELD].work_ticks);
    exercise_troop(1, TROOP_TANK, exercise_cell(FAR_CITY, 2, 0), FAR_CITY);
    exercise_ask(0, TOPIC_PRODUCE, 0);
    assert_value("counters", site, ORDER_TO_PRODUCE(TROOP_BOMBER), 0);
    exercise_troop(1, TROOP_TANK, exercise_cell(NEXT_CITY, 2, 0), NEXT_CITY);
    assert_value("counters", site, ORDER_TO_PRODUCE(TROOP_BOMBER), tank / (tank + 20.0));
    assert_value("counters", site, ORDER_TO_PRODUCE(TROOP_FIGHTER), 0);
    assert_value("outnumbered", site, ORDER_WAIT, 0);
    assert_value("outnumbered", site, ORDER_TO_PRODUCE(TROOP_FIGHTER), tank / (tank + 1.0));
}

static void test_marches_know_the_target_the_odds_and_the_last_hall(void **) {
    War *war = exercise_start_bare("");
    int before_far = FAR_CITY - 1;
    city_capture(war, before_far, 0);
    exercise_troop(0, TROOP_TANK, exercise_cell(before_far, 2, 0), before_far);
    exercise_ask(0, TOPIC_WAR, 0);
    assert_false(exercise_is_legal(FAR_CITY + 1, ORDER_TARGET));
    assert_value("target_is_free", NEXT_CITY, ORDER_TARGET, 1);
    assert_value("target_contact", NEXT_CITY, ORDER_TARGET, 0.5);
    assert_value("target_finishes", FAR_CITY, ORDER_TARGET, 1);
    exercise_play(FAR_CITY, ORDER_TARGET);

    exercise_ask(0, TOPIC_MARCH, before_far);
    assert_value("toward_target", FAR_CITY, ORDER_MARCH, 1);
    assert_value("toward_target", before_far, ORDER_MARCH, 0);
    assert_value("toward_target", NEXT_CITY, ORDER_MARCH, -1);
    assert_value("invades", FAR_CITY, ORDER_MARCH, 1);
    assert_value("settles", FAR_CITY, ORDER_MARCH, 0);
    float unguarded = exercise_value("odds", FAR_CITY, ORDER_MARCH);
    exercise_troop(1, TROOP_TANK, exercise_cell(FAR_CITY, 2, 0), FAR_CITY);
    assert_true(exercise_value("odds", FAR_CITY, ORDER_MARCH) < unguarded);
    assert_value("stragglers", FAR_CITY, ORDER_MARCH, 0);
    exercise_troop(0, TROOP_TANK, exercise_cell(NEXT_CITY, 2, 0), before_far);
    assert_value("stragglers", FAR_CITY, ORDER_MARCH, 0.5);
}

static void test_frontage_counts_the_free_plots_that_are_not_yet_served(void **) {
    War *war = exercise_start_bare("");
    const City *city = &war->cities[HOME_CITY];
    int plot = CITY_SIZE + 1;
    exercise_ask(0, TOPIC_BUILD, HOME_CITY);
    assert_value("frontage", 0, ORDER_TO_BUILD(PLOT_MARKET), 4 / 8.0);
    assert_value("frontage", plot, ORDER_TO_BUILD(PLOT_MARKET), 9 / 8.0);
    city_raise(war, city_cell(city, 0), PLOT_MARKET);
    assert_value("frontage", plot, ORDER_TO_BUILD(PLOT_MARKET), 5 / 8.0);
    assert_value("frontage", plot, ORDER_TO_BUILD(PLOT_ROAD), 1);
}

static void test_building_heeds_the_clock(void **) {
    War *war = exercise_start_bare("");
    exercise_run(240 * SECOND);
    exercise_ask(0, TOPIC_BUILD, HOME_CITY);
    double lateness = war_tick(war) / (war_tick(war) + 240.0 * SECOND);
    assert_value("late_factory", 0, ORDER_TO_BUILD(PLOT_TANK_WORKS), lateness);
    assert_value("late_cost", 0, ORDER_TO_BUILD(PLOT_MARKET), lateness * plot_rules[PLOT_MARKET].cost / 100);
    assert_value("late_cost", 0, ORDER_TO_BUILD(PLOT_TANK_WORKS), 0);
}

static void test_only_ground_troops_make_a_siege(void **) {
    War *war = exercise_start_bare("");
    double tank = troop_worth(TROOP_TANK);
    city_capture(war, NEXT_CITY, 0);
    exercise_troop(0, TROOP_INFANTRY, exercise_cell(HOME_CITY, 2, 0), HOME_CITY);
    exercise_troop(1, TROOP_FIGHTER, exercise_cell(NEXT_CITY, 2, 0), NEXT_CITY);
    exercise_ask(0, TOPIC_MARCH, HOME_CITY);
    assert_true(exercise_value("toward_invaders", NEXT_CITY, ORDER_MARCH) > 0);
    assert_value("toward_siege", NEXT_CITY, ORDER_MARCH, 0);
    assert_value("relieves", NEXT_CITY, ORDER_MARCH, 0);
    exercise_troop(1, TROOP_TANK, exercise_cell(NEXT_CITY, 2, 0), NEXT_CITY);
    assert_value("toward_siege", NEXT_CITY, ORDER_MARCH, tank / (tank + 50));
    assert_value("toward_siege", HOME_CITY - 1, ORDER_MARCH, -tank / (tank + 50));
    assert_value("relieves", NEXT_CITY, ORDER_MARCH, tank / (tank + 20));
    exercise_ask(0, TOPIC_BUILD, HOME_CITY);
    assert_value("fortress_alarm", 0, ORDER_TO_BUILD(PLOT_FORTRESS), tank / (tank + 100));
}

static void test_marches_know_which_cities_are_contested(void **) {
    War *war = exercise_start_bare("");
    exercise_troop(0, TROOP_TANK, exercise_cell(HOME_CITY, 2, 0), HOME_CITY);
    city_capture(war, NEXT_CITY + 1, 1);
    exercise_ask(0, TOPIC_MARCH, HOME_CITY);
    assert_value("contested", NEXT_CITY, ORDER_MARCH, 0.25);
    assert_value("contested", HOME_CITY - 1, ORDER_MARCH, 0);
}

static void test_a_raid_weighs_its_escort(void **) {
    War *war = exercise_start_bare("");
    double fighter = troop_worth(TROOP_FIGHTER);
    Cell cell = exercise_cell(HOME_CITY, 2, 0);
    troop_create(war, 0, TROOP_BOMBER, cell);
    exercise_troop(0, TROOP_FIGHTER, exercise_cell(HOME_CITY, 3, 0), FAR_CITY);
    exercise_ask(0, TOPIC_RAID, 0);
    assert_value("raid_escort", FAR_CITY, ORDER_RAID, fighter / (fighter + 100));
    assert_value("raid_escort", NEXT_CITY, ORDER_RAID, 0);
}

static void test_a_partners_features_are_zero_for_the_others(void **) {
    exercise_start_bare("partner=merchant");
    exercise_ask(0, TOPIC_PARTNER, 0);
    assert_value("partner", HOME_CITY, ORDER_CALL, PARTNER_MERCHANT);
    assert_value("windfall", HOME_CITY, ORDER_CALL, HALL_INCOME / 100.0);
    assert_value("windfall", HOME_CITY, ORDER_WAIT, 0);
    assert_value("engineer_room", HOME_CITY, ORDER_CALL, 0);
}

/* `stays` is about marches only, so in any other decision its column still holds the last march's values. */
static bool inspect_stays(Walk *walk, Problem *problem) {
    const Choice *choice = &walk->surveys[0].choice;
    assert_no_problem(survey_take(&walk->surveys[0], walk->match.state, walk->decision, problem), problem);
    uint32_t stays = 0;
    while (strcmp(choice->plan->agent->features[stays].name, "stays") != 0)
        stays++;
    int expected = walk->decision.topic == TOPIC_MARCH;
    assert_int_equal(choice_value(choice, stays, 0), expected);
    assert_int_equal(choice->sums[SCOPE_PAIR][0], 3 * expected);
    return true;
}

static void test_a_feature_counts_as_zero_outside_its_topics(void **) {
    Problem problem;
    Settings settings = settings_default(&nations_game);
    Arena arena = arena_of(&nations_game, &settings);
    AgentFile *file = agent_file_parse("nations", "test", "[weights]\nstays = 3", &problem);
    assert_no_problem(file, &problem);
    Entrant *entrant = entrant_of_file(&nations_game, file, "test", &problem);
    assert_no_problem(entrant, &problem);
    Subject subject = {&arena, entrant->agent, .seed = 1, .decisions = 200, .stride = 1};
    assert_no_problem(walk_games(&subject, inspect_stays, &problem), &problem);
    entrant_destroy(entrant);
}

int main() {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_income_gain_is_what_the_building_would_add),
        cmocka_unit_test(test_shortcut_is_what_the_bridge_saves),
        cmocka_unit_test(test_defences_are_needed_on_a_border),
        cmocka_unit_test(test_only_enemies_in_sight_are_countered),
        cmocka_unit_test(test_marches_know_the_target_the_odds_and_the_last_hall),
        cmocka_unit_test(test_frontage_counts_the_free_plots_that_are_not_yet_served),
        cmocka_unit_test(test_building_heeds_the_clock),
        cmocka_unit_test(test_only_ground_troops_make_a_siege),
        cmocka_unit_test(test_marches_know_which_cities_are_contested),
        cmocka_unit_test(test_a_raid_weighs_its_escort),
        cmocka_unit_test(test_a_partners_features_are_zero_for_the_others),
        cmocka_unit_test(test_a_feature_counts_as_zero_outside_its_topics),
    };
    return cmocka_run_group_tests(tests, nullptr, exercise_end);
}
