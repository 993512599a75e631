/* Looks past a decision, by a beam search on copies of the state.

   The best `width` moves each begin a line. At every later step a line branches into its own best `width`
   moves, and the best `beam` of all those go on, until they are `depth` decisions long. A line is worth the
   gains along it and the score at its end. That is done for `samples` redraws of what the seat cannot see,
   and the move whose best lines are worth the most over all of them is played. */
#ifndef KUMITE_LOOKAHEAD_H
#define KUMITE_LOOKAHEAD_H

#include "agents/player.h"

/* Readies player->lookahead for a match. It allocates only when it needs more than it has. */
void lookahead_prepare(Player *player, const Settings *settings, const Shape *shape);

/* Takes nullptr too. */
void lookahead_destroy(Lookahead *lookahead);

/* Ends the real decision's pass, once the rules have narrowed it. */
bool lookahead_choose(Player *player, Move *move, Problem *problem);

#endif
