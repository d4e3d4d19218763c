/* Team AB: the Outflank Othello engine, in one file.
 *
 * THIS FILE HOLDS COMPILED RUST. The C below only gives the engine memory, a clock, threads and a
 * seed. The search and the evaluation are the machine code and the weights at the end, which
 * `make submission` generated from Outflank's Rust sources (licence: MIT OR Apache-2.0).
 *
 * The course also grades a student's own C. Ask the instructor before you hand this file in.
 *
 * It covers @SYSTEMS@. */

#define _GNU_SOURCE 1

#include "teamAB.h"

#if !defined(__GNUC__)
#error "teamAB.c holds machine code in GNU assembler syntax, so it needs gcc or clang"
#elif !defined(__linux__) && !defined(__APPLE__) && !defined(__MINGW32__)
#error "teamAB.c gets memory and threads from Linux, macOS or Windows (MinGW), and this is none"
#elif defined(__x86_64__) && !defined(__ILP32__)
#define TEAM_AB_X86_64
#elif defined(__i386__) && !defined(__APPLE__)
#define TEAM_AB_X86
#elif defined(__AARCH64EL__) && defined(__LP64__) && !defined(__arm64e__)
#define TEAM_AB_AARCH64
#else
#error "teamAB.c holds machine code for x86-64, 32-bit x86, and aarch64 on Linux or macOS only"
#endif

#include <stdint.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#define TEAM_AB_MAX_THREADS 64
#define TEAM_AB_MAX_BLOCKS 16
#define TEAM_AB_STACK_BYTES (512 << 10)

/* The engine expects a stack aligned to 16 bytes, which 32-bit Windows does not promise. */
#ifdef TEAM_AB_X86
#define TEAM_AB_ALIGN_STACK __attribute__((force_align_arg_pointer))
#else
#define TEAM_AB_ALIGN_STACK
#endif

typedef struct teamABThread teamABThread;
typedef struct teamABCall teamABCall;
static void teamABRun(teamABThread* thread);

/* ---- The operating system ---- */

#ifdef _WIN32

#include <process.h>

/* windows.h clashes with the framework's SIZE, TRUE and FALSE, so these are declared here. */
void* __stdcall VirtualAlloc(void*, size_t, unsigned long, unsigned long);
int __stdcall VirtualFree(void*, size_t, unsigned long);
int __stdcall QueryPerformanceCounter(uint64_t*);
int __stdcall QueryPerformanceFrequency(uint64_t*);
void* __stdcall GetCurrentProcess(void);
int __stdcall GetProcessAffinityMask(void*, size_t*, size_t*);
unsigned long __stdcall WaitForSingleObject(void*, unsigned long);
int __stdcall CloseHandle(void*);
unsigned long __stdcall TlsAlloc(void);
int __stdcall TlsSetValue(unsigned long, void*);
void* __stdcall TlsGetValue(unsigned long);

/* The C library's longjmp would try to unwind the engine's frames. */
typedef void* teamABEscape[5];
#define TEAM_AB_SET_ESCAPE(escape) __builtin_setjmp(escape)
#define TEAM_AB_ESCAPE(escape) __builtin_longjmp(escape, 1)

typedef void* teamABHandle;

static unsigned long teamABSlot;
__attribute__((constructor)) static void teamABReserveSlot(void) { teamABSlot = TlsAlloc(); }
static void teamABSetSelf(teamABThread* self) { TlsSetValue(teamABSlot, self); }
static teamABThread* teamABSelf(void) { return TlsGetValue(teamABSlot); }

static void* teamABMap(size_t bytes) {
    return VirtualAlloc(NULL, bytes, 0x3000 /* commit and reserve */, 4 /* read and write */);
}

static void teamABUnmap(void* memory, size_t bytes) {
    (void)bytes;
    VirtualFree(memory, 0, 0x8000 /* release */);
}

static uint64_t teamABNanoseconds(teamABCall* call) {
    uint64_t ticks, rate;
    (void)call;
    QueryPerformanceCounter(&ticks);
    QueryPerformanceFrequency(&rate);
    return ticks / rate * 1000000000 + ticks % rate * 1000000000 / rate;
}

static size_t teamABCores(void) {
    size_t allowed = 0, all;
    GetProcessAffinityMask(GetCurrentProcess(), &allowed, &all);
    return allowed != 0 ? __builtin_popcountll(allowed) : 1;
}

