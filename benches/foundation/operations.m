// Operations, locks and run loops.

#include "bench.h"

static long runs;

@interface Counting : NSOperation
@end

@implementation Counting

- (void)main {
    runs++;
}

@end

BENCH("NSLock: lock and unlock") {
    NSLock *lock = [NSLock new];
    TIMED {
        [lock lock];
        [lock unlock];
    }
}

BENCH("run loop: %ld delayed messages", .sizes = {1, 1000}) {
    Counting *target = [Counting new];
    TIMED_PER(size) {
        runs = 0;
        for (long index = 0; index < size; index++) {
            [target performSelector:@selector(main) withObject:nil afterDelay:0];
        }
        while (runs < size) {
            [[NSRunLoop currentRunLoop] runMode:NSDefaultRunLoopMode beforeDate:[NSDate date]];
        }
    }
}

BENCH("operation queue: %ld operations, one at a time", .sizes = {10, 1000}) {
    NSOperationQueue *queue = [NSOperationQueue new];
    [queue setMaxConcurrentOperationCount:1];
    TIMED_PER(size) {
        runs = 0;
        for (long index = 0; index < size; index++) {
            NSOperation *operation = [Counting new];
            [queue addOperation:operation];
            [operation release];
        }
        [queue waitUntilAllOperationsAreFinished];
        EXPECT(runs == size);
    }
}
