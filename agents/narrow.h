/* The first step of the pipeline: rules narrow the choice. */
#ifndef KUMITE_NARROW_H
#define KUMITE_NARROW_H

#include "agents/choice.h"

/* Applies every filter and then the first gambit that applies; for a follow-up decision, the first skill rule
   that applies. Returns that gambit or skill rule, or nullptr. At least one pair is always left. */
const Rule *narrow_choice(Choice *choice);

#endif
