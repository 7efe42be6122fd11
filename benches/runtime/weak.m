// Weak references.
// peers: libobjc2 objfw

#include "bench.h"

#include "arc_calls.h"

BENCH("weak store, load and destroy") {
    id object = [NSObject new];
    TIMED {
        id slot;
        objc_initWeak(&slot, object);
        objc_release(objc_loadWeakRetained(&slot));
        objc_destroyWeak(&slot);
    }
}

BENCH("life of a weakly held object") {
    TIMED {
        id object = [[NSObject alloc] init];
        id slot;
        objc_initWeak(&slot, object);
        [object release];
        EXPECT(objc_loadWeakRetained(&slot) == nil);
        objc_destroyWeak(&slot);
    }
}
