// Locks, threads and timers.

#include "samples.h"

@interface Partner : NSObject
@end

@implementation Partner

- (void)takeTurns:(NSConditionLock *)lock {
    for (;;) {
        [lock lockWhenCondition:1];
        [lock unlockWithCondition:0];
    }
}

- (void)serve {
    [NSAutoreleasePool new];
    [NSTimer scheduledTimerWithTimeInterval:1000 target:self selector:@selector(self) userInfo:nil
                                    repeats:YES];
    [[NSRunLoop currentRunLoop] run];
}

@end

BENCH("NSRecursiveLock: lock twice") {
    NSRecursiveLock *lock = [NSRecursiveLock new];
    TIMED {
        [lock lock];
        [lock lock];
        [lock unlock];
        [lock unlock];
    }
}

BENCH("NSCondition: signal nobody") {
    NSCondition *condition = [NSCondition new];
    TIMED {
        [condition lock];
        [condition signal];
        [condition unlock];
    }
}

BENCH("NSConditionLock: take turns with a thread") {
    NSConditionLock *lock = [[NSConditionLock alloc] initWithCondition:0];
    [NSThread detachNewThreadSelector:@selector(takeTurns:) toTarget:[Partner new] withObject:lock];
    TIMED {
        [lock lockWhenCondition:0];
        [lock unlockWithCondition:1];
    }
}

BENCH("thread: its dictionary") {
    TIMED {
        KEEP([[[NSThread currentThread] threadDictionary] objectForKey:@"key"]);
    }
}

// GNUstep Base 1.28 sometimes never answers.
#ifndef PEER_GCC
BENCH("thread: perform on another and wait") {
    Partner *partner = [Partner new];
    NSThread *thread = [[NSThread alloc] initWithTarget:partner selector:@selector(serve) object:nil];
    [thread start];
    TIMED {
        [partner performSelector:@selector(self) onThread:thread withObject:nil waitUntilDone:YES];
    }
}
#endif

BENCH("thread: perform on the main one") {
    Partner *partner = [Partner new];
    TIMED {
        [partner performSelectorOnMainThread:@selector(self) withObject:nil waitUntilDone:YES];
    }
}

BENCH("run loop: schedule and invalidate %ld timers", .sizes = {1000}) {
    Partner *partner = [Partner new];
    TIMED_PER(size) {
        NSMutableArray *timers = [NSMutableArray array];
        for (long index = 0; index < size; index++) {
            [timers addObject:[NSTimer scheduledTimerWithTimeInterval:100 + index target:partner
                                                             selector:@selector(self)
                                                             userInfo:nil
                                                              repeats:NO]];
        }
        [timers makeObjectsPerformSelector:@selector(invalidate)];
        [[NSRunLoop currentRunLoop] limitDateForMode:NSDefaultRunLoopMode];
    }
}

BENCH("run loop: delay and cancel %ld messages", .sizes = {1000}) {
    NSArray *targets = objects(size);
    TIMED_PER(size) {
        for (id target in targets) {
            [target performSelector:@selector(self) withObject:nil afterDelay:100];
        }
        for (id target in targets) {
            [NSObject cancelPreviousPerformRequestsWithTarget:target];
        }
        [[NSRunLoop currentRunLoop] limitDateForMode:NSDefaultRunLoopMode];
    }
}

BENCH("thread: name and cancelled") {
    NSThread *thread = [NSThread currentThread];
    TIMED {
        KEEP([thread isCancelled]);
        KEEP([thread name]);
    }
}
