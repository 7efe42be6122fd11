// Notifications.

#include "bench.h"

static long heard;

@interface Listener : NSObject
@end

@implementation Listener

- (void)hear:(NSNotification *)notification {
    heard += notification != nil;
}

@end

static NSNotificationCenter *centerWithListeners(long count) {
    NSNotificationCenter *center = [NSNotificationCenter new];
    for (long index = 0; index < count; index++) {
        [center addObserver:[Listener new] selector:@selector(hear:) name:@"SomethingDidChange" object:nil];
    }
    return center;
}

BENCH("notification: post to %ld observers", .sizes = {1, 100}) {
    NSNotificationCenter *center = centerWithListeners(size);
    id sender = [NSObject new];
    TIMED {
        heard = 0;
        [center postNotificationName:@"SomethingDidChange" object:sender];
        EXPECT(heard == size);
    }
}

BENCH("notification: post to nobody") {
    NSNotificationCenter *center = centerWithListeners(10);
    heard = 0;
    TIMED {
        [center postNotificationName:@"SomethingElseDidChange" object:nil];
    }
    EXPECT(heard == 0);
}

BENCH("notification: add and remove an observer among %ld", .sizes = {1, 1000}) {
    NSNotificationCenter *center = centerWithListeners(size);
    id listener = [Listener new];
    TIMED {
        [center addObserver:listener selector:@selector(hear:) name:@"SomethingDidChange" object:nil];
        [center removeObserver:listener];
    }
}
