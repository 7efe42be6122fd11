// Questions about objects, classes and selectors.

#include "bench.h"

@protocol Named
- (const char *)givenName;
@end

@interface Depth1 : NSObject <Named>
@end

@implementation Depth1
- (const char *)givenName {
    return "one";
}
@end

// clang-format off
#define SUBCLASS(name, superclass) @interface name : superclass @end @implementation name @end
SUBCLASS(Depth2, Depth1)
SUBCLASS(Depth3, Depth2)
SUBCLASS(Depth4, Depth3)
SUBCLASS(Depth5, Depth4)
SUBCLASS(Depth6, Depth5)
SUBCLASS(Unrelated, NSObject)
// clang-format on

BENCH("isKindOfClass: at depth 6: hit") {
    id object = [Depth6 new];
    Class ancestor = [Depth1 class];
    TIMED {
        EXPECT([object isKindOfClass:ancestor]);
    }
}

BENCH("isKindOfClass: at depth 6: miss") {
    id object = [Depth6 new];
    Class unrelated = [Unrelated class];
    TIMED {
        EXPECT(![object isKindOfClass:unrelated]);
    }
}

BENCH("respondsToSelector: hit") {
    id object = [Depth6 new];
    TIMED {
        EXPECT([object respondsToSelector:@selector(givenName)]);
    }
}

BENCH("respondsToSelector: miss") {
    id object = [Depth6 new];
    SEL missing = sel_registerName("familyName");
    TIMED {
        EXPECT(![object respondsToSelector:missing]);
    }
}

BENCH("conformsToProtocol:") {
    id object = [Depth6 new];
    TIMED {
        EXPECT([object conformsToProtocol:@protocol(Named)]);
    }
}

BENCH("sel_registerName") {
    char name[] = "tableView:heightForRow:";
    TIMED {
        KEEP(sel_registerName(name));
    }
}

BENCH("objc_getClass") {
    char name[] = "Unrelated";
    TIMED {
        EXPECT(objc_getClass(name));
    }
}
