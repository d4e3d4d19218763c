/* The board and the rules, with the names, types and ownership of the course's framework. */

#ifndef REVERSI_FUNCTIONS_H_INCLUDED
#define REVERSI_FUNCTIONS_H_INCLUDED

#define SIZE 8
#define NUMDIR 8

enum piece { EMPTY, WHITE, BLACK };
enum boolean { FALSE, TRUE };

/* A square: x is the row and y is the column, both from 0. */
typedef struct position {
    int x;
    int y;
} position;

/* Sets up the standard start, with White on (3,3) and (4,4). */
void initBoard(enum piece board[][SIZE]);
void printBoard(enum piece board[][SIZE]);
void copy(enum piece destination[][SIZE], const enum piece source[][SIZE]);

enum boolean inbounds(const position* square);
enum boolean equal(const position* first, const position* second);
/* The other side; EMPTY for EMPTY. */
enum piece opposite(enum piece side);

/* The neighbour in a direction, which may be off the board. The caller frees it. */
position* getPosInDir(const position* square, int direction);
/* The own disc that closes a streak of the other side's discs, or NULL. The caller frees it. */
position* getStreakEnd(const enum piece board[][SIZE], const position* square, int direction,
                       enum piece side);
/* The legal moves, row by row, and their number. The caller frees the array, even if empty. */
position* getPossibleMoves(const enum piece board[][SIZE], enum piece side, int* moveCount);
/* Asks on standard input until the answer is a legal move. The caller frees it. */
position* getUserMove(const enum piece board[][SIZE], enum piece side);

enum boolean isValidMove(const enum piece board[][SIZE], const position* square, enum piece side);
enum boolean canMove(const enum piece board[][SIZE], enum piece side);
enum boolean gameOver(const enum piece board[][SIZE]);

/* Plays a move that must be legal. */
void executeMove(enum piece board[][SIZE], const position* square, enum piece side);
/* Plays a move if it is legal, and says whether it was. */
enum boolean moveWrapper(enum piece board[][SIZE], const position* square, enum piece side);
/* Turns the discs between start and end to this side. */
void flipPieces(enum piece board[][SIZE], const position* start, const position* end,
                int direction, enum piece side);

/* The number of a side's discs. Empty squares count for nobody. */
int score(const enum piece board[][SIZE], enum piece side);
int count(enum piece board[][SIZE], enum piece side);

#endif
