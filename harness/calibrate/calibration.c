#include "harness/calibrate/calibration.h"

#include <stdlib.h>

#include "games/base/memory.h"
#include "harness/calibrate/dial.h"
#include "harness/run/series.h"

/* A smooth dial takes about ten probes a level. One that jumps over its target would take any number. */
enum { MOST_ROUNDS = 30, MOST_CHECKS = 3, RANGE_GAMES = 400 };

typedef struct {
    Run *run;
    Calibration *calibration;
    Dial dial;
    uint64_t samples; /* played so far: no seed is used twice */
} Work;

typedef struct {
    const Entrant *entrant;
    double value;
    Tally results;
} Trial;

static Aim aim_at(const Work *work, const Level *level) {
    return dial_aim(&work->dial, level->target, work->calibration->tolerance);
}

/* Plays the agent that stands at a position of the dial, and adds the result to the dial. */
static bool try_position(Work *work, Role role, const char *name, double position, uint64_t games,
                         Trial *trial, Problem *problem) {
    Run *run = work->run;
    const Factor *factor = &work->calibration->factor;
    *trial = (Trial){.value = factor_level(factor, 0) * (1 - position) + factor_level(factor, 1) * position};
    AgentFile *file = agent_file_copy(work->calibration->start->file);
    if (!factor_apply(factor, trial->value, file, problem)) {
        agent_file_destroy(file);
        return false;
    }
    if (!(trial->entrant = run_enter(run, entrant_of_file(run->arena.game, file, name, problem))))
        return false;
    int64_t contest = run_add_contest(run, role, trial->entrant, work->calibration->reference,
                                      json_pack("{sf}", factor->name, trial->value));
    Series series = {.activity = name,
                     .purpose = role == ROLE_CHECK ? PURPOSE_CHECK : PURPOSE_SEARCH,
                     .games = games,
                     .first_sample = work->samples,
                     .total = &trial->results};
    if (!series_play(run, contest, &series, problem))
        return false;
    work->samples += (uint64_t)trial->results.samples;
    dial_add(&work->dial, position, &trial->results);
    return true;
}

/* The levels take turns, so that each can lean on what the others have found. */
static bool search(Work *work, Level *levels, size_t count, Problem *problem) {
    for (size_t turn = 0; turn < MOST_ROUNDS * count; turn++) {
        Aim aim = aim_at(work, &levels[turn % count]);
        if (aim.probe_games == 0)
            continue;
        char *name = memory_printf("probe %zu", work->dial.count + 1);
        Trial trial;
        bool played = try_position(work, ROLE_PROBE, name, aim.position, aim.probe_games, &trial, problem);
        free(name);
        if (!played)
            return false;
    }
    return true;
}

static void adopt(Level *level, const Trial *trial) {
    level->entrant = trial->entrant;
    level->value = trial->value;
    level->score = tally_score(&trial->results);
}

/* A check that misses becomes one more probe, and the better guess is checked on seeds that are new again. */
static bool confirm(Work *work, Level *level, Problem *problem) {
    int checks = 0;
    for (; !level->is_reached && checks < MOST_CHECKS; checks++) {
        if (!search(work, level, 1, problem))
            return false;
        Aim aim = aim_at(work, level);
        if (aim.is_beyond)
            break;
        Trial trial;
        if (!try_position(work, ROLE_CHECK, level->name, aim.position, aim.check_games, &trial, problem))
            return false;
        adopt(level, &trial);
        level->is_reached = fabs(level->score.value - level->target) <= work->calibration->tolerance;
    }
    if (level->is_reached && checks > 1)
        run_note(work->run,
                 "The level for %g%% was adjusted after a check missed; the figure is of check %d.",
                 100 * level->target, checks);
    return true;
}

static bool measure_range(Work *work, Problem *problem) {
    Calibration *calibration = work->calibration;
    Trial strongest, weakest;
    if (!try_position(work, ROLE_CHECK, "strongest", 0, RANGE_GAMES, &strongest, problem) ||
        !try_position(work, ROLE_CHECK, "weakest", 1, RANGE_GAMES, &weakest, problem))
        return false;
    calibration->strongest = tally_score(&strongest.results);
    calibration->weakest = tally_score(&weakest.results);
    for (Level *level = calibration->levels; level != calibration->levels + calibration->level_count; level++)
        if (!level->entrant) {
            bool nearer_strongest = fabs(level->target - calibration->strongest.value) <
                                    fabs(level->target - calibration->weakest.value);
            adopt(level, nearer_strongest ? &strongest : &weakest);
        }
    return true;
}

bool calibration_play(Run *run, Calibration *calibration, Problem *problem) {
    Work work = {.run = run, .calibration = calibration};
    bool played = search(&work, calibration->levels, calibration->level_count, problem), all_reached = true;
    for (size_t i = 0; played && i < calibration->level_count; i++) {
        played = confirm(&work, &calibration->levels[i], problem);
        all_reached &= calibration->levels[i].is_reached;
    }
    played = played && (all_reached || measure_range(&work, problem));
    dial_destroy(&work.dial);
    return played;
}
