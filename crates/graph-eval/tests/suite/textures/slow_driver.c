// Preloaded, this stands in for a driver that keeps something for each thread that loads it, and is slow to free it.
// The program fails if it exits while such a thread is still ending.

#define _GNU_SOURCE
#include <dlfcn.h>
#include <pthread.h>
#include <stdatomic.h>
#include <stdio.h>
#include <unistd.h>

static pthread_key_t key;
static atomic_int loads, threads;

static void end_thread(void *kept) {
    usleep(500000);
    threads--;
}

__attribute__((constructor)) static void start(void) {
    pthread_key_create(&key, end_thread);
}

void *dlopen(const char *name, int flags) {
    loads++;
    if (gettid() != getpid() && !pthread_getspecific(key)) {
        threads++;
        pthread_setspecific(key, &key);
    }
    void *(*real)(const char *, int) = dlsym(RTLD_NEXT, "dlopen");
    return real(name, flags);
}

__attribute__((destructor)) static void end_program(void) {
    if (loads == 0 || threads > 0) {
        fprintf(stderr, "%d threads that loaded a library have not ended, after %d loads\n", threads, loads);
        _exit(3);
    }
}
