// Grand Central Dispatch.
// peers: libobjc2

#include "bench.h"

#if __has_include(<dispatch/dispatch.h>)
#include <dispatch/dispatch.h>

BENCH("dispatch_once, after the first time") {
    static dispatch_once_t once;
    static long runs;
    TIMED {
        dispatch_once(&once, ^{
            runs++;
        });
    }
    EXPECT(runs == 1);
}

BENCH("dispatch_sync") {
    dispatch_queue_t queue = dispatch_queue_create("bench", DISPATCH_QUEUE_SERIAL);
    __block long runs = 0;
    TIMED {
        dispatch_sync(queue, ^{
            runs++;
        });
    }
    EXPECT(runs > 0);
}

BENCH("dispatch_async: %ld blocks on a serial queue", .sizes = {1, 10000}) {
    dispatch_queue_t queue = dispatch_queue_create("bench", DISPATCH_QUEUE_SERIAL);
    TIMED_PER(size) {
        __block long runs = 0;
        for (long index = 0; index < size; index++) {
            dispatch_async(queue, ^{
                runs++;
            });
        }
        dispatch_sync(queue, ^{
                      });
        EXPECT(runs == size);
    }
}

BENCH("dispatch_group_async: %ld blocks on a global queue", .sizes = {1, 10000}) {
    dispatch_group_t group = dispatch_group_create();
    TIMED_PER(size) {
        for (long index = 0; index < size; index++) {
            dispatch_group_async(group, dispatch_get_global_queue(0, 0), ^{
                KEEP(index);
            });
        }
        EXPECT(dispatch_group_wait(group, DISPATCH_TIME_FOREVER) == 0);
    }
}

BENCH("dispatch_apply: %ld iterations", .sizes = {10, 100000}) {
    TIMED_PER(size) {
        dispatch_apply(size, DISPATCH_APPLY_AUTO, ^(size_t index) {
            KEEP(index);
        });
    }
}

BENCH("dispatch semaphore: wait and signal") {
    dispatch_semaphore_t semaphore = dispatch_semaphore_create(1);
    TIMED {
        dispatch_semaphore_wait(semaphore, DISPATCH_TIME_FOREVER);
        dispatch_semaphore_signal(semaphore);
    }
}

BENCH("dispatch semaphore: a round trip to another thread") {
    dispatch_semaphore_t there = dispatch_semaphore_create(0);
    dispatch_semaphore_t back = dispatch_semaphore_create(0);
    dispatch_async(dispatch_get_global_queue(0, 0), ^{
        for (;;) {
            dispatch_semaphore_wait(there, DISPATCH_TIME_FOREVER);
            dispatch_semaphore_signal(back);
        }
    });
    TIMED {
        dispatch_semaphore_signal(there);
        dispatch_semaphore_wait(back, DISPATCH_TIME_FOREVER);
    }
}

BENCH("create and release a queue") {
    TIMED {
        dispatch_release(dispatch_queue_create("bench", DISPATCH_QUEUE_SERIAL));
    }
}

BENCH("create and release a semaphore and a group") {
    TIMED {
        dispatch_release(dispatch_semaphore_create(0));
        dispatch_release(dispatch_group_create());
    }
}

BENCH("dispatch_group_enter and dispatch_group_leave") {
    dispatch_group_t group = dispatch_group_create();
    TIMED {
        dispatch_group_enter(group);
        dispatch_group_leave(group);
    }
}

BENCH("dispatch_get_specific in dispatch_sync") {
    static char key;
    dispatch_queue_t queue = dispatch_queue_create("bench", DISPATCH_QUEUE_SERIAL);
    dispatch_queue_set_specific(queue, &key, &key, NULL);
    TIMED {
        dispatch_sync(queue, ^{
            EXPECT(dispatch_get_specific(&key));
        });
    }
}

BENCH("a concurrent queue: 9 readers and a barrier") {
    dispatch_queue_t queue = dispatch_queue_create("bench", DISPATCH_QUEUE_CONCURRENT);
    __block long value = 0;
    TIMED_PER(10) {
        for (int index = 0; index < 9; index++) {
            dispatch_sync(queue, ^{
                KEEP(value);
            });
        }
        dispatch_barrier_sync(queue, ^{
            value++;
        });
    }
}

BENCH("dispatch_async: %ld blocks on a concurrent queue", .sizes = {10, 10000}) {
    dispatch_queue_t queue = dispatch_queue_create("bench", DISPATCH_QUEUE_CONCURRENT);
    TIMED_PER(size) {
        for (long index = 0; index < size; index++) {
            dispatch_async(queue, ^{
                KEEP(index);
            });
        }
        dispatch_barrier_sync(queue, ^{
                              });
    }
}

BENCH("dispatch_group_async: a block on each of %ld queues", .sizes = {10, 10000}) {
    dispatch_queue_t *queues = malloc(size * sizeof *queues);
    for (long index = 0; index < size; index++) {
        queues[index] = dispatch_queue_create("bench", DISPATCH_QUEUE_SERIAL);
    }
    dispatch_group_t group = dispatch_group_create();
    TIMED_PER(size) {
        for (long index = 0; index < size; index++) {
            dispatch_group_async(group, queues[index], ^{
                KEEP(index);
            });
        }
        dispatch_group_wait(group, DISPATCH_TIME_FOREVER);
    }
}

BENCH("dispatch_after: %ld blocks that are due in 10 us", .sizes = {1, 10000}) {
    dispatch_queue_t queue = dispatch_queue_create("bench", DISPATCH_QUEUE_SERIAL);
    dispatch_group_t group = dispatch_group_create();
    TIMED_PER(size) {
        for (long index = 0; index < size; index++) {
            dispatch_group_enter(group);
            dispatch_after(dispatch_time(DISPATCH_TIME_NOW, 10 * NSEC_PER_USEC), queue, ^{
                dispatch_group_leave(group);
            });
        }
        dispatch_group_wait(group, DISPATCH_TIME_FOREVER);
    }
}

BENCH("dispatch_sync from each of %ld blocks on a global queue", .sizes = {100000}) {
    dispatch_queue_t queue = dispatch_queue_create("bench", DISPATCH_QUEUE_SERIAL);
    dispatch_group_t group = dispatch_group_create();
    __block long count = 0;
    TIMED_PER(size) {
        for (long index = 0; index < size; index++) {
            dispatch_group_async(group, dispatch_get_global_queue(0, 0), ^{
                dispatch_sync(queue, ^{
                    count++;
                });
            });
        }
        dispatch_group_wait(group, DISPATCH_TIME_FOREVER);
    }
}

static dispatch_queue_t contended;

static void count_on_the_queue(void) {
    static long count;
    for (int index = 0; index < 20000; index++) {
        dispatch_sync(contended, ^{
            count++;
        });
    }
}

BENCH("dispatch_sync from two threads") {
    contended = dispatch_queue_create("bench", DISPATCH_QUEUE_SERIAL);
    TIMED_PER(20000) {
        bench_on_two_threads(count_on_the_queue);
    }
}
#endif
