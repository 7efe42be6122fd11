// Allocation, reference counts and autorelease pools.

#include "bench.h"

#include "arc_calls.h"

@interface Small : NSObject {
    long value;
}
@end

@implementation Small
@end

@interface Large : NSObject {
    long values[15];
}
@end

@implementation Large
@end

BENCH("alloc, init, release: 16 bytes", .goal = 3) {
    TIMED {
        [[[Small alloc] init] release];
    }
}

BENCH("alloc, init, release: 128 bytes", .goal = 3) {
    TIMED {
        [[[Large alloc] init] release];
    }
}

BENCH("%ld live objects, then freed", .sizes = {1000000}) {
    id *objects = calloc(size, sizeof *objects);
    TIMED_PER(size) {
        for (long index = 0; index < size; index++) {
            objects[index] = [[Small alloc] init];
        }
        for (long index = 0; index < size; index++) {
            [objects[index] release];
        }
    }
}

BENCH("retain and release: messages", .goal = 4) {
    Small *object = [Small new];
    TIMED {
        KEEP([object retain]);
        [object release];
    }
    EXPECT([object retainCount] == 1);
}

#ifndef PEER_GCC
BENCH("retain and release: ARC calls", .goal = 4) {
    Small *object = [Small new];
    TIMED {
        KEEP(objc_retain(object));
        objc_release(object);
    }
    EXPECT([object retainCount] == 1);
}
#endif

BENCH("retain and autorelease") {
    Small *object = [Small new];
    TIMED {
        KEEP([[object retain] autorelease]);
    }
    EXPECT([object retainCount] == 1);
}

BENCH("an empty pool") {
    TIMED {
        POOL_BEGIN
        KEEP(step);
        POOL_END
    }
}
