// +initialize is an ordinary message, sent once to each class before its first other one.

#import <Foundation/Foundation.h>
#import <objc/runtime.h>
#import "events.h"

@interface Base : NSObject
@end
@implementation Base
+ (void)initialize {
    note("Base:%s", class_getName(self));
}
@end

#define SUBCLASS(name)                                                                                       \
    @interface name : Base                                                                                   \
    @end                                                                                                     \
    @implementation name                                                                                     \
    @end

SUBCLASS(Inheriting)
SUBCLASS(Reflected)
SUBCLASS(Allocated)
SUBCLASS(Assigned)
SUBCLASS(Created)

@interface Replaced : Base
@end
@implementation Replaced
+ (void)initialize {
    note("class");
}
@end

#pragma clang diagnostic ignored "-Wobjc-protocol-method-implementation"
@implementation Replaced (Category)
+ (void)initialize {
    note("category");
}
@end

@interface Outer : NSObject
@end
@interface Inner : Outer
@end
@implementation Outer
+ (void)initialize {
    note("begin");
    [Inner new];
    [self new];
    note("end");
}
@end
@implementation Inner
+ (void)initialize {
    note("inner");
}
@end

@interface Throwing : NSObject
@end
@implementation Throwing
+ (void)initialize {
    note("throwing");
    [NSException raise:NSGenericException format:@"from +initialize"];
}
@end

static void checkSuperclassFirstAndOnce(void) {
    [Inheriting class];
    [Inheriting new];
    [Base class];
    CHECK_EVENTS("Base:Base Base:Inheriting");
}

static void checkCategoryWins(void) {
    [Replaced class];
    CHECK_EVENTS("category");
}

static void checkReflectionDoesNotInitialize(void) {
    Class cls = objc_getClass("Reflected");
    class_getInstanceSize(cls);
    class_getInstanceMethod(cls, @selector(init));
    class_respondsToSelector(cls, @selector(init));
    CHECK_EVENTS("");
    class_getMethodImplementation(cls, @selector(init));
    CHECK_EVENTS("Base:Reflected");
}

static void checkOtherFirstUses(void) {
    (void)[Allocated alloc];
    CHECK_EVENTS("Base:Allocated");
    object_setClass([Base new], objc_getClass("Assigned"));
    CHECK_EVENTS("Base:Assigned");
    [class_createInstance(objc_getClass("Created"), 0) hash];
    CHECK_EVENTS("Base:Created");
}

static void checkSubclassInsideSuperclass(void) {
    [Inner class];
    CHECK_EVENTS("begin inner end");
}

static void checkThrowCountsAsDone(void) {
    @autoreleasepool {
        CHECK_THROWS(NSGenericException, [Throwing class]);
    }
    CHECK([Throwing new]);
    CHECK_EVENTS("throwing");
}

int main(void) {
    checkSuperclassFirstAndOnce();
    checkCategoryWins();
    checkReflectionDoesNotInitialize();
    checkOtherFirstUses();
    checkSubclassInsideSuperclass();
    checkThrowCountsAsDone();
}
