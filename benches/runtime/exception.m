// Exceptions.

#include "bench.h"

__attribute__((noinline)) static void fail(id reason) {
    @throw reason;
}

BENCH("throw and catch") {
    id reason = [NSObject new];
    TIMED {
        @try {
            fail(reason);
        } @catch (id caught) {
            EXPECT(caught == reason);
        }
    }
}
