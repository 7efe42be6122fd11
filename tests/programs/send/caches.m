// A send never runs a stale implementation, however the method was changed.

#import <objc/NSObject.h>
#import <objc/message.h>
#import "check.h"

#pragma clang diagnostic ignored "-Wdeprecated-declarations"

@interface Base : NSObject
@end
@implementation Base
- (int)one {
    return 1;
}
- (int)two {
    return 2;
}
@end

@interface Middle : Base
@end
@implementation Middle
@end

@interface Leaf : Middle
@end
@implementation Leaf
@end

@interface Other : NSObject
@end
@implementation Other
- (int)one {
    return 100;
}
+ (int)kind {
    return 101;
}
@end

static IMP returning(int value) {
    return imp_implementationWithBlock(^(__unused id self) {
        return value;
    });
}

static int send(id receiver, SEL selector) {
    return ((int (*)(id, SEL))objc_msgSend)(receiver, selector);
}

static void checkExchangeAndSet(void) {
    Leaf *leaf = [Leaf new];
    Method one = class_getInstanceMethod([Base class], @selector(one));
    Method two = class_getInstanceMethod([Base class], @selector(two));
    CHECK(leaf.one == 1 && leaf.two == 2);
    method_exchangeImplementations(one, two);
    CHECK(leaf.one == 2 && leaf.two == 1);
    IMP before = method_getImplementation(one);
    CHECK_EQUAL(method_setImplementation(one, returning(3)), before);
    CHECK(leaf.one == 3 && leaf.two == 1);
}

static void checkOverrideInBetween(void) {
    Leaf *leaf = [Leaf new];
    CHECK_EQUAL(leaf.one, 3);
    CHECK(class_addMethod([Middle class], @selector(one), returning(4), "i@:"));
    CHECK_EQUAL(leaf.one, 4);
    CHECK_EQUAL([Base new].one, 3);
    class_replaceMethod([Middle class], @selector(one), returning(5), "i@:");
    CHECK_EQUAL(leaf.one, 5);
}

static void checkCachedMissIsForgotten(void) {
    SEL late = sel_registerName("late");
    CHECK(![[Leaf new] respondsToSelector:late]);
    CHECK(![Leaf respondsToSelector:late]);
    class_addMethod([NSObject class], late, returning(6), "i@:");
    CHECK_EQUAL(send([Leaf new], late), 6);
    CHECK_EQUAL(send([Leaf class], late), 6);
}

static void checkNewSuperclass(void) {
    Leaf *leaf = [Leaf new];
    CHECK_EQUAL(leaf.one, 5);
    CHECK(![Leaf respondsToSelector:@selector(kind)]);
    CHECK_EQUAL(class_setSuperclass([Leaf class], [Other class]), [Middle class]);
    CHECK_EQUAL(leaf.one, 100);
    CHECK_EQUAL(send([Leaf class], @selector(kind)), 101);
    CHECK([leaf isKindOfClass:[Other class]] && ![leaf isKindOfClass:[Base class]]);
    class_replaceMethod([Other class], @selector(one), returning(7), "i@:");
    CHECK_EQUAL(leaf.one, 7);
}

static void checkThousandsOfSelectors(void) {
    enum {
        Count = 5000
    };
    static SEL selectors[Count];
    for (int i = 0; i < Count; i++) {
        char name[20];
        snprintf(name, sizeof name, "method%d", i);
        selectors[i] = sel_registerName(name);
        class_addMethod([Base class], selectors[i], returning(i), "i@:");
    }
    Middle *object = [Middle new];
    for (int i = 0; i < 3 * Count; i++) {
        CHECK_EQUAL(send(object, selectors[i % Count]), i % Count);
    }
}

int main(void) {
    checkExchangeAndSet();
    checkOverrideInBetween();
    checkCachedMissIsForgotten();
    checkNewSuperclass();
    checkThousandsOfSelectors();
}
