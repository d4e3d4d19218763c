/* Outflank as team AB. Generated from src/ffi/library.rs by cbindgen. */

#ifndef TEAM_AB_H_INCLUDED
#define TEAM_AB_H_INCLUDED

#include "reversi_functions.h"

/*
 Chooses a move for `mine`, who has `secondsleft` seconds for the rest of the game.

 The result comes from malloc, and the caller frees it. Its x is the row and its y the column.
 It is (-1, -1) for a null board, an unknown cell or side, or no legal move. A call keeps
 nothing, and any number of threads may call at once.

 # Safety

 `board` is null or points to SIZE rows.

 */
position *teamABMove(const enum piece board[][SIZE], enum piece mine, int secondsleft);

#endif  /* TEAM_AB_H_INCLUDED */
