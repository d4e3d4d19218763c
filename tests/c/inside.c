/* Reaches inside the hand-in. It makes the engine panic in three places, and prints the node count
 * of a repeatable search. */

#include "team07.c"

#include <assert.h>
#include <stdio.h>

static enum piece board[SIZE][SIZE];
static team07Call call;
/* The engine panics on this turn, because its weights are cut short. */
static team07Turn doomed;
static volatile int panics;

static void prepare(void) {
    team07Prepare(&call, board, BLACK, 180);
    call.host.cores = 3;
    doomed = call.turn;
    doomed.weightBytes = 5;
    panics = 0;
}

static void expectLegalMove(const char* panicPlace) {
    int index;
    team07Run(&call.caller);
    assert(panics > 0 && isValidMove(board, &call.turn.answer, BLACK));
    for (index = 0; index < TEAM_07_MAX_THREADS; index++) assert(!call.helpers[index].isRunning);
    for (index = 0; index < TEAM_07_MAX_BLOCKS; index++) assert(call.blocks[index] == NULL);
    printf("survived a panic %s\n", panicPlace);
}

/* Panics on the calling thread once it has memory and running helpers. */
TEAM_07_ALIGN_STACK static uint64_t doomedClock(team07Call* context) {
    if (team07Self() == &call.caller && call.helpers[0].isRunning && call.blocks[0] != NULL) {
        panics++;
        team07Engine(NULL, &doomed);
        abort();
    }
    return team07Nanoseconds(context);
}

static team07Thread* doomedSpawn(team07Call* context, void* entry, void* argument) {
    if (panics++ == 0) return team07Spawn(context, NULL, &doomed);
    call.stop = 1; /* No need to sit through the search. */
    return team07Spawn(context, entry, argument);
}

int main(int argumentCount, char** arguments) {
    int ply;
    assert(argumentCount == 2);
    initBoard(board);
    for (ply = 0; ply < 16; ply++) {
        int moveCount;
        position* moves = getPossibleMoves(board, ply % 2 ? WHITE : BLACK, &moveCount);
        executeMove(board, &moves[moveCount / 2], ply % 2 ? WHITE : BLACK);
        free(moves);
    }

    prepare();
    call.turn = doomed;
    panics = 1;
    expectLegalMove("at the start");

    prepare();
    call.host.nanoseconds = doomedClock;
    expectLegalMove("in the search");

    prepare();
    call.host.spawn = doomedSpawn;
    expectLegalMove("in a helper");

    prepare();
    call.turn.depth = atoi(arguments[1]);
    team07Run(&call.caller);
    printf("%lu nodes\n", (unsigned long)call.turn.nodes);
    return 0;
}
