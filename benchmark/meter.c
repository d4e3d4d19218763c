/* meter FILE COMMAND... runs a command, and writes its wall seconds, CPU seconds and peak
 * kilobytes to FILE. A child of Python itself would inherit the interpreter's peak. */

#include <stdio.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

static double now(void) {
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return time.tv_sec + time.tv_nsec / 1e9;
}

static double seconds(struct timeval time) { return time.tv_sec + time.tv_usec / 1e6; }

int main(int count, char** arguments) {
    if (count < 3) return 2;
    double start = now();
    pid_t child = fork();
    if (child == 0) {
        execvp(arguments[2], arguments + 2);
        perror(arguments[2]);
        _exit(127);
    }
    int status;
    struct rusage usage;
    if (child < 0 || wait4(child, &status, 0, &usage) < 0) return 1;
    double wall = now() - start, cpu = seconds(usage.ru_utime) + seconds(usage.ru_stime);
    FILE* report = fopen(arguments[1], "w");
    if (report == NULL) return 1;
    fprintf(report, "%f %f %ld\n", wall, cpu, usage.ru_maxrss);
    return fclose(report) != 0 || status != 0;
}
