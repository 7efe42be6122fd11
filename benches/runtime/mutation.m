// Changing and making classes.

#include "bench.h"

@interface Coin : NSObject
@end

@implementation Coin
- (long)heads {
    return 1;
}

- (long)tails {
    return 0;
}
@end

#ifndef PEER_OBJFW
BENCH("exchange two methods, then send", .may_lose = YES) {
    Coin *coin = [Coin new];
    Method heads = class_getInstanceMethod([Coin class], @selector(heads));
    Method tails = class_getInstanceMethod([Coin class], @selector(tails));
    TIMED {
        method_exchangeImplementations(heads, tails);
        KEEP([coin heads]);
    }
}
#endif

static long seven(id self, SEL selector) {
    return 7;
}

BENCH("create and use a class of 10 methods") {
    SEL selectors[10] = { @selector(heads) };
    char name[32];
    for (int index = 1; index < 10; index++) {
        snprintf(name, sizeof name, "method%d", index);
        selectors[index] = sel_registerName(name);
    }
    long made = 0;
    TIMED {
        // ObjFW keeps the name that it is given.
        char *unique = malloc(32);
        snprintf(unique, 32, "Made%ld", made++);
        Class cls = objc_allocateClassPair([NSObject class], unique, 0);
        for (int index = 0; index < 10; index++) {
            class_addMethod(cls, selectors[index], (IMP)seven, "q16@0:8");
        }
        objc_registerClassPair(cls);
        Coin *object = [[cls alloc] init];
        EXPECT([object heads] == 7);
        [object release];
    }
}
