/* Team 21 plays the move that leaves it the most discs, the first one on a tie. */

#ifndef TEAM_21_H_INCLUDED
#define TEAM_21_H_INCLUDED

#include "reversi_functions.h"

position* team21Move(const enum piece board[][SIZE], enum piece mine, int secondsleft);

#endif
