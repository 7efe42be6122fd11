// Method signatures, invocations, proxies and method resolution.
// peers: gcc libobjc2

#include "bench.h"

@interface Scaler : NSObject
@end

@implementation Scaler
- (double)scale:(double)value by:(long)factor {
    return value * factor;
}

static id itself(id self, SEL selector) {
    return self;
}

+ (BOOL)resolveInstanceMethod:(SEL)selector {
    return sel_getName(selector)[0] == 'z' && class_addMethod(self, selector, (IMP)itself, "@16@0:8");
}
@end

static Scaler *scaler;

@interface StandIn : NSProxy
@end

@implementation StandIn
- (NSMethodSignature *)methodSignatureForSelector:(SEL)selector {
    return [scaler methodSignatureForSelector:selector];
}

- (void)forwardInvocation:(NSInvocation *)invocation {
    [invocation invokeWithTarget:scaler];
}
@end

BENCH("methodSignatureForSelector:") {
    scaler = [Scaler new];
    TIMED {
        EXPECT([[scaler methodSignatureForSelector:@selector(scale:by:)] numberOfArguments] == 4);
    }
}

BENCH("build and invoke an invocation") {
    scaler = [Scaler new];
    NSMethodSignature *signature = [scaler methodSignatureForSelector:@selector(scale:by:)];
    TIMED {
        NSInvocation *invocation = [NSInvocation invocationWithMethodSignature:signature];
        double value = 0.5;
        [invocation setSelector:@selector(scale:by:)];
        [invocation setArgument:&value atIndex:2];
        [invocation setArgument:&step atIndex:3];
        [invocation invokeWithTarget:scaler];
        [invocation getReturnValue:&value];
        EXPECT(value == 0.5 * step);
    }
}

BENCH("send through an NSProxy") {
    scaler = [Scaler new];
    id proxy = [StandIn alloc];
    TIMED {
        EXPECT([proxy scale:0.5 by:step] == 0.5 * step);
    }
}

BENCH("performSelector:") {
    scaler = [Scaler new];
    TIMED {
        EXPECT([scaler performSelector:@selector(self)] == scaler);
    }
}

BENCH("resolve a new method") {
    scaler = [Scaler new];
    long count = 0;
    TIMED {
        char name[32];
        snprintf(name, sizeof name, "z%ld", count++);
        EXPECT([scaler performSelector:sel_registerName(name)] == scaler);
    }
}
