#include "harness/view/reel.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "games/base/memory.h"
#include "games/base/text.h"
#include "harness/run/interrupt.h"

enum { KEYFRAME_TICKS = 256, MOMENTS_AT_ONCE = 4096 };

static int64_t whole_at(const json_t *list, size_t index) {
    return json_integer_value(json_array_get(list, index));
}

static Decider identify(const Reel *reel, const Playhead *playhead) {
    return reel->stage->identify ? reel->stage->identify(playhead->state, playhead->decision)
                                 : (Decider){CANVAS_MAX_SPRITES + playhead->decision.seat, "move"};
}

/* As playhead_asks(), with the camera's moves that were recorded. */
static bool bookmark_asks(const Reel *reel, Bookmark *at) {
    const json_t *looks = reel->recording.looks;
    const Controls *controls = reel->stage->controls;
    for (; 3 * at->look < json_array_size(looks) && whole_at(looks, 3 * at->look) <= at->playhead.tick;
         at->look++)
        if (controls && controls->look)
            controls->look(at->playhead.state, (Spot){(int32_t)whole_at(looks, 3 * at->look + 1),
                                                      (int32_t)whole_at(looks, 3 * at->look + 2)});
    return playhead_asks(&at->playhead);
}

/* Each keeps its own memory for the state, which is made if there is none. */
static void bookmark_copy(const Reel *reel, Bookmark *to, const Bookmark *from) {
    size_t size = reel->recording.arena.shape.state_size;
    void *state = to->playhead.state ? to->playhead.state : memory_aligned(size);
    *to = *from;
    to->playhead.state = memcpy(state, from->playhead.state, size);
}

static bool differs(Problem *problem) {
    return problem_failed(problem, "played again, it does not go as it did: the game or an evaluator has "
                                   "changed since, or does not depend on the seed alone");
}

/* A game trusts every move that it is given, so a stored one is checked first. */
static bool is_legal(Choice *choice, const Playhead *playhead, Move move) {
    choice_begin(choice, playhead->state, playhead->decision, false);
    choice_pair(choice);
    for (uint32_t pair = 0; pair < choice->pairs.count; pair++)
        if (choice_move(choice, pair).site == move.site && choice_move(choice, pair).deed == move.deed)
            return true;
    return false;
}

/* `inputs` counts the numbers taken from the people's moves. */
static bool record_moment(Reel *reel, size_t *inputs, Problem *problem) {
    Playhead *playhead = &reel->probe.playhead;
    Player *player = &reel->match.players[playhead->decision.seat];
    Moment moment = {.decision = playhead->decision,
                     .random = player->random,
                     .tick = playhead->tick,
                     .decider = identify(reel, playhead).id,
                     .spot = SPOT_ASIDE};
    if (reel->recording.cast.people >> moment.decision.seat & 1) {
        const json_t *moves = reel->recording.moves;
        moment.move = (Move){(uint32_t)whole_at(moves, *inputs), (uint32_t)whole_at(moves, *inputs + 1)};
        *inputs += 2;
        if (*inputs > json_array_size(moves) || !is_legal(&player->choice, playhead, moment.move))
            return differs(problem);
    } else if (!player_decide(player, playhead->state, moment.decision, &moment.move, problem)) {
        return false;
    }
    if (reel->stage->locate)
        moment.spot = reel->stage->locate(playhead->state, moment.decision, moment.move.site);
    if (reel->moment_count % MOMENTS_AT_ONCE == 0)
        reel->moments = memory_resize(reel->moments, reel->moment_count + MOMENTS_AT_ONCE, sizeof moment);
    reel->moments[reel->moment_count++] = moment;
    reel->probe.moment++;
    playhead_play(playhead, moment.move);
    return true;
}

static void record_keyframe(Reel *reel) {
    reel->keyframes = memory_resize(reel->keyframes, reel->keyframe_count + 1, sizeof(Bookmark));
    reel->keyframes[reel->keyframe_count] = (Bookmark){};
    bookmark_copy(reel, &reel->keyframes[reel->keyframe_count++], &reel->probe);
}

static bool record(Reel *reel, Problem *problem) {
    const Recording *recording = &reel->recording;
    reel->stage = playhead_stage(recording->arena.game);
    cast_start(&recording->cast, &reel->match, &recording->arena, recording->seed);
    reel->probe.playhead = (Playhead){.game = recording->arena.game, .state = reel->match.state};
    const Playhead *playhead = &reel->probe.playhead;
    uint64_t cut = recording->arena.cut ? recording->arena.cut : UINT64_MAX;
    for (size_t inputs = 0; !playhead->over && !playhead->asking;) {
        if (!interrupt_check(problem))
            return false;
        if (playhead->tick % KEYFRAME_TICKS == 0)
            record_keyframe(reel);
        while (bookmark_asks(reel, &reel->probe) && reel->match.players[0].decisions < cut)
            if (!record_moment(reel, &inputs, problem))
                return false;
    }
    reel->ticks = playhead->tick;
    bookmark_copy(reel, &reel->shown, &reel->keyframes[0]);
    return match_conclude(&reel->match, !playhead->over, &reel->result, problem) &&
           (reel->result.hash == recording->hash || differs(problem));
}