static unsigned __stdcall teamABThreadMain(void* thread) {
    teamABRun(thread);
    return 0;
}

static int teamABStart(teamABHandle* handle, teamABThread* thread) {
    *handle = (void*)_beginthreadex(NULL, TEAM_AB_STACK_BYTES, teamABThreadMain, thread, 0, NULL);
    return *handle != NULL;
}

static void teamABWait(teamABHandle handle) {
    WaitForSingleObject(handle, 0xffffffff /* for ever */);
    CloseHandle(handle);
}

#else

#include <pthread.h>
#include <sched.h>
#include <setjmp.h>
#include <sys/mman.h>
#include <unistd.h>

/* Before 2.34, glibc has threads only with -pthread. Without them the engine uses one core. */
#if defined(__GLIBC__) && __GLIBC__ == 2 && __GLIBC_MINOR__ < 34
#pragma weak pthread_attr_setstacksize
#pragma weak pthread_create
#pragma weak pthread_join
#define TEAM_AB_HAS_THREADS (pthread_attr_setstacksize && pthread_create && pthread_join)
#else
#define TEAM_AB_HAS_THREADS 1
#endif

typedef jmp_buf teamABEscape;
#define TEAM_AB_SET_ESCAPE(escape) _setjmp(escape)
#define TEAM_AB_ESCAPE(escape) _longjmp(escape, 1)

typedef pthread_t teamABHandle;

static __thread teamABThread* teamABCurrent;
static void teamABSetSelf(teamABThread* self) { teamABCurrent = self; }
static teamABThread* teamABSelf(void) { return teamABCurrent; }

static void* teamABMap(size_t bytes) {
    void* memory = mmap(NULL, bytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANON, -1, 0);
    if (memory == MAP_FAILED) return NULL;
#ifdef MADV_HUGEPAGE
    madvise(memory, bytes, MADV_HUGEPAGE);
#endif
    return memory;
}

static void teamABUnmap(void* memory, size_t bytes) { munmap(memory, bytes); }

static uint64_t teamABNanoseconds(teamABCall* call) {
    struct timespec now;
    (void)call;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (uint64_t)now.tv_sec * 1000000000 + now.tv_nsec;
}

static size_t teamABCores(void) {
#ifdef __linux__
    cpu_set_t allowed;
    long cores = sched_getaffinity(0, sizeof allowed, &allowed) == 0 ? CPU_COUNT(&allowed) : 1;
#else
    long cores = sysconf(_SC_NPROCESSORS_ONLN);
#endif
    return TEAM_AB_HAS_THREADS && cores > 1 ? cores : 1;
}

static void* teamABThreadMain(void* thread) {
    teamABRun(thread);
    return NULL;
}

static int teamABStart(teamABHandle* handle, teamABThread* thread) {
    pthread_attr_t attributes;
    int failure;
    if (!TEAM_AB_HAS_THREADS || pthread_attr_init(&attributes) != 0) return 0;
    pthread_attr_setstacksize(&attributes, TEAM_AB_STACK_BYTES);
    failure = pthread_create(handle, &attributes, teamABThreadMain, thread);
    pthread_attr_destroy(&attributes);
    return failure == 0;
}

static void teamABWait(teamABHandle handle) { pthread_join(handle, NULL); }

#endif

/* ---- The engine's host. A call records what it lends, to take it back if the engine fails. ---- */

struct teamABThread {
    void* entry; /* a function of the engine; NULL on the calling thread */
    void* argument;
    teamABCall* call; /* only on the calling thread */
    int isRunning;
    teamABHandle handle;
    teamABEscape escape;
};

/* These two have the layout of the engine's Host and Turn. */
typedef struct {
    uint64_t seed;
    size_t cores;
    teamABCall* call;
    void* (*allocate)(teamABCall*, size_t);
    void (*release)(teamABCall*, void*, size_t);
    uint64_t (*nanoseconds)(teamABCall*);
    teamABThread* (*spawn)(teamABCall*, void*, void*);
    void (*join)(teamABCall*, teamABThread*);
} teamABHost;

typedef struct {
    uint64_t nodes;
    const teamABHost* host;
    volatile char* stop;
    const void* board;
    const unsigned char* weights;
    size_t weightBytes;
    unsigned mine;
    int secondsleft;
    unsigned depth; /* 0 in a game */
    position answer;
} teamABTurn;

