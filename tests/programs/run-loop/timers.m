// Timers and delayed messages. The expected values are from Apple's documentation, and a sorted list.

#import <Foundation/Foundation.h>

#include "tracked.h"
#include "waiting.h"

@implementation Tracked (Speaking)

- (void)say:(NSString *)word {
    note("%s", word.UTF8String);
}

- (void)tick:(NSTimer *)timer {
    [self say:timer.userInfo];
}

@end

static void aTimerKeepsItsTargetUntilItIsDone(void) {
    NSTimer *timer;
    @autoreleasepool {
        timer = [NSTimer scheduledTimerWithTimeInterval:0.01 target:newTracked("target")
                                               selector:@selector(tick:)
                                               userInfo:@"fired"
                                                repeats:NO];
    }
    NSTimeInterval due = timer.fireDate.timeIntervalSinceReferenceDate;
    CHECK_STRING(object_getClassName(timer), "__NSCFTimer");
    CHECK(timer.isValid && timer.timeInterval == 0);
    CHECK_EVENTS("");
    [NSRunLoop.currentRunLoop run];
    CHECK(NSDate.date.timeIntervalSinceReferenceDate >= due - 0.001);
    CHECK_EVENTS("fired ~target");
    CHECK(!timer.isValid);
}

static void aRepeatingTimerSkipsWhatItMissed(void) {
    __block int ticks = 0;
    __block NSTimeInterval caughtUp;
    [NSTimer scheduledTimerWithTimeInterval:0.002 repeats:YES block:^(NSTimer *timer) {
        if (++ticks == 1) {
            [NSRunLoop.currentRunLoop runUntilDate:fromNow(0.02)];
            CHECK_EQUAL(ticks, 1);
            caughtUp = NSDate.date.timeIntervalSinceReferenceDate;
        } else {
            CHECK(timer.fireDate.timeIntervalSinceReferenceDate >= caughtUp);
            [timer invalidate];
        }
    }];
    [NSRunLoop.currentRunLoop run];
    CHECK_EQUAL(ticks, 2);
}

static void aTimerCanBeMovedFromAnotherThread(void) {
    NSTimer *timer = [[NSTimer alloc] initWithFireDate:fromNow(1e10) interval:0 repeats:NO
                                                 block:^(__unused NSTimer *timer) {
                                                     note("moved");
                                                 }];
    NSRunLoop *runLoop = NSRunLoop.currentRunLoop;
    [runLoop addTimer:timer forMode:NSRunLoopCommonModes];
    CHECK([runLoop limitDateForMode:NSDefaultRunLoopMode].timeIntervalSince1970 > 1e10);
    dispatch_after(dispatch_time(DISPATCH_TIME_NOW, 5 * NSEC_PER_MSEC), dispatch_get_global_queue(0, 0), ^{
        timer.fireDate = NSDate.date;
    });
    [runLoop run];
    CHECK_EVENTS("moved");
    CHECK(![runLoop limitDateForMode:NSDefaultRunLoopMode]);
}

static void timersFireInOrderOfDate(void) {
    enum {
        Count = 2000
    };
    __block int last = -1, fired = 0;
    unsigned seed = 7;
    int expected = 0;
    CFAbsoluteTime now = NSDate.date.timeIntervalSinceReferenceDate;
    for (int index = 0; index < Count; index++) {
        int second = rand_r(&seed) % 5;
        CFRunLoopTimerRef timer = CFRunLoopTimerCreateWithHandler(NULL, now - 4 + second, 0, 0, 0,
                                                                  ^(__unused CFRunLoopTimerRef timer) {
                                                                      CHECK(second >= last);
                                                                      last = second;
                                                                      fired++;
                                                                  });
        CFRunLoopAddTimer(CFRunLoopGetCurrent(), timer, kCFRunLoopDefaultMode);
        if (rand_r(&seed) % 4) {
            expected++;
        } else {
            CFRunLoopRemoveTimer(CFRunLoopGetCurrent(), timer, kCFRunLoopDefaultMode);
        }
        CFRelease(timer);
    }
    CFRunLoopRun();
    CHECK_EQUAL(fired, expected);
}

static void delayedMessagesCanBeCancelled(void) {
    Tracked *speaker = [Tracked new], *silenced = [Tracked new];
    for (NSString *word in @[ @"one", @"a word that is cancelled", @"two" ]) {
        [speaker performSelector:@selector(say:) withObject:word afterDelay:0];
        [silenced performSelector:@selector(say:) withObject:word afterDelay:0];
    }
    [speaker performSelector:@selector(say:) withObject:@"private" afterDelay:0 inModes:@[ @"private" ]];
    [NSObject cancelPreviousPerformRequestsWithTarget:speaker selector:@selector(say:)
                                               object:[NSString stringWithFormat:@"a word that is %s",
                                                                                 "cancelled"]];
    [NSObject cancelPreviousPerformRequestsWithTarget:speaker selector:@selector(say:) object:nil];
    [NSObject cancelPreviousPerformRequestsWithTarget:silenced];
    NSRunLoop *runLoop = NSRunLoop.currentRunLoop;
    [runLoop performSelector:@selector(say:) target:speaker argument:@"later" order:9
                       modes:@[ NSDefaultRunLoopMode ]];
    [runLoop performSelector:@selector(say:) target:speaker argument:@"sooner" order:1
                       modes:@[ NSDefaultRunLoopMode ]];
    [runLoop run];
    CHECK_EVENTS("sooner later one two");
    [runLoop runMode:@"private" beforeDate:fromNow(60)];
    CHECK_EVENTS("private");
}

int main(void) {
    onNewThread(^{
        aTimerKeepsItsTargetUntilItIsDone();
        aRepeatingTimerSkipsWhatItMissed();
        aTimerCanBeMovedFromAnotherThread();
        timersFireInOrderOfDate();
        delayedMessagesCanBeCancelled();
        [newTracked("abandoned") performSelector:@selector(say:) withObject:@"never" afterDelay:0];
    });
    CHECK_EVENTS("~abandoned");
}
