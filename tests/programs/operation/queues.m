// Operations and their queues. The expected values are from Apple's documentation, and a seeded graph.
// flags: -fobjc-arc-exceptions

#import <Foundation/Foundation.h>
#include <stdatomic.h>

#include "tracked.h"
#include "waiting.h"

/// It finishes when told to, and says so by hand.
@interface Download : NSOperation
@end

@implementation Download {
    atomic_bool _isStarted, _isDone;
}

- (BOOL)isAsynchronous {
    return YES;
}
- (BOOL)isExecuting {
    return _isStarted && !_isDone;
}
- (BOOL)isFinished {
    return _isDone;
}
- (void)start {
    _isStarted = true;
}

- (void)finish {
    [self willChangeValueForKey:@"isFinished"];
    _isDone = true;
    [self didChangeValueForKey:@"isFinished"];
}

@end

/// Its setters say so for it.
@interface Gated : NSOperation
@property (readwrite, getter=isReady) BOOL ready;
@property (readwrite, getter=isFinished) BOOL finished;
@end

@implementation Gated
@synthesize ready = _ready, finished = _finished;

- (void)start {
    note("gated");
    dispatch_async(dispatch_get_main_queue(), ^{
        self.finished = YES;
    });
}

@end

@implementation Tracked (Watching)

- (void)observeValueForKeyPath:(NSString *)path
                      ofObject:(id)object
                        change:(__unused NSDictionary *)change
                       context:(__unused void *)context {
    note("%s=%d", path.UTF8String, [[object valueForKey:path] intValue]);
}

@end

static NSBlockOperation *noting(const char *word) {
    return [NSBlockOperation blockOperationWithBlock:^{
        note("%s", word);
    }];
}

static NSOperationQueue *suspendedSerialQueue(void) {
    NSOperationQueue *queue = [NSOperationQueue new];
    queue.maxConcurrentOperationCount = 1;
    queue.suspended = YES;
    return queue;
}

static void anOperationCanBeStartedByHand(void) {
    NSOperation *first = noting("first"), *second = noting("second");
    Tracked *observer = [Tracked new];
    NSArray *keys = @[ @"isReady", @"isExecuting", @"isFinished" ];
    [second addDependency:first];
    for (NSString *key in keys) {
        [second addObserver:observer forKeyPath:key options:0 context:NULL];
    }
    CHECK_OBJECTS(second.dependencies, @[ first ]);
    CHECK_THROWS(NSInvalidArgumentException, [second start]);
    [first start];
    [second start];
    CHECK_EVENTS("first isReady=1 isExecuting=1 second isFinished=1 isExecuting=0");
    CHECK_THROWS(NSInvalidArgumentException, [[NSOperationQueue new] addOperation:second]);
    for (NSString *key in keys) {
        [second removeObserver:observer forKeyPath:key];
    }
}

static void priorityOrdersWhatIsReady(void) {
    NSOperationQueue *queue = suspendedSerialQueue();
    NSOperation *low = noting("low"), *high = noting("high"), *held = noting("held"),
                *freed = noting("freed"), *cancelled = noting("cancelled");
    low.queuePriority = NSOperationQueuePriorityLow;
    [queue addOperations:@[ held, low, noting("normal"), cancelled, freed, high ] waitUntilFinished:NO];
    CHECK_THROWS(NSInvalidArgumentException, [queue addOperation:low]);
    high.queuePriority = NSOperationQueuePriorityHigh;
    [held addDependency:low];
    NSOperation *never = noting("never");
    [cancelled addDependency:never];
    [freed addDependency:never];
    [cancelled cancel];
    [freed removeDependency:never];
    [queue addBarrierBlock:^{
        note("barrier");
    }];
    NSOperation *last = noting("last");
    last.queuePriority = NSOperationQueuePriorityVeryHigh;
    [queue addOperation:last];
    CHECK(queue.operationCount == 8 && queue.operations[0] == held);
    queue.suspended = NO;
    [queue waitUntilAllOperationsAreFinished];
    CHECK_EVENTS("high normal freed low held barrier last");
    CHECK(queue.operationCount == 0 && cancelled.isFinished && cancelled.isCancelled);
}

