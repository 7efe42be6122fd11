// Waiting for other threads and for run loops. A wait that would never end fails after a minute.

#import <Foundation/Foundation.h>

#include "check.h"

static inline NSDate *fromNow(NSTimeInterval seconds) {
    return [NSDate dateWithTimeIntervalSinceNow:seconds];
}

/// Runs this thread's loop until the condition holds.
#define RUN_UNTIL(...)                                                                                       \
    for (time_t waiting_limit = time(NULL) + 60; !(__VA_ARGS__); usleep(100)) {                              \
        if (time(NULL) > waiting_limit) {                                                                    \
            CHECK_FAIL("never true: %s", #__VA_ARGS__);                                                      \
        }                                                                                                    \
        CFRunLoopRunInMode(kCFRunLoopDefaultMode, 0.001, true);                                              \
    }

/// Runs `body` on a new thread, whose run loop is empty, and waits for the thread to end.
static inline void onNewThread(void (^body)(void)) {
    NSThread *thread = [[NSThread alloc] initWithBlock:body];
    [thread start];
    RUN_UNTIL(thread.isFinished);
}
