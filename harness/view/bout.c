#include "harness/view/bout.h"

#include <stdlib.h>

#include "agents/narrow.h"
#include "agents/score.h"
#include "games/base/memory.h"
#include "harness/output/json.h"

static void beat_hands(Bout *bout) {
    for (int32_t seat = 0; seat < bout->people; seat++)
        bout_handle(bout, seat, (Gesture){.kind = GESTURE_BEAT});
}

void bout_start(Bout *bout, const Arena *arena, const Cast *cast, const Agent *deputy, uint64_t seed) {
    bout->cast = cast;
    bout->controls = arena->game->stage->controls;
    bout->people = __builtin_popcount(cast->people);
    bout->moves = json_array();
    bout->looks = json_array();
    bout->middle = SPOT_ASIDE;
    cast_start(cast, &bout->match, arena, seed);
    bout->playhead = (Playhead){.game = arena->game, .state = bout->match.state};
    for (int32_t seat = 0; seat < bout->people; seat++) {
        bout->hands[seat] = memory_zeroed(1, bout->controls->hand_size);
        player_start(&bout->deputies[seat], deputy, nullptr, &bout->match.settings, &arena->shape,
                     bout->match.players[seat].random.position);
    }
    beat_hands(bout);
}

void bout_destroy(Bout *bout) {
    for (int seat = 0; seat < BOUT_MAX_PEOPLE; seat++) {
        free(bout->hands[seat]);
        player_destroy(&bout->deputies[seat]);
    }
    match_destroy(&bout->match);
    json_decref(bout->moves);
    json_decref(bout->looks);
}

void bout_handle(Bout *bout, int32_t seat, Gesture gesture) {
    if (!bout->playhead.over)
        bout->controls->handle(bout->match.state, seat, bout->hands[seat], gesture);
}

/* Whether the person has decided. If so, the deputy's choice holds what their orders leave. */
static bool steer(Bout *bout, Decision decision) {
    Choice *choice = &bout->deputies[decision.seat].choice;
    choice_begin(choice, bout->match.state, decision, true);
    return bout->controls->steer(bout->match.state, bout->hands[decision.seat], decision,
                                 &choice->candidates);
}

/* A deputy has rules and weights, and neither noise nor lookahead. */
static bool ask_deputy(Bout *bout, Decision decision, Move *move, Problem *problem) {
    Player *deputy = &bout->deputies[decision.seat];
    Choice *choice = &deputy->choice;
    bool by_default = !narrow_choice(choice) && decision.follow_up;
    Pick pick = {};
    if (!by_default && !score_pick(choice, &deputy->random, &pick, problem))
        return false;
    *move = by_default ? choice_nth_left(choice, 0) : pick.move;
    json_array_append_new(bout->moves, json_integer(move->site));
    json_array_append_new(bout->moves, json_integer(move->deed));
    bout->match.players[decision.seat].decisions++;
    return true;
}

bool bout_beat(Bout *bout, Problem *problem) {
    while (playhead_asks(&bout->playhead)) {
        Decision decision = bout->playhead.decision;
        bool is_person = decision.seat < bout->people;
        if (is_person && !steer(bout, decision))
            break;
        Move move;
        if (is_person ? !ask_deputy(bout, decision, &move, problem)
                      : !player_decide(&bout->match.players[decision.seat], bout->match.state, decision,
                                       &move, problem))
            return false;
        playhead_play(&bout->playhead, move);
    }
    beat_hands(bout);
    return true;
}

void bout_look(Bout *bout, Spot middle) {
    if (!bout->controls->look || bout->playhead.asking || bout->playhead.over ||
        (middle.x == bout->middle.x && middle.y == bout->middle.y))
        return;
    bout->middle = middle;
    bout->controls->look(bout->match.state, middle);
    json_array_append_new(bout->looks, json_integer(bout->playhead.tick));
    json_array_append_new(bout->looks, json_integer(middle.x));
    json_array_append_new(bout->looks, json_integer(middle.y));
}

void bout_draw(const Bout *bout, Canvas *canvas) {
    canvas->eyes = bout->playhead.over ? 0 : bout->cast->people;
    bout->playhead.game->draw(bout->match.state, canvas);
    for (int32_t seat = 0; seat < bout->people && !bout->playhead.over; seat++)
        bout->controls->draw(bout->match.state, seat, bout->hands[seat], canvas);
}

char *bout_inputs(const Bout *bout) {
    return json_into_text(
        json_pack("{sisOsO}", "people", bout->cast->people, "moves", bout->moves, "looks", bout->looks));
}
