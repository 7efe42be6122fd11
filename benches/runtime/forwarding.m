// Messages that the receiver has no method for.

#include "bench.h"

@interface Adder : NSObject
@end

@implementation Adder
- (long)add:(long)left to:(long)right {
    return left + right;
}
@end

static Adder *adder;

@interface Redirector : NSObject
@end

@implementation Redirector
- (id)forwardingTargetForSelector:(SEL)selector {
    return adder;
}
@end

BENCH("forwarding: to a target") {
    adder = [Adder new];
    id redirector = [Redirector new];
    TIMED {
        EXPECT([redirector add:step to:1] == step + 1);
    }
}

#ifndef PEER_OBJFW
@interface Invoker : NSObject
@end

@implementation Invoker
- (NSMethodSignature *)methodSignatureForSelector:(SEL)selector {
    return [adder methodSignatureForSelector:selector];
}

- (void)forwardInvocation:(NSInvocation *)invocation {
    [invocation invokeWithTarget:adder];
}
@end

BENCH("forwarding: an invocation") {
    adder = [Adder new];
    id invoker = [Invoker new];
    TIMED {
        EXPECT([invoker add:step to:1] == step + 1);
    }
}
#endif
