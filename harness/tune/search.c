#include "harness/tune/search.h"

#include <stdlib.h>

#include "games/base/memory.h"
#include "harness/output/json.h"
#include "harness/run/runner.h"

/* Not the label of any purpose, whose streams shuffle the seeds. */
enum { TUNER_STREAM = 1000 };

typedef struct {
    Run *run;
    Search *search;
    Tuner *tuner;
    Planner planner;
    int64_t contest;
    Proposal (*proposals)[2]; /* a ring, with room for every job that is out */
    uint32_t checkpoints;
    bool is_closing; /* no more samples will be started */
} Searcher;

static bool plan(void *context, Job *job) {
    Searcher *searcher = context;
    const Search *search = searcher->search;
    uint64_t number = tuner_asked(searcher->tuner);
    searcher->is_closing = !budget_allows(&search->budget, number);
    if (searcher->is_closing)
        return false;
    TunerSample sample;
    tuner_ask(searcher->tuner, &sample);
    Proposal *proposals = searcher->proposals[number % search->ahead];
    *job = (Job){.arena = &searcher->run->arena,
                 .contest = searcher->contest,
                 .seed = job_seed(searcher->run->seed, PURPOSE_SEARCH, sample.seed_number),
                 .a = {search->start, &proposals[0]}};
    axes_propose(search->axes, sample.point, &proposals[0]);
    if (sample.has_rival) {
        axes_propose(search->axes, sample.rival, &proposals[1]);
        job->b = (Contender){search->start, &proposals[1]};
    } else if (search->opponent_count) {
        job->b.entrant = search->opponents[sample.turn % search->opponent_count];
    }
    return true;
}

static void store_checkpoint(Searcher *searcher, const Checkpoint *checkpoint) {
    const Axes *axes = searcher->search->axes;
    double weights[TUNER_MAX_WEIGHTS];
    axes_present(axes, checkpoint->point, weights);
    json_t *object = json_object();
    for (uint32_t i = 0; i < axes->tuned_count; i++)
        json_object_set_new(object, axes->items[i].term->name, json_of_float((float)weights[i]));
    char *text = json_into_text(object);
    batch_add_checkpoint(&searcher->run->batch, checkpoint->games, text);
    free(text);
}

/* In a very short search, several checkpoints fall together. They are stored once. */
static void pass_checkpoints(Searcher *searcher, uint64_t last) {
    Search *search = searcher->search;
    uint64_t told = tuner_told(searcher->tuner);
    for (bool first = true; searcher->checkpoints <= last; first = false) {
        Checkpoint *checkpoint = &search->path[searcher->checkpoints++];
        checkpoint->games = told * job_matches(&searcher->run->arena.shape);
        tuner_recommend(searcher->tuner, checkpoint->point);
        if (first)
            store_checkpoint(searcher, checkpoint);
    }
}

static bool take(void *context, const Job *, const JobResult *result) {
    Searcher *searcher = context;
    tuner_tell(searcher->tuner, job_score(result));
    Budget *budget = &searcher->search->budget;
    budget_charge(budget, result);
    if (budget->decisions) {
        tuner_expect(searcher->tuner, budget_forecast(budget));
        searcher->planner.jobs = budget_forecast(budget);
    }
    uint64_t asked = tuner_asked(searcher->tuner), used = budget_parts_used(budget, SEARCH_CHECKPOINTS);
    bool is_over = budget->samples_played == asked && (searcher->is_closing || !budget_allows(budget, asked));
    pass_checkpoints(searcher, is_over                     ? SEARCH_CHECKPOINTS
                               : used < SEARCH_CHECKPOINTS ? used
                                                           : SEARCH_CHECKPOINTS - 1);
    return true;
}

/* A weak start's games may be far shorter than those to come, so they promise no more than the usual
   number. */
static uint64_t first_forecast(const Run *run, const Budget *budget) {
    uint64_t forecast = budget_forecast(budget),
             usual = job_samples(&run->arena.shape, run->arena.game->tuning_games);
    return budget->decisions && forecast > usual ? usual : forecast;
}

static Tuner *create_tuner(const Run *run, const Search *search) {
    TunerSetup setup = {.method = search->method,
                        .objective = run->arena.shape.seats == 1 ? TUNER_SOLO
                                     : search->opponent_count    ? TUNER_OPPONENT
                                                                 : TUNER_SELF_PLAY,
                        .weight_count = search->axes->tuned_count,
                        .games_per_sample = job_matches(&run->arena.shape),
                        .ahead = search->ahead,
                        .samples = first_forecast(run, &search->budget),
                        .seed = random_derive(run->seed, TUNER_STREAM)};
    for (uint32_t i = 0; i < setup.weight_count; i++) {
        const Axis *axis = &search->axes->items[i];
        setup.start[i] = axes_coordinate(axis, axis->term->weight);
        setup.zero[i] = axes_coordinate(axis, 0);
    }
    return tuner_create(&setup);
}

static bool store_axes(Run *run, const Axes *axes, Problem *problem) {
    if (!run_store(run, problem) || !database_begin(&run->database, problem))
        return false;
    bool stored = true;
    for (uint32_t i = 0; stored && i < axes->count; i++)
        stored = writer_add_axis(&run->database, run->id, i, axes->items[i].term->name, axes->items[i].unit,
                                 problem);
    return database_end(&run->database, stored, problem);
}

bool search_play(Run *run, Search *search, Problem *problem) {
    Searcher searcher = {.run = run,
                         .search = search,
                         .tuner = create_tuner(run, search),
                         .contest = run_add_contest(run, ROLE_SEARCH, search->start, search->start, nullptr),
                         .proposals = memory_zeroed(search->ahead, sizeof *searcher.proposals)};
    pass_checkpoints(&searcher, 0);
    searcher.planner = (Planner){.activity = "tuning",
                                 .jobs = budget_forecast(&search->budget),
                                 .ahead = search->ahead,
                                 .context = &searcher,
                                 .plan = plan,
                                 .take = take};
    run->arena.cut = search->budget.cut;
    bool played = store_axes(run, search->axes, problem) && runner_play(run, &searcher.planner, problem);
    run->arena.cut = 0;
    free(searcher.tuner);
    free(searcher.proposals);
    return played;
}
