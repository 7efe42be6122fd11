// NSException, and throwing through frames that clean up.
// peers: gcc libobjc2

#include "bench.h"

static long cleanups;

__attribute__((noinline)) static void descend(long depth, id reason) {
    @try {
        if (depth == 1) {
            @throw reason;
        }
        descend(depth - 1, reason);
    } @finally {
        cleanups++;
    }
}

BENCH("throw through %ld @finally blocks", .sizes = {10}) {
    id reason = [NSObject new];
    TIMED {
        cleanups = 0;
        @try {
            descend(size, reason);
        } @catch (id caught) {
            EXPECT(cleanups == size);
        }
    }
}

BENCH("raise and catch an NSException") {
    TIMED {
        @try {
            [NSException raise:NSRangeException format:@"index %ld is too large", step];
        } @catch (NSException *exception) {
            KEEP([exception reason]);
        }
    }
}

BENCH("catch an unrecognized selector") {
    id object = [NSObject new];
    TIMED {
        @try {
            [object doesNotRecognizeSelector:@selector(count)];
        } @catch (NSException *exception) {
            KEEP([exception reason]);
        }
    }
}