struct teamABCall {
    teamABHost host;
    teamABTurn turn;
    volatile char stop;
    teamABThread caller, helpers[TEAM_AB_MAX_THREADS];
    void* blocks[TEAM_AB_MAX_BLOCKS];
    size_t blockBytes[TEAM_AB_MAX_BLOCKS];
};

/* The engine and its weights follow this wrapper. */
void teamABEngine(void* entry, void* argument) __asm__("teamABEngine");
static const unsigned char teamABWeights[@WEIGHT_BYTES@ + 1] __attribute__((aligned(64)));

static void* teamABAllocate(teamABCall* call, size_t bytes) {
    int index = 0;
    while (index < TEAM_AB_MAX_BLOCKS && call->blocks[index] != NULL) index++;
    if (index == TEAM_AB_MAX_BLOCKS) return NULL;
    call->blockBytes[index] = bytes;
    return call->blocks[index] = teamABMap(bytes);
}

static void teamABRelease(teamABCall* call, void* memory, size_t bytes) {
    int index;
    for (index = 0; index < TEAM_AB_MAX_BLOCKS; index++)
        if (call->blocks[index] == memory) call->blocks[index] = NULL;
    teamABUnmap(memory, bytes);
}

static teamABThread* teamABSpawn(teamABCall* call, void* entry, void* argument) {
    teamABThread *helper = call->helpers, *end = helper + TEAM_AB_MAX_THREADS;
    while (helper < end && helper->isRunning) helper++;
    if (helper == end) return NULL;
    helper->entry = entry;
    helper->argument = argument;
    if (!teamABStart(&helper->handle, helper)) return NULL;
    helper->isRunning = 1;
    return helper;
}

static void teamABJoin(teamABCall* call, teamABThread* helper) {
    (void)call;
    teamABWait(helper->handle);
    helper->isRunning = 0;
}

/* The engine jumps here when it panics. A helper just ends. The calling thread first ends the
 * helpers, which borrow from its stack, and frees the memory. A legal move is already chosen. */
static void teamABAbandon(void) __asm__("teamABAbandon");
__attribute__((used)) TEAM_AB_ALIGN_STACK static void teamABAbandon(void) {
    teamABThread* self = teamABSelf();
    teamABCall* call = self->call;
    int index;
    if (call == NULL) TEAM_AB_ESCAPE(self->escape);
    call->stop = 1;
    for (index = 0; index < TEAM_AB_MAX_THREADS; index++)
        if (call->helpers[index].isRunning) teamABJoin(call, &call->helpers[index]);
    for (index = 0; index < TEAM_AB_MAX_BLOCKS; index++)
        if (call->blocks[index] != NULL)
            teamABRelease(call, call->blocks[index], call->blockBytes[index]);
    TEAM_AB_ESCAPE(self->escape);
}

TEAM_AB_ALIGN_STACK static void teamABRun(teamABThread* thread) {
    teamABSetSelf(thread);
    if (TEAM_AB_SET_ESCAPE(thread->escape) == 0) teamABEngine(thread->entry, thread->argument);
}

static void teamABPrepare(teamABCall* call, const void* board, enum piece mine, int secondsleft) {
    /* Calls that start in the same nanosecond differ in their stack. */
    uint64_t seed = teamABNanoseconds(call) ^ (uint64_t)(uintptr_t)call << 24;
    teamABHost host = {seed, teamABCores(), call, teamABAllocate, teamABRelease,
                       teamABNanoseconds, teamABSpawn, teamABJoin};
    teamABTurn turn = {0, &call->host, &call->stop, board, teamABWeights,
                       sizeof teamABWeights - 1, mine, secondsleft, 0, {-1, -1}};
    memset(call, 0, sizeof *call);
    call->host = host;
    call->turn = turn;
    call->caller.argument = &call->turn;
    call->caller.call = call;
}

position* teamABMove(const enum piece board[][SIZE], enum piece mine, int secondsleft) {
    teamABCall call;
    position* move = malloc(sizeof *move);
    if (move == NULL) return NULL;
    teamABPrepare(&call, board, mine, secondsleft);
    teamABRun(&call.caller);
    *move = call.turn.answer;
    return move;
}
