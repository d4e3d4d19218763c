/* Keeps a ledger of what a team allocates in one call. The linker's --wrap sends the team's calls
 * here. Each fault is a line in LEDGER_FILE:
 *
 *     leak <allocator> <caller's offset from the entry>
 *     result        (the returned position did not come from malloc) */

#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>

#include "reversi_functions.h"

#define BUCKETS (1 << 16)
#define MOST_REPORTED 100

typedef struct Block {
    struct Block* next;
    void *memory, *caller;
    const char* allocator;
} Block;

static Block *buckets[BUCKETS], *spare;
static size_t blockCount;
static char busy;

void* __real_malloc(size_t);
void __real_free(void*);
position* TEAM_ENTRY(const enum piece[][SIZE], enum piece, int);

/* Locks the ledger, as a team may have threads. Gives the link to a block, or a chain's end. */
static Block** lockAndFind(void* memory) {
    while (__atomic_test_and_set(&busy, __ATOMIC_ACQUIRE)) continue;
    Block** link = &buckets[(uint64_t)(uintptr_t)memory * 0x9e3779b97f4a7c15u >> 48];
    while (*link != NULL && (*link)->memory != memory) link = &(*link)->next;
    return link;
}

static void unlock(void) { __atomic_clear(&busy, __ATOMIC_RELEASE); }

static void drop(Block** link) {
    Block* block = *link;
    *link = block->next;
    block->next = spare;
    spare = block;
    blockCount--;
}

/* A framework function's block is entered twice, and then bears that function's name. */
static void enter(void* memory, const char* allocator, void* caller) {
    if (memory == NULL || memory == MAP_FAILED) return;
    Block** link = lockAndFind(memory);
    if (*link == NULL) {
        Block* block = spare != NULL ? spare : __real_malloc(sizeof *block);
        if (block == NULL) abort();
        if (block == spare) spare = block->next;
        *block = (Block){.memory = memory};
        *link = block;
        blockCount++;
    }
    (*link)->allocator = allocator;
    (*link)->caller = caller;
    unlock();
}

/* Says whether the block was in the ledger. */
static int cross(void* memory) {
    Block** link = lockAndFind(memory);
    int wasEntered = *link != NULL;
    if (wasEntered) drop(link);
    unlock();
    return wasEntered;
}

#define WRAP(name, parameters, arguments)                          \
    void* __real_##name parameters;                                \
    void* __wrap_##name parameters {                               \
        void* memory = __real_##name arguments;                    \
        enter(memory, #name, __builtin_return_address(0));         \
        return memory;                                             \
    }

WRAP(malloc, (size_t bytes), (bytes))
WRAP(calloc, (size_t items, size_t bytes), (items, bytes))
WRAP(realloc, (void* old, size_t bytes), ((cross(old), old), bytes))
WRAP(reallocarray, (void* old, size_t n, size_t bytes), ((cross(old), old), n, bytes))
WRAP(aligned_alloc, (size_t alignment, size_t bytes), (alignment, bytes))
WRAP(memalign, (size_t alignment, size_t bytes), (alignment, bytes))
WRAP(strdup, (const char* text), (text))
WRAP(strndup, (const char* text, size_t most), (text, most))
WRAP(mmap, (void* at, size_t bytes, int access, int kind, int file, off_t offset),
     (at, bytes, access, kind, file, offset))
WRAP(getPosInDir, (void* square, int direction), (square, direction))
WRAP(getStreakEnd, (void* board, void* square, int way, int side), (board, square, way, side))
WRAP(getPossibleMoves, (void* board, int side, int* moves), (board, side, moves))

int __real_posix_memalign(void**, size_t, size_t);
int __wrap_posix_memalign(void** memory, size_t alignment, size_t bytes) {
    int failure = __real_posix_memalign(memory, alignment, bytes);
    if (!failure) enter(*memory, "posix_memalign", __builtin_return_address(0));
    return failure;
}

void __wrap_free(void* memory) {
    cross(memory);
    __real_free(memory);
}

int __real_munmap(void*, size_t);
int __wrap_munmap(void* memory, size_t bytes) {
    cross(memory);
    return __real_munmap(memory, bytes);
}

position* outflankCheckedMove(const enum piece board[][SIZE], enum piece mine, int secondsleft) {
    position* move = TEAM_ENTRY(board, mine, secondsleft);
    int isResultStray = move != NULL && !cross(move);
    if (!isResultStray && blockCount == 0) return move;

    FILE* faults = fopen(LEDGER_FILE, "a");
    if (faults == NULL) abort();
    setvbuf(faults, NULL, _IOLBF, BUFSIZ); /* Games run side by side, so lines must stay whole. */
    if (isResultStray) {
        fputs("result\n", faults);
        move = memcpy(__real_malloc(sizeof *move), move, sizeof *move);
    }
    lockAndFind(NULL);
    for (int bucket = 0, reported = 0; bucket < BUCKETS; bucket++) {
        for (Block* block; (block = buckets[bucket]) != NULL; drop(&buckets[bucket])) {
            long offset = (char*)block->caller - (char*)TEAM_ENTRY;
            if (reported++ < MOST_REPORTED)
                fprintf(faults, "leak %s %ld\n", block->allocator, offset);
        }
    }
    unlock();
    if (fclose(faults) != 0) abort();
    return move;
}
