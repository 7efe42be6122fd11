// A failed lookup first lets the class add the method.

#import <objc/NSObject.h>
#import <objc/message.h>
#import "events.h"

static int answer(__unused id self, __unused SEL _cmd) {
    return 42;
}

@interface Lazy : NSObject
@end
@implementation Lazy

+ (BOOL)resolveInstanceMethod:(SEL)selector {
    note("-%s", sel_getName(selector));
    if (strncmp(sel_getName(selector), "lazy", 4) == 0) {
        class_addMethod(self, selector, (IMP)answer, "i@:");
    }
    return NO; // The answer does not matter.
}

+ (BOOL)resolveClassMethod:(SEL)selector {
    note("+%s", sel_getName(selector));
    if (strncmp(sel_getName(selector), "lazy", 4) == 0) {
        class_addMethod(object_getClass(self), selector, (IMP)answer, "i@:");
    }
    return YES;
}

@end

@implementation NSObject (Resolving)
// A metaclass is sent +resolveInstanceMethod: too, and finds it among the root's methods.
#pragma clang diagnostic ignored "-Wobjc-protocol-method-implementation"
+ (BOOL)resolveInstanceMethod:(SEL)selector {
    if (class_isMetaClass(self) && selector == sel_registerName("missing")) {
        note("meta");
    }
    return NO;
}
@end

static int send(id receiver, const char *name) {
    return ((int (*)(id, SEL))objc_msgSend)(receiver, sel_registerName(name));
}

static void checkSendResolvesOnce(void) {
    CHECK(send([Lazy new], "lazyA") == 42 && send([Lazy new], "lazyA") == 42);
    CHECK(send([Lazy class], "lazyA") == 42 && send([Lazy class], "lazyA") == 42);
    CHECK_EVENTS("-lazyA +lazyA");
}

static void checkQuestionsResolveToo(void) {
    CHECK([[Lazy new] respondsToSelector:sel_registerName("lazyB")]);
    CHECK(class_getInstanceMethod([Lazy class], sel_registerName("lazyC")));
    CHECK(class_getClassMethod([Lazy class], sel_registerName("lazyD")));
    CHECK_EQUAL(class_getMethodImplementation([Lazy class], sel_registerName("lazyE")), (IMP)answer);
    CHECK_EVENTS("-lazyB -lazyC +lazyD -lazyE");
}

static void checkMissIsRemembered(void) {
    for (int i = 0; i < 2; i++) {
        CHECK(!class_respondsToSelector([Lazy class], sel_registerName("missing")));
        CHECK(![Lazy respondsToSelector:sel_registerName("missing")]);
    }
    CHECK_EVENTS("-missing +missing meta");
}

int main(void) {
    checkSendResolvesOnce();
    checkQuestionsResolveToo();
    checkMissIsRemembered();
}
