// Blocks.
// peers: libobjc2 objfw

#include "bench.h"

#ifndef PEER_OBJFW
#include <Block.h>
#endif

BENCH("block copy and release") {
    id object = [NSObject new];
    TIMED {
        long (^copy)(void) = Block_copy(^{
            return object ? step : 0;
        });
        KEEP(copy);
        Block_release(copy);
    }
    EXPECT([object retainCount] == 1);
}
