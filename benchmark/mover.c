/* Asks teamABMove, on the course's full clock, for a move in each OBF line of standard input. */

#include <stdio.h>
#include <stdlib.h>

#include "teamAB.h"

static enum piece piece(char letter) {
    return letter == 'X' ? BLACK : letter == 'O' ? WHITE : EMPTY;
}

int main(void) {
    char squares[SIZE * SIZE], side;
    while (scanf(" %64c %c;", squares, &side) == 2) {
        enum piece board[SIZE][SIZE];
        for (int index = 0; index < SIZE * SIZE; index++)
            board[index / SIZE][index % SIZE] = piece(squares[index]);
        position* move = teamABMove(board, piece(side), 180);
        printf("move %c%d\n", 'a' + move->y, move->x + 1);
        free(move);
    }
    return 0;
}
