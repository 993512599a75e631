/* What each weight is worth: how much the agent loses when it is set to 0. */
#ifndef KUMITE_ABLATION_H
#define KUMITE_ABLATION_H

#include <jansson.h>

/* If the summary is of an ablation, adds `ranking`: [{name, weight, point, worth, worth_lo, worth_hi}], from
   the most worth down. Worth is in Elo, or in a solo game in points. */
void ablation_describe(json_t *summary);

#endif
