// Grand Central Dispatch.
// peers: none

#include "bench.h"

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
