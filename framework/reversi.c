/* One game of Reversi: team 20 is Black and team 21 is White.
 *
 *     gcc -o reversi.exe reversi.c reversi_functions.c team20.c team21.c
 *
 * It prints what the course's framework prints. Like the instructor's tournament version, it
 * forfeits an illegal move. `make play` seats other teams without editing this file. */

#include "reversi.h"

#include <stdio.h>
#include <stdlib.h>
#include <time.h>

#include "reversi_functions.h"
#include "team20.h"
#include "team21.h"

typedef position* Team(const enum piece board[][SIZE], enum piece mine, int secondsleft);

typedef struct {
    Team* team;        /* NULL for a human */
    const char* name;  /* as in "The black team selected" */
    const char* title; /* as in "Sorry, the Black Player ran out of time" */
    int seconds;
} Seat;

static const Seat HUMAN = {NULL, NULL, NULL, 0};

/* Plays one move. Returns how the seat forfeited, or NULL if it did not. */
static const char* takeTurn(enum piece board[][SIZE], enum piece side, Seat* seat) {
    position* move;
    if (seat->team == NULL) {
        move = getUserMove(board, side);
    } else {
        /* A team that writes on its board changes only this copy. */
        enum piece shown[SIZE][SIZE];
        copy(shown, board);
        time_t start = time(NULL);
        move = seat->team(shown, side, seat->seconds);
        seat->seconds -= (int)(time(NULL) - start);
        if (move != NULL)
            printf("The %s selected row %d, column %d\n", seat->name, move->x, move->y);
    }
    enum boolean legal = move != NULL && moveWrapper(board, move, side);
    free(move);
    return seat->seconds < 0 ? "ran out of time" : legal ? NULL : "made an illegal move";
}

static void printScores(const enum piece board[][SIZE]) {
    int black = score(board, BLACK), white = score(board, WHITE);
    printf("Black's score is %d\nWhite's score is %d\n", black, white);
    if (black == white)
        puts("It's a tie!");
    else
        printf("%s wins by %d points.\n", black > white ? "Black" : "White", abs(black - white));
}

static void printForfeit(const Seat* loser, const char* fault, const Seat* winner,
                         const char* winningColour) {
    printf("Sorry, the %s %s and loses automatically.\n", loser->title, fault);
    if (winner->team == NULL)
        puts("Computer has defaulted and lost.");
    else
        printf("%s wins because the %s %s.\n", winningColour, loser->title, fault);
}

static void playGame(Seat black, Seat white) {
    enum piece board[SIZE][SIZE];
    initBoard(board);
    printBoard(board);
    for (enum piece side = BLACK; !gameOver(board); side = opposite(side)) {
        if (!canMove(board, side)) continue;
        fflush(stdout);
        const char* fault = takeTurn(board, side, side == BLACK ? &black : &white);
        if (fault != NULL) {
            if (side == BLACK)
                printForfeit(&black, fault, &white, "White");
            else
                printForfeit(&white, fault, &black, "Black");
            return;
        }
        printBoard(board);
    }
    printScores(board);
}

void humanVHuman(void) {
    playGame(HUMAN, HUMAN);
}

void humanVComputer(void) {
    playGame(HUMAN, (Seat){team21Move, "computer", "computer", MAXTIME});
}

void computerVComputer(void) {
    playGame((Seat){team20Move, "black team", "Black Player", MAXTIME},
             (Seat){team21Move, "white team", "White Player", MAXTIME});
}

int main(void) {
    computerVComputer();
    return 0;
}
