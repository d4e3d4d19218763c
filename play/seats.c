/* Hands each call to the team that is seated on that side, whichever team reversi.c meant. */

#include "reversi_functions.h"

position* BLACK_MOVE(const enum piece board[][SIZE], enum piece mine, int secondsleft);
position* WHITE_MOVE(const enum piece board[][SIZE], enum piece mine, int secondsleft);

position* seatedMove(const enum piece board[][SIZE], enum piece mine, int secondsleft) {
    return (mine == BLACK ? BLACK_MOVE : WHITE_MOVE)(board, mine, secondsleft);
}
