// Run loops, observers and sources. The expected values are from Apple's Threading Programming Guide.
// flags: -fobjc-arc-exceptions

#import <Foundation/Foundation.h>
#include <sys/single_threaded.h>

#include "tracked.h"
#include "waiting.h"

static CFRunLoopObserverRef noteActivities(CFOptionFlags activities, bool repeats) {
    CFRunLoopObserverRef observer = CFRunLoopObserverCreateWithHandler(
        NULL, activities, repeats, 0, ^(__unused CFRunLoopObserverRef observer, CFRunLoopActivity activity) {
            note("%lu", activity);
        });
    CFRunLoopAddObserver(CFRunLoopGetCurrent(), observer, kCFRunLoopCommonModes);
    return observer;
}

static void theMainLoopDrainsTheMainQueue(void) {
    dispatch_async(dispatch_get_main_queue(), ^{
        dispatch_async(dispatch_get_main_queue(), ^{
            note("second");
        });
        CHECK_EQUAL(CFRunLoopRunInMode(kCFRunLoopDefaultMode, 1, false), kCFRunLoopRunFinished);
        note("first");
    });
    CHECK(![NSRunLoop.currentRunLoop runMode:@"private" beforeDate:fromNow(1)]);
    CHECK_EQUAL(CFRunLoopRunInMode(kCFRunLoopDefaultMode, 60, true), kCFRunLoopRunHandledSource);
    CHECK_EVENTS("first");
    CHECK_EQUAL(CFRunLoopRunInMode(kCFRunLoopDefaultMode, 0, false), kCFRunLoopRunTimedOut);
    CHECK_EVENTS("second");
    CHECK(NSRunLoop.mainRunLoop.getCFRunLoop == CFRunLoopGetMain() &&
          CFRunLoopGetMain() == CFRunLoopGetCurrent());
    CHECK(__libc_single_threaded);
}

static void anIdleLoopSleeps(void) {
    CFRunLoopObserverRef observer = noteActivities(kCFRunLoopAllActivities, true);
    [NSRunLoop.currentRunLoop runUntilDate:fromNow(0.2)];
    CHECK_EVENTS("1 2 4 32 64 128");
    CFRunLoopRunInMode(kCFRunLoopDefaultMode, 0, false);
    CHECK_EVENTS("1 2 4 128");
    CFRunLoopRemoveObserver(CFRunLoopGetCurrent(), observer, kCFRunLoopCommonModes);
    CHECK(CFRunLoopObserverIsValid(observer));
    CFRelease(observer);

    observer = noteActivities(kCFRunLoopEntry | kCFRunLoopExit, false);
    CFRunLoopRunInMode(kCFRunLoopDefaultMode, 0, false);
    CHECK_EVENTS("1");
    CHECK(!CFRunLoopObserverIsValid(observer));
    CFRelease(observer);
}

static void anObserverCanStopTheLoop(void) {
    __block int rounds = 0;
    CFRunLoopObserverRef observer = CFRunLoopObserverCreateWithHandler(
        NULL, kCFRunLoopBeforeWaiting, true, 0,
        ^(__unused CFRunLoopObserverRef observer, __unused CFRunLoopActivity activity) {
            (++rounds < 3 ? CFRunLoopWakeUp : CFRunLoopStop)(CFRunLoopGetCurrent());
        });
    CFRunLoopAddObserver(CFRunLoopGetCurrent(), observer, kCFRunLoopDefaultMode);
    CHECK_EQUAL(CFRunLoopRunInMode(kCFRunLoopDefaultMode, 60, false), kCFRunLoopRunStopped);
    CHECK_EQUAL(rounds, 3);
    CFRunLoopObserverInvalidate(observer);
    CFRelease(observer);
}

static void scheduled(__unused void *info, __unused CFRunLoopRef runLoop, CFRunLoopMode mode) {
    note("in:%s", ((__bridge NSString *)mode).UTF8String);
}

static void cancelled(__unused void *info, __unused CFRunLoopRef runLoop, CFRunLoopMode mode) {
    note("out:%s", ((__bridge NSString *)mode).UTF8String);
}

static void perform(void *info) {
    note("%s", ((__bridge Tracked *)info).name);
}

static void sourcesAreSignalled(void) {
    CFRunLoopRef runLoop = CFRunLoopGetCurrent();
    CFRunLoopMode mode = (__bridge CFStringRef) @"private";
    CFRunLoopSourceContext context = {.info = (__bridge_retained void *)newTracked("info"),
                                      .retain = CFRetain,
                                      .release = CFRelease,
                                      .schedule = scheduled,
                                      .cancel = cancelled,
                                      .perform = perform};
    CFRunLoopSourceRef source = CFRunLoopSourceCreate(NULL, 0, &context);
    CFRelease(context.info);
    CFRunLoopAddSource(runLoop, source, mode);
    CHECK(CFRunLoopContainsSource(runLoop, source, mode) &&
          !CFRunLoopContainsSource(runLoop, source, kCFRunLoopDefaultMode));
    dispatch_async(dispatch_get_global_queue(0, 0), ^{
        while (!CFRunLoopIsWaiting(runLoop)) {
            usleep(100);
        }
        CFRunLoopSourceSignal(source);
        CFRunLoopWakeUp(runLoop);
    });
    CHECK_EQUAL(CFRunLoopRunInMode(mode, 60, true), kCFRunLoopRunHandledSource);
    CHECK_EQUAL(CFRunLoopRunInMode(mode, 0, true), kCFRunLoopRunTimedOut);
    CFRunLoopSourceInvalidate(source);
    CHECK_EVENTS("in:private info out:private ~info");
    CHECK_EQUAL(CFRunLoopRunInMode(mode, 60, true), kCFRunLoopRunFinished);
    CFRelease(source);
}

static void blocksWaitForTheirMode(void) {
    NSRunLoop *runLoop = NSRunLoop.currentRunLoop;
    [runLoop performInModes:@[ @"private" ] block:^{
        note("%s", runLoop.currentMode.UTF8String);
    }];
    CFRunLoopPerformBlock(runLoop.getCFRunLoop, kCFRunLoopCommonModes, ^{
        note("common");
    });
    [runLoop runMode:@"private" beforeDate:fromNow(60)];
    CHECK_EVENTS("private");
    CFRunLoopAddCommonMode(runLoop.getCFRunLoop, (__bridge CFStringRef) @"private");
    [runLoop runMode:@"private" beforeDate:fromNow(60)];
    CHECK_EVENTS("common");
    CHECK(!runLoop.currentMode);
}

static void anExceptionLosesNothing(void) {
    NSRunLoop *runLoop = NSRunLoop.currentRunLoop;
    [runLoop performBlock:^{
        [NSException raise:@"Oops" format:@"thrown"];
    }];
    [runLoop performBlock:^{
        note("next");
    }];
    CHECK_THROWS(@"Oops", [runLoop run]);
    CHECK(!runLoop.currentMode);
    [runLoop run];
    CHECK_EVENTS("next");
}

int main(void) {
    theMainLoopDrainsTheMainQueue();
    anIdleLoopSleeps();
    anObserverCanStopTheLoop();
    sourcesAreSignalled();
    onNewThread(^{
        blocksWaitForTheirMode();
        anExceptionLosesNothing();
    });
}
