// +load runs before constructors: superclasses first, then classes, then categories.

#import <objc/NSObject.h>
#import <objc/objc-internal.h>
#import "tracked.h"

@interface Base : NSObject
@end
@interface Derived : Base
@end
@interface Silent : Base
@end
@interface Base (Early)
- (void)fromCategory;
@end

@implementation Derived (First)
+ (void)load {
    note("Derived(First)");
}
@end

@implementation Derived
+ (void)load {
    note("Derived");
}
@end

@implementation Silent
@end

@implementation Base
+ (void)load {
    note("Base");
    CHECK(class_respondsToSelector(self, @selector(fromCategory)));
    void *(*volatile autorelease)(void *) = (void *)objc_autorelease;
    autorelease((__bridge_retained void *)newTracked("pooled"));
}
@end

@implementation Base (Early)
+ (void)load {
    note("Base(Early)");
}
- (void)fromCategory {
}
@end

@interface Untouched : NSObject
@end

static int untouchedLoads, untouchedInitializations;

@implementation Untouched
+ (void)load {
    untouchedLoads++;
}
+ (void)initialize {
    untouchedInitializations++;
}
@end

__attribute__((constructor)) static void construct(void) {
    note("constructor");
}

static void checkOrder(void) {
    CHECK_EVENTS("Base Derived Derived(First) Base(Early) ~pooled constructor");
}

static void checkLoadDoesNotInitialize(void) {
    CHECK_EQUAL(untouchedLoads, 1);
    CHECK_EQUAL(untouchedInitializations, 0);
}

static void checkLoadSentByHandIsAMessage(void) {
    [Silent load];
    CHECK_EVENTS("Base(Early)");
}

int main(void) {
    checkOrder();
    checkLoadDoesNotInitialize();
    checkLoadSentByHandIsAMessage();
}
