/* Team 20 plays the first legal move, row by row. */

#ifndef TEAM_20_H_INCLUDED
#define TEAM_20_H_INCLUDED

#include "reversi_functions.h"

position* team20Move(const enum piece board[][SIZE], enum piece mine, int secondsleft);

#endif
