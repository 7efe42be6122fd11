// A signal handler can wake a semaphore's waiter while its thread takes over other threads' objects.
// Expected: it ends, as a Mac's retain and semaphores take no lock.

#import <Foundation/Foundation.h>
#include <pthread.h>
#include <signal.h>
#include <stdatomic.h>

#include "check.h"

enum {
    Rounds = 100,
    ObjectCount = 40
};

static _Atomic(void *) awaited;
static atomic_int woken;
static NSMutableArray *objects;
static sigset_t alarms;

static void wake(int unused) {
    dispatch_semaphore_t semaphore = (__bridge_transfer id)atomic_exchange(&awaited, NULL);
    if (semaphore) {
        CFRelease(CFBridgingRetain(semaphore));
        dispatch_semaphore_signal(semaphore);
    }
}

/// It keeps its own reference, so that the handler frees nothing.
static void *own(void *unused) {
    objects = [NSMutableArray array];
    for (int index = 0; index < 8 * ObjectCount; index++) {
        [objects addObject:[NSMutableData new]];
    }
    dispatch_semaphore_t semaphore = dispatch_semaphore_create(0);
    awaited = (__bridge_retained void *)semaphore;
    woken += !dispatch_semaphore_wait(semaphore, dispatch_time(DISPATCH_TIME_NOW, 20 * NSEC_PER_SEC));
    return (__bridge_retained void *)semaphore;
}

static void *takeOver(void *unused) {
    pthread_sigmask(SIG_UNBLOCK, &alarms, NULL);
    ualarm(5 + random() % 40, 0);
    for (int index = 0; index < ObjectCount; index++) {
        CFRelease(CFBridgingRetain(objects[8 * index]));
    }
    pthread_sigmask(SIG_BLOCK, &alarms, NULL);
    return NULL;
}

int main(void) {
    signal(SIGALRM, wake);
    sigemptyset(&alarms);
    sigaddset(&alarms, SIGALRM);
    pthread_sigmask(SIG_BLOCK, &alarms, NULL);
    for (int round = 0; round < Rounds; round++) {
        pthread_t owner, taker;
        pthread_create(&owner, NULL, own, NULL);
        while (!awaited) {
            usleep(20);
        }
        pthread_create(&taker, NULL, takeOver, NULL);
        pthread_join(taker, NULL);
        wake(0);
        void *semaphore;
        pthread_join(owner, &semaphore);
        CFRelease(semaphore);
    }
    CHECK_EQUAL(woken, Rounds);
}
