/* The board and the rules. See reversi_functions.h. */

#include "reversi_functions.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

const int DX[] = {-1, -1, -1, 0, 0, 1, 1, 1};
const int DY[] = {-1, 0, 1, -1, 1, -1, 0, 1};
const char PIECES[] = {'_', 'O', 'X'};

static position* allocatePositions(int number) {
    position* positions = malloc(number * sizeof *positions);
    if (positions == NULL) {
        fputs("Out of memory.\n", stderr);
        exit(EXIT_FAILURE);
    }
    return positions;
}

static position* boxed(position square) {
    position* box = allocatePositions(1);
    *box = square;
    return box;
}

static position step(position square, int direction) {
    square.x += DX[direction];
    square.y += DY[direction];
    return square;
}

/* Whether a move on `square` outflanks discs in a direction; if so, `end` closes the streak. */
static enum boolean outflanks(const enum piece board[][SIZE], position square, int direction,
                              enum piece side, position* end) {
    int length = 0;
    *end = step(square, direction);
    while (inbounds(end) && board[end->x][end->y] == opposite(side)) {
        *end = step(*end, direction);
        length++;
    }
    return length > 0 && inbounds(end) && board[end->x][end->y] == side;
}

void initBoard(enum piece board[][SIZE]) {
    memset(board, 0, SIZE * sizeof *board);
    board[3][3] = board[4][4] = WHITE;
    board[3][4] = board[4][3] = BLACK;
}

void printBoard(enum piece board[][SIZE]) {
    puts("  0 1 2 3 4 5 6 7");
    for (int row = 0; row < SIZE; row++) {
        printf("%d ", row);
        for (int column = 0; column < SIZE; column++) printf("%c ", PIECES[board[row][column]]);
        putchar('\n');
    }
    putchar('\n');
}

void copy(enum piece destination[][SIZE], const enum piece source[][SIZE]) {
    memmove(destination, source, SIZE * sizeof *source);
}

enum boolean inbounds(const position* square) {
    return square->x >= 0 && square->x < SIZE && square->y >= 0 && square->y < SIZE;
}

enum boolean equal(const position* first, const position* second) {
    return first->x == second->x && first->y == second->y;
}

enum piece opposite(enum piece side) {
    return side == BLACK ? WHITE : side == WHITE ? BLACK : EMPTY;
}

position* getPosInDir(const position* square, int direction) {
    return boxed(step(*square, direction));
}

position* getStreakEnd(const enum piece board[][SIZE], const position* square, int direction,
                       enum piece side) {
    position end;
    return outflanks(board, *square, direction, side, &end) ? boxed(end) : NULL;
}

position* getPossibleMoves(const enum piece board[][SIZE], enum piece side, int* moveCount) {
    position* moves = allocatePositions(SIZE * SIZE);
    *moveCount = 0;
    for (int index = 0; index < SIZE * SIZE; index++) {
        position square = {index / SIZE, index % SIZE};
        if (isValidMove(board, &square, side)) moves[(*moveCount)++] = square;
    }
    return moves;
}

position* getUserMove(const enum piece board[][SIZE], enum piece side) {
    for (;;) {
        position square;
        printf("Player %c, Please enter the row(0-7) and column(0-7) of your move.\n",
               PIECES[side]);
        int fields = scanf("%9d%9d", &square.x, &square.y);
        if (fields == 2 && isValidMove(board, &square, side)) return boxed(square);
        /* What is not a number would be read again and again, so drop its line. */
        if (fields < 2 && scanf("%*[^\n]") == EOF) {
            fputs("The input ended before the game did.\n", stderr);
            exit(EXIT_FAILURE);
        }
        puts("Sorry that is not a valid move.");
    }
}

enum boolean isValidMove(const enum piece board[][SIZE], const position* square, enum piece side) {
    if (side == EMPTY || !inbounds(square) || board[square->x][square->y] != EMPTY) return FALSE;
    for (int direction = 0; direction < NUMDIR; direction++) {
        position end;
        if (outflanks(board, *square, direction, side, &end)) return TRUE;
    }
    return FALSE;
}

enum boolean canMove(const enum piece board[][SIZE], enum piece side) {
    for (int index = 0; index < SIZE * SIZE; index++) {
        position square = {index / SIZE, index % SIZE};
        if (isValidMove(board, &square, side)) return TRUE;
    }
    return FALSE;
}

enum boolean gameOver(const enum piece board[][SIZE]) {
    return !canMove(board, BLACK) && !canMove(board, WHITE);
}

void executeMove(enum piece board[][SIZE], const position* square, enum piece side) {
    for (int direction = 0; direction < NUMDIR; direction++) {
        position end;
        if (!outflanks(board, *square, direction, side, &end)) continue;
        flipPieces(board, square, &end, direction, side);
        board[square->x][square->y] = side;
    }
}

enum boolean moveWrapper(enum piece board[][SIZE], const position* square, enum piece side) {
    if (!isValidMove(board, square, side)) return FALSE;
    executeMove(board, square, side);
    return TRUE;
}

void flipPieces(enum piece board[][SIZE], const position* start, const position* end,
                int direction, enum piece side) {
    position square = step(*start, direction);
    for (; inbounds(&square) && !equal(&square, end); square = step(square, direction))
        board[square.x][square.y] = side;
}

int score(const enum piece board[][SIZE], enum piece side) {
    int discs = 0;
    for (int index = 0; index < SIZE * SIZE; index++)
        discs += board[index / SIZE][index % SIZE] == side;
    return discs;
}

int count(enum piece board[][SIZE], enum piece side) {
    return score(board, side);
}
