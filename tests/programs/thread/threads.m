// Threads, and messages sent on them. The expected values are from Apple's documentation, and known output of
// a Mac. flags: -fobjc-arc-exceptions

#import <Foundation/Foundation.h>
#include <pthread.h>

#include "tracked.h"
#include "waiting.h"

@interface Resident : NSThread
@end

@implementation Resident

- (void)main {
    [NSRunLoop.currentRunLoop addPort:[NSMachPort port] forMode:NSDefaultRunLoopMode];
    while (!self.isCancelled) {
        CHECK([NSRunLoop.currentRunLoop runMode:NSDefaultRunLoopMode beforeDate:fromNow(1e9)]);
    }
}

@end

@implementation NSString (Speaking)

- (void)sayWhere {
    note("%s:%s", self.UTF8String, NSThread.currentThread.name.UTF8String);
}

- (void)visitMainThread {
    CHECK(!NSThread.isMainThread);
    [self performSelectorOnMainThread:@selector(sayWhere) withObject:nil waitUntilDone:NO];
}

@end

static void theMainThreadDescribesItself(void) {
    NSThread *thread = NSThread.currentThread;
    CHECK(thread == NSThread.mainThread && thread.isMainThread && thread.isExecuting &&
          !NSThread.isMultiThreaded);
    CHECK_OBJECTS(thread.description,
                  [NSString stringWithFormat:@"<NSThread: %p>{number = 1, name = main}", thread]);
    CHECK_OBJECTS([dispatch_get_main_queue() description],
                  @"<OS_dispatch_queue_main: com.apple.main-thread>");
}

__attribute__((noinline)) static void theCallStackStartsAtTheCaller(void) {
    CHECK(strstr(NSThread.callStackSymbols[0].UTF8String, " theCallStackStartsAtTheCaller + "));
    CHECK_EQUAL(NSThread.callStackReturnAddresses[1].unsignedLongValue,
                (uintptr_t)__builtin_return_address(0));
}

static void aPortKeepsAThreadAlive(void) {
    Resident *thread = [Resident new];
    thread.name = @"resident";
    [@"early" performSelector:@selector(sayWhere) onThread:thread withObject:nil waitUntilDone:NO];
    [thread start];
    CHECK_THROWS(NSInvalidArgumentException, [thread start]);
    [@"awaited" performSelector:@selector(sayWhere) onThread:thread withObject:nil waitUntilDone:YES];
    CHECK_EVENTS("early:resident awaited:resident");
    CHECK(thread.isExecuting && NSThread.isMultiThreaded);
    [thread performSelector:@selector(cancel) onThread:thread withObject:nil waitUntilDone:NO];
    RUN_UNTIL(thread.isFinished);
    CHECK_THROWS(NSDestinationInvalidException, [@"late" performSelector:@selector(sayWhere) onThread:thread
                                                              withObject:nil
                                                           waitUntilDone:YES]);
}

static void messagesReachTheMainThread(void) {
    [@"now" performSelectorOnMainThread:@selector(sayWhere) withObject:nil waitUntilDone:YES];
    CHECK_EVENTS("now:main");
    [@"back" performSelectorInBackground:@selector(visitMainThread) withObject:nil];
    RUN_UNTIL(events[0]);
    CHECK_EVENTS("back:main");
    CHECK_THROWS(NSInvalidArgumentException, [@"" performSelectorInBackground:@selector(start)
                                                                   withObject:nil]);
}

static void aThreadCanExitEarly(void) {
    NSThread *thread = [[NSThread alloc] initWithBlock:^{
        CHECK_EQUAL(pthread_get_stacksize_np(pthread_self()) >> 20, 16);
        [NSThread sleepForTimeInterval:0.001];
        [NSThread exit];
        note("unreached");
    }];
    thread.stackSize = 16 << 20;
    id token =
        [NSNotificationCenter.defaultCenter addObserverForName:NSThreadWillExitNotification object:thread
                                                         queue:nil
                                                    usingBlock:^(NSNotification *notification) {
                                                        CHECK(notification.object == NSThread.currentThread);
                                                        note("exiting");
                                                    }];
    [thread start];
    RUN_UNTIL(thread.isFinished);
    CHECK_EVENTS("exiting");
    [NSNotificationCenter.defaultCenter removeObserver:token];
}

static void *fillDictionary(__unused void *argument) {
    @autoreleasepool {
        NSThread.currentThread.threadDictionary[@"key"] = newTracked("value");
    }
    return NULL;
}

static void aDictionaryEndsWithItsThread(void) {
    pthread_t thread;
    pthread_create(&thread, NULL, fillDictionary, NULL);
    pthread_join(thread, NULL);
    CHECK_EVENTS("~value");
    CHECK(!NSThread.currentThread.threadDictionary[@"key"]);
}

static void eachThreadHasItsOwnAssertionHandler(void) {
    NSAssertionHandler *handler = NSAssertionHandler.currentHandler;
    CHECK(NSThread.currentThread.threadDictionary[NSAssertionHandlerKey] == handler);
    onNewThread(^{
        CHECK(NSAssertionHandler.currentHandler != handler);
        NSThread.currentThread.threadDictionary[NSAssertionHandlerKey] = handler;
        CHECK(NSAssertionHandler.currentHandler == handler);
    });
}

int main(void) {
    @autoreleasepool {
        theMainThreadDescribesItself();
        theCallStackStartsAtTheCaller();
        aPortKeepsAThreadAlive();
        messagesReachTheMainThread();
        aThreadCanExitEarly();
        aDictionaryEndsWithItsThread();
        eachThreadHasItsOwnAssertionHandler();
    }
}
