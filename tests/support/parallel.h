// Running code on other threads.

#ifndef PARALLEL_H
#define PARALLEL_H

#include <pthread.h>
#include <sched.h>

#include "check.h"

typedef struct {
    pthread_t thread;
    int index;
    pthread_barrier_t *start;
    __unsafe_unretained void (^body)(int index);
} Worker;

static inline void *runWorker(void *argument) {
    Worker *worker = (Worker *)argument;
    pthread_barrier_wait(worker->start);
    worker->body(worker->index);
    return NULL;
}

/// Runs the block on `count` new threads, which start together, and waits until they have exited.
static inline void inParallel(int count, void (^body)(int index)) {
    enum {
        MostWorkers = 16
    };
    CHECK(count <= MostWorkers);
    Worker workers[MostWorkers];
    pthread_barrier_t start;
    pthread_barrier_init(&start, NULL, (unsigned)count);
    for (int i = 0; i < count; i++) {
        workers[i].index = i;
        workers[i].start = &start;
        workers[i].body = body;
        CHECK_EQUAL(pthread_create(&workers[i].thread, NULL, runWorker, &workers[i]), 0);
    }
    for (int i = 0; i < count; i++) {
        pthread_join(workers[i].thread, NULL);
    }
    pthread_barrier_destroy(&start);
}

static inline void onAnotherThread(void (^body)(void)) {
    inParallel(1, ^(__attribute__((unused)) int index) {
        body();
    });
}

/// Waits for another thread to make the condition true.
#define WAIT_UNTIL(condition)                                                                                \
    while (!(condition)) {                                                                                   \
        sched_yield();                                                                                       \
    }

#endif
