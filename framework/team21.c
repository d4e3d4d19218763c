#include "team21.h"

#include <stdlib.h>
#include <time.h>

static int team21DiscsAfter(const enum piece board[][SIZE], const position* move, enum piece mine) {
    enum piece after[SIZE][SIZE];
    copy(after, board);
    executeMove(after, move, mine);
    return count(after, mine);
}

position* team21Move(const enum piece board[][SIZE], enum piece mine, int secondsleft) {
    (void)secondsleft;
    /* As in team 20. */
    srand((unsigned)time(NULL));

    int moveCount, mostDiscs = 0;
    position best = {-1, -1};
    position* moves = getPossibleMoves(board, mine, &moveCount);
    for (int index = 0; index < moveCount; index++) {
        int discs = team21DiscsAfter(board, &moves[index], mine);
        if (discs > mostDiscs) {
            mostDiscs = discs;
            best = moves[index];
        }
    }
    free(moves);

    position* move = malloc(sizeof *move);
    if (move != NULL) *move = best;
    return move;
}
