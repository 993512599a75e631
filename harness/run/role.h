/* Why two agents meet. */
#ifndef KUMITE_ROLE_H
#define KUMITE_ROLE_H

typedef enum {
    ROLE_PAIRING,  /* in a comparison */
    ROLE_SEARCH,   /* a tuner's proposals; the contest names the agent that they vary */
    ROLE_CURVE,    /* a tuner's answer so far, against its start */
    ROLE_CHECK,    /* the final test, on unused seeds */
    ROLE_POINT,    /* in a sweep */
    ROLE_BASELINE, /* the unchanged agent against the opponent of an ablation */
    ROLE_PROBE,    /* a calibration's trial of some noise */
    ROLE_PEOPLE,   /* at least one is a person */
    ROLES
} Role;

/* As the database stores them. The list ends with nullptr. */
static const char *const role_names[ROLES + 1] = {"pairing", "search",   "curve", "check",
                                                  "point",   "baseline", "probe", "people"};

#endif