Reel *reel_open(const char *database_path, const char *reference, Problem *problem) {
    Reel *reel = memory_zeroed(1, sizeof *reel);
    if (recording_load(&reel->recording, database_path, reference, problem) &&
        (record(reel, problem) || problem_at(problem, "match %s", reference)))
        return reel;
    reel_destroy(reel);
    return nullptr;
}

void reel_destroy(Reel *reel) {
    if (!reel)
        return;
    for (size_t i = 0; i < reel->keyframe_count; i++)
        free(reel->keyframes[i].playhead.state);
    free(reel->keyframes);
    free(reel->moments);
    free(reel->shown.playhead.state);
    match_destroy(&reel->match);
    recording_destroy(&reel->recording);
    free(reel);
}

/* Goes to where so many ticks are complete, or on to where `moment` is asked if that is in the next. */
static void wind(const Reel *reel, Bookmark *at, int64_t tick, size_t moment) {
    const Bookmark *keyframe = &reel->keyframes[(tick < reel->ticks ? tick : tick - 1) / KEYFRAME_TICKS];
    if (at->playhead.tick > tick || at->moment > moment || at->playhead.tick < keyframe->playhead.tick)
        bookmark_copy(reel, at, keyframe);
    while (moment == SIZE_MAX ? at->playhead.tick < tick : !at->playhead.asking || at->moment < moment)
        if (bookmark_asks(reel, at) && at->moment < moment)
            playhead_play(&at->playhead, reel->moments[at->moment++].move);
}

void reel_seek(Reel *reel, int64_t tick) {
    wind(reel, &reel->shown, tick < 0 ? 0 : tick < reel->ticks ? tick : reel->ticks, SIZE_MAX);
}

size_t reel_moments_seen(const Reel *reel) {
    size_t seen = reel->shown.moment;
    while (reel->stage->preview && seen < reel->moment_count &&
           reel->moments[seen].tick == reel->shown.playhead.tick)
        seen++;
    return seen;
}

void reel_draw(const Reel *reel, Canvas *canvas) {
    const void *state = reel->shown.playhead.state;
    reel->recording.arena.game->draw(state, canvas);
    for (size_t i = reel->shown.moment, end = reel_moments_seen(reel); i < end; i++)
        reel->stage->preview(state, reel->moments[i].decision, reel->moments[i].move, canvas);
}

json_t *reel_explain(Reel *reel, size_t index, const Entrant *agent, Inquiry inquiry, Problem *problem) {
    const Recording *recording = &reel->recording;
    const Moment *moment = &reel->moments[index];
    int32_t seat = moment->decision.seat;
    wind(reel, &reel->probe, moment->tick, index);
    char played[GAME_MOVE_NAME_SIZE], match[48];
    recording->arena.game->name_move(reel->match.state, moment->decision, moment->move, played);
    text_mend(played);
    snprintf(match, sizeof match, "%" PRId64 ":%" PRId64, recording->run, recording->number);

    json_t *explanation = nullptr;
    bool by_person = !agent && recording->cast.people >> seat & 1;
    if (by_person || inquiry.candidates == 0) {
        explanation = json_pack("{snsssss[]}", "rule", "chosen", played, "reason",
                                by_person ? "a person's move" : "", "candidates");
    } else {
        player_start(&reel->match.players[seat], (agent ? agent : recording->cast.entrants[seat])->agent,
                     nullptr, &reel->match.settings, &recording->arena.shape, moment->random.position);
        explanation = explanation_make(&reel->match, moment->decision, inquiry, problem);
    }
    if (explanation)
        json_object_update_new(explanation,
                               json_pack("{sssIsIsissssss*ss}", "match", match, "decision", (json_int_t)index,
                                         "tick", (json_int_t)moment->tick, "seat", seat, "player",
                                         recording->cast.entrants[seat]->name, "decider",
                                         identify(reel, &reel->probe.playhead).name, "asked",
                                         agent ? agent->name : nullptr, "played", played));
    return explanation;
}

int32_t reel_first_decider(const Reel *reel) {
    for (const Moment *moment = reel->moments; moment != reel->moments + reel->moment_count; moment++)
        if (moment->spot.x >= 0 && !(reel->recording.cast.people >> moment->decision.seat & 1))
            return moment->decider;
    return reel->moment_count ? reel->moments[0].decider : CANVAS_MAX_SPRITES;
}

char *reel_title(const Reel *reel) {
    const Recording *recording = &reel->recording;
    return memory_printf("Match %" PRId64 ":%" PRId64 " of %s", recording->run, recording->number,
                         recording->arena.game->name);
}
