// Queues under load. The expected values are from Apple's documentation, and the pool's stated limits.

#import <Foundation/Foundation.h>
#include <stdatomic.h>

#include "child.h"
#include "resident.h"

static int threadCount(void) {
    FILE *file = fopen("/proc/self/status", "r");
    char line[256];
    int count = 0;
    while (fgets(line, sizeof line, file)) {
        sscanf(line, "Threads: %d", &count);
    }
    fclose(file);
    return count;
}

/// Each block autoreleases an object, and at most `backlog` wait at a time.
static void aMillionBlocksKeepTheirOrder(int backlog) {
    dispatch_queue_t queue = dispatch_queue_create("million", NULL);
    __block int next = 0;
    for (int index = 0; index < 1000000; index++) {
        dispatch_async(queue, ^{
            __unused __autoreleasing id object = [NSObject new];
            CHECK_EQUAL(next++, index);
        });
        if ((index + 1) % backlog == 0) {
            dispatch_sync(queue, ^{
                          });
        }
    }
    CHECK_EQUAL(next, 1000000);
}

static void memoryStaysFlat(void) {
    long before = resident_bytes();
    aMillionBlocksKeepTheirOrder(10000);
    CHECK(__has_feature(address_sanitizer) || resident_bytes() - before < 8 * MiB);
}

/// The workers block in the kernel, where the pool cannot see them go.
static void blockedWorkersStarveNothing(int count) {
    int ends[2];
    CHECK_EQUAL(pipe(ends), 0);
    int reading = ends[0], writing = ends[1];
    dispatch_group_t group = dispatch_group_create();
    dispatch_queue_t global = dispatch_get_global_queue(0, 0);
    for (int index = 0; index < count; index++) {
        dispatch_group_async(group, global, ^{
            CHECK_EQUAL(read(reading, &(char){0}, 1), 0);
        });
    }
    dispatch_async(global, ^{
        close(writing);
    });
    CHECK_EQUAL(dispatch_group_wait(group, dispatch_time(DISPATCH_TIME_NOW, 60 * NSEC_PER_SEC)), 0);
    CHECK(threadCount() > count);
    close(reading);
}

static void spinningWorkersStarveNothing(void) {
    static atomic_int arrived;
    int count = (int)sysconf(_SC_NPROCESSORS_ONLN) % 32 + 2;
    dispatch_group_t group = dispatch_group_create();
    for (int index = 0; index < count; index++) {
        dispatch_group_async(group, dispatch_get_global_queue(0, 0), ^{
            for (arrived++; arrived < count;) {
            }
        });
    }
    CHECK_EQUAL(dispatch_group_wait(group, dispatch_time(DISPATCH_TIME_NOW, 60 * NSEC_PER_SEC)), 0);
}

static void thePoolShrinks(void) {
    for (int tries = 0; threadCount() > 1; tries++) {
        CHECK(tries < 3000);
        usleep(20000);
    }
}

static void aChildWaitsForNoDeadWorker(void) {
    static dispatch_once_t once;
    dispatch_queue_t queue = dispatch_queue_create("busy", NULL);
    dispatch_group_t group = dispatch_group_create();
    dispatch_semaphore_t started = dispatch_semaphore_create(0), finish = dispatch_semaphore_create(0);
    dispatch_group_async(group, queue, ^{
        dispatch_once(&once, ^{
            dispatch_semaphore_signal(started);
            dispatch_semaphore_wait(finish, DISPATCH_TIME_FOREVER);
        });
    });
    dispatch_semaphore_wait(started, DISPATCH_TIME_FOREVER);
    dispatch_group_async(group, queue, ^{
        fputs("parent's ", stderr);
    });
    CHECK_SAYS("^once async sync$", {
        dispatch_once(&once, ^{
            fputs("once ", stderr);
        });
        dispatch_group_async(group, queue, ^{
            fputs("async ", stderr);
        });
        dispatch_group_wait(group, DISPATCH_TIME_FOREVER);
        dispatch_sync(queue, ^{
            fputs("sync", stderr);
        });
    });
    dispatch_semaphore_signal(finish);
    dispatch_group_wait(group, DISPATCH_TIME_FOREVER);
}

/// The queue is held until a block runs that was submitted after those that wait for it.
static void workersInLineStarveNothing(void) {
    dispatch_queue_t queue = dispatch_queue_create("held", NULL), global = dispatch_get_global_queue(0, 0);
    dispatch_group_t group = dispatch_group_create();
    dispatch_semaphore_t released = dispatch_semaphore_create(0);
    __block int turns = 0;
    dispatch_sync(queue, ^{
        for (int count = 0; count < 20; count++) {
            dispatch_group_async(group, global, ^{
                dispatch_sync(queue, ^{
                    turns++;
                });
            });
        }
        dispatch_async(global, ^{
            dispatch_semaphore_signal(released);
        });
        CHECK_EQUAL(dispatch_semaphore_wait(released, dispatch_time(DISPATCH_TIME_NOW, 30 * NSEC_PER_SEC)),
                    0);
        CHECK_EQUAL(turns, 0);
    });
    dispatch_group_wait(group, DISPATCH_TIME_FOREVER);
    CHECK_EQUAL(turns, 20);
}

int main(void) {
    // The sanitizer's own locks do not survive a fork from a threaded parent.
    if (!__has_feature(address_sanitizer)) {
        aChildWaitsForNoDeadWorker();
    }
    memoryStaysFlat();
    aMillionBlocksKeepTheirOrder(1000000);
    spinningWorkersStarveNothing();
    workersInLineStarveNothing();
    blockedWorkersStarveNothing(50);
    blockedWorkersStarveNothing(100);
    thePoolShrinks();
}