static void asynchronousOperationsHoldTheirPlace(void) {
    NSOperationQueue *queue = suspendedSerialQueue();
    Download *download = [Download new];
    Gated *gated = [Gated new];
    __block atomic_bool isComplete = false;
    download.completionBlock = ^{
        isComplete = true;
    };
    [queue addOperations:@[ gated, download, noting("next") ] waitUntilFinished:NO];
    queue.suspended = NO;
    RUN_UNTIL(download.isExecuting);
    usleep(5000);
    CHECK_EVENTS("");
    [download finish];
    RUN_UNTIL(isComplete && !download.completionBlock && queue.operationCount == 1);
    gated.ready = YES;
    RUN_UNTIL(queue.operationCount == 0);
    CHECK_EVENTS("next gated");
}

static void aGraphRunsInOrderWithinTheLimit(NSInteger limit) {
    enum {
        Count = 3000
    };
    static atomic_int running;
    NSOperationQueue *queue = [NSOperationQueue new];
    queue.maxConcurrentOperationCount = limit;
    NSMutableArray<NSOperation *> *all = [NSMutableArray array];
    unsigned seed = 11;
    for (int index = 0; index < Count; index++) {
        NSBlockOperation *operation = [NSBlockOperation new];
        __unsafe_unretained NSOperation *itself = operation;
        [operation addExecutionBlock:^{
            CHECK(++running <= limit || limit < 0);
            CHECK(NSOperationQueue.currentQueue == queue);
            for (NSOperation *dependency in itself.dependencies) {
                CHECK(dependency.isFinished);
            }
            running--;
        }];
        for (int edges = index ? rand_r(&seed) % 4 : 0; edges > 0; edges--) {
            [operation addDependency:all[index - 1 - rand_r(&seed) % MIN(index, 20)]];
        }
        [all addObject:operation];
        [queue addOperation:operation];
    }
    [queue waitUntilAllOperationsAreFinished];
    for (NSOperation *operation in all) {
        CHECK(operation.isFinished);
    }
}

static void aLongChainIsFreedWithoutRecursion(void) {
    NSOperation *last = [NSOperation new];
    for (int index = 0; index < 200000; index++) {
        NSOperation *next = [NSOperation new];
        [next addDependency:last];
        last = next;
    }
    CHECK(!last.isReady);
}

static void theMainQueueUsesTheMainThread(void) {
    CHECK(NSOperationQueue.currentQueue == NSOperationQueue.mainQueue);
    onNewThread(^{
        CHECK(!NSOperationQueue.currentQueue);
        NSBlockOperation *operation = [NSBlockOperation blockOperationWithBlock:^{
            CHECK(NSThread.isMainThread);
        }];
        [operation addExecutionBlock:^{
            note("extra");
        }];
        [NSOperationQueue.mainQueue addOperations:@[ operation ] waitUntilFinished:YES];
        CHECK_EVENTS("extra");
    });
}

static NSInvocationOperation *invoked(id target, SEL selector, id argument) {
    NSInvocationOperation *operation = [[NSInvocationOperation alloc] initWithTarget:target selector:selector
                                                                              object:argument];
    CHECK(!operation.result);
    [operation start];
    return operation;
}

static void invocationsKeepTheirResult(void) {
    CHECK_OBJECTS(invoked(@[ @"a" ], @selector(arrayByAddingObject:), @"b").result, @[ @"a", @"b" ]);
    NSUInteger length;
    [invoked(@"four", @selector(length), nil).result getValue:&length];
    CHECK_EQUAL(length, 4);
    CHECK_THROWS(NSInvocationOperationVoidResultException,
                 invoked([NSOperation new], @selector(main), nil).result);
    NSInvocationOperation *failed =
        invoked([NSException exceptionWithName:@"Oops" reason:nil userInfo:nil], @selector(raise), nil);
    CHECK_THROWS(@"Oops", failed.result);
    CHECK(!invoked(@"", @selector(start), nil));
}

int main(void) {
    @autoreleasepool {
        anOperationCanBeStartedByHand();
        priorityOrdersWhatIsReady();
        asynchronousOperationsHoldTheirPlace();
        aGraphRunsInOrderWithinTheLimit(2);
        aGraphRunsInOrderWithinTheLimit(NSOperationQueueDefaultMaxConcurrentOperationCount);
        aLongChainIsFreedWithoutRecursion();
        theMainQueueUsesTheMainThread();
        invocationsKeepTheirResult();
    }
}
