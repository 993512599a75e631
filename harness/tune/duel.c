#include "harness/tune/duel.h"

#include <string.h>

/* Solo scores may grow a thousandfold in a run, so their scale is taken from about this many duels. */
static constexpr double SOLO_MEMORY = 100;

void duels_split(Duels *duels, Trial *trial) {
    trial->sample.has_rival = false;
    duels->owes_leg = true;
    duels->owed_role = trial->role;
    duels->owed_note = trial->note;
    memcpy(duels->owed_point, trial->sample.rival, sizeof(Vector));
}

bool duels_ask_owed(Duels *duels, Trial *trial) {
    if (!duels->owes_leg)
        return false;
    duels->owes_leg = false;
    trial->role = duels->owed_role;
    trial->note = duels->owed_note;
    trial->sample.seed_number = trial->number - 1;
    memcpy(trial->sample.point, duels->owed_point, sizeof(Vector));
    return true;
}

bool duels_tell(Duels *duels, const Trial *trial, double score, DuelResult *result) {
    if (trial->sample.has_rival) {
        *result = (DuelResult){.score = score, .rival_score = 1 - score};
        return true;
    }
    if (trial->sample.seed_number == trial->number) {
        duels->first_score = score;
        return false;
    }
    *result = (DuelResult){.score = duels->first_score, .rival_score = score};
    return true;
}

double duels_lead(Duels *duels, const TunerSetup *setup, DuelResult result) {
    double difference = clip(result.score - result.rival_score, 1e150); /* so that its square is finite */
    if (setup->objective != TUNER_SOLO)
        return 2 * setup->games_per_sample * difference;
    /* Scaled so that, were the scores exponential, the log of their mean would stand in for the log odds. */
    duels->solo_duels = fmin(SOLO_MEMORY, duels->solo_duels + 1);
    duels->solo_square += (difference * difference - duels->solo_square) / duels->solo_duels;
    return duels->solo_square > 0 ? M_SQRT2 * difference / sqrt(duels->solo_square) : 0;
}
