// What takes a lock: atomic properties, @synchronized and associated objects.

#include "bench.h"

@interface Holder : NSObject {
    id value;
}
@property (retain) id value;
@end

@implementation Holder
@synthesize value;
@end

BENCH("atomic property: get") {
    Holder *holder = [Holder new];
    holder.value = [NSObject new];
    TIMED {
        KEEP(holder.value);
    }
}

BENCH("atomic property: set") {
    Holder *holder = [Holder new];
    id values[] = {[NSObject new], [NSObject new]};
    TIMED {
        holder.value = values[step % 2];
    }
    EXPECT(holder.value == values[0]);
}

BENCH("@synchronized") {
    id object = [NSObject new];
    TIMED {
        @synchronized(object) {
            KEEP(step);
        }
    }
}

#ifndef PEER_GCC
static char key;

BENCH("associated object: set") {
    id object = [NSObject new];
    id values[] = {[NSObject new], [NSObject new]};
    TIMED {
        objc_setAssociatedObject(object, &key, values[step % 2], OBJC_ASSOCIATION_RETAIN_NONATOMIC);
    }
    EXPECT(objc_getAssociatedObject(object, &key) == values[0]);
}

BENCH("associated object: get") {
    id object = [NSObject new];
    objc_setAssociatedObject(object, &key, [NSObject new], OBJC_ASSOCIATION_RETAIN_NONATOMIC);
    TIMED {
        EXPECT(objc_getAssociatedObject(object, &key));
    }
}
#endif
