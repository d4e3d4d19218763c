#include "team20.h"

#include <stdlib.h>
#include <time.h>

position* team20Move(const enum piece board[][SIZE], enum piece mine, int secondsleft) {
    (void)secondsleft;
    /* The course's team does this too, so an opponent that relies on rand() meets it here. */
    srand((unsigned)time(NULL));

    int moveCount;
    position* moves = getPossibleMoves(board, mine, &moveCount);
    position first = moveCount > 0 ? moves[0] : (position){-1, -1};
    free(moves);

    position* move = malloc(sizeof *move);
    if (move != NULL) *move = first;
    return move;
}
