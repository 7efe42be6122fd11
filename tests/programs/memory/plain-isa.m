// Without packed isas, counts, weak references and associations all work from side tables.
//
// env: OBJC_DISABLE_NONPOINTER_ISA=YES
// flags: -fno-objc-arc -fobjc-weak

#import <objc/runtime.h>
#import "tracked.h"

static void checkCounting(void) {
    Tracked *object = newTracked("object");
    for (int i = 0; i < 500; i++) {
        [object retain];
    }
    CHECK_EQUAL([object retainCount], 501);
    CHECK_EQUAL(*(Class *)object, [Tracked class]);
    for (int i = 0; i < 500; i++) {
        [object release];
    }
    CHECK_EVENTS("");
    [object release];
    CHECK_EVENTS("~object");
}

static void checkTeardown(void) {
    for (int round = 0; round < 2; round++) {
        Tracked *object = newTracked("object");
        __weak id weak = object;
        object.lastWords = ^(Tracked *dying) {
            CHECK_EQUAL(weak, nil);
            [[dying retain] release];
            [[dying retain] autorelease];
        };
        id value = newTracked("value");
        objc_setAssociatedObject(object, "key", value, OBJC_ASSOCIATION_RETAIN);
        [value release];
        @autoreleasepool {
            [object release];
        }
        CHECK_EVENTS("~object ~value");
        CHECK_EQUAL(weak, nil);
    }
}

int main(void) {
    checkCounting();
    checkTeardown();
}
