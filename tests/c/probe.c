/* Calls team 07 in the opening, the middle game and the endgame, under the hardship that its
 * argument names. Link with --wrap=pthread_create. */

#include <assert.h>
#include <errno.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <unistd.h>

#include "team07.h"

static int refuseThreads;

int __real_pthread_create(pthread_t*, const pthread_attr_t*, void* (*)(void*), void*);

int __wrap_pthread_create(pthread_t* thread, const pthread_attr_t* attributes,
                          void* (*entry)(void*), void* argument) {
    return refuseThreads ? EAGAIN : __real_pthread_create(thread, attributes, entry, argument);
}

static void leaveAddressSpace(rlim_t spareBytes) {
    unsigned long pages;
    FILE* usage = fopen("/proc/self/statm", "r");
    assert(usage != NULL && fscanf(usage, "%lu", &pages) == 1);
    fclose(usage);
    struct rlimit limit;
    limit.rlim_cur = limit.rlim_max = pages * sysconf(_SC_PAGESIZE) + spareBytes;
    assert(setrlimit(RLIMIT_AS, &limit) == 0);
}

int main(int argumentCount, char** arguments) {
    assert(argumentCount == 2);
    puts("calling");
    fflush(stdout);
    refuseThreads = strcmp(arguments[1], "no-threads") == 0;
    if (strcmp(arguments[1], "3-megabytes") == 0) leaveAddressSpace(3 << 20);
    if (strcmp(arguments[1], "no-memory") == 0) leaveAddressSpace(0);

    srand(1);
    int expectedRandom = rand(), legalMoves = 0;
    srand(1);

    enum piece board[SIZE][SIZE], side = BLACK;
    initBoard(board);
    for (int ply = 0; ply <= 42; ply++, side = opposite(side)) {
        if (ply % 21 == 0) {
            position* move = team07Move(board, side, 8);
            legalMoves += isValidMove(board, move, side);
            free(move);
        }
        int moveCount;
        position* moves = getPossibleMoves(board, side, &moveCount);
        assert(moveCount > 0);
        executeMove(board, &moves[ply % moveCount], side);
        free(moves);
    }
    assert(rand() == expectedRandom);
    printf("%d legal moves\n", legalMoves);
    return 0;
}
