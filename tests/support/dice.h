/* The game of tests/programs/dice.c, for end-to-end tests in a scratch folder. */
#ifndef KUMITE_DICE_H
#define KUMITE_DICE_H

#define DICE_COMPARE "compare ./dice.so keen.ini idle.ini"

/* Copies in dice.so, and writes the agents keen.ini and idle.ini, the second of which extends the first. */
void dice_set_out();

/* Copies in the sample database of a format as kumite.db. */
void dice_copy_sample(int version);

#endif
