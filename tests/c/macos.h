/* What the hand-in uses of the macOS headers, so that it can be assembled without Apple's SDK. */

#pragma once
#include <stddef.h>

typedef struct opaque_thread* pthread_t;
typedef struct { long opaque[8]; } pthread_attr_t;
typedef int jmp_buf[48];
struct timespec { long tv_sec, tv_nsec; };

enum { PROT_READ = 1, PROT_WRITE = 2, MAP_PRIVATE = 2, MAP_ANON = 0x1000 };
enum { CLOCK_MONOTONIC = 6, _SC_NPROCESSORS_ONLN = 58 };
#define MAP_FAILED ((void*)-1)

void* malloc(size_t);
void* memset(void*, int, size_t);
void* mmap(void*, size_t, int, int, int, long long);
int munmap(void*, size_t);
int clock_gettime(int, struct timespec*);
long sysconf(int);
int _setjmp(jmp_buf);
void _longjmp(jmp_buf, int);
int pthread_attr_init(pthread_attr_t*);
int pthread_attr_destroy(pthread_attr_t*);
int pthread_attr_setstacksize(pthread_attr_t*, size_t);
int pthread_create(pthread_t*, const pthread_attr_t*, void* (*)(void*), void*);
int pthread_join(pthread_t, void**);
