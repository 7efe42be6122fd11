// Each mistake gets the message that it gets on a Mac.
//
// flags: -fno-objc-arc

#import <Foundation/Foundation.h>
#import <objc/objc-internal.h>
#import "child.h"
#import "tracked.h"

static void checkUnrecognizedSelector(void) {
    CHECK_ABORTS("'NSInvalidArgumentException', reason: '-\\[Tracked fly\\]: unrecognized selector sent to "
                 "instance 0x",
                 [[Tracked new] performSelector:sel_registerName("fly")]);
}

static void checkWeakReferenceToDyingObject(void) {
    Tracked *object = [Tracked new];
    object.lastWords = ^(Tracked *dying) {
        id slot;
        objc_initWeak(&slot, dying);
    };
    CHECK_ABORTS(
        "^objc\\[[0-9]+\\]: Cannot form weak reference to instance \\(0x[0-9a-f]+\\) of class Tracked\\.",
        [object release]);
    object.lastWords = nil;
    [object release];
}

static void checkOverwrittenWeakVariable(void) {
    CHECK_SAYS("__weak variable at 0x[0-9a-f]+ holds 0x10 instead of 0x", {
        id object = [NSObject new], slot;
        objc_initWeak(&slot, object);
        slot = (id)0x10;
        [object release];
    });
}

static void checkPoolPoppedTwice(void) {
    CHECK_ABORTS("Invalid or prematurely-freed autorelease pool 0x", {
        void *outer = objc_autoreleasePoolPush();
        [[NSObject new] autorelease];
        void *inner = objc_autoreleasePoolPush();
        objc_autoreleasePoolPop(outer);
        objc_autoreleasePoolPush();
        [[NSObject new] autorelease];
        [[NSObject new] autorelease];
        objc_autoreleasePoolPop(inner);
    });
}

static void checkIsaThatIsNoClass(void) {
    CHECK_ABORTS("Attempt to use unknown class 0x", {
        size_t size = 256;
        void *fake = memcpy(calloc(1, size), [Tracked class], 40);
        [(id)&fake performSelector:sel_registerName("fly")];
    });
}

static void checkSuperclassCycle(void) {
    CHECK_ABORTS("Memory corruption in class list", {
        Class cls = [Tracked class];
        ((Class *)cls)[1] = cls;
        class_getInstanceMethod(cls, sel_registerName("fly"));
    });
}

static void noteMutation(__unused id collection) {
    note("mutated");
}

static void checkMutationHandler(void) {
    objc_setEnumerationMutationHandler(noteMutation);
    objc_enumerationMutation([Tracked class]);
    CHECK_EVENTS("mutated");
    objc_setEnumerationMutationHandler(NULL);
    CHECK_ABORTS("mutation detected during 'for\\(... in ...\\)'", objc_enumerationMutation([Tracked class]));
}

static void checkInitSentToAClass(void) {
    CHECK_THROWS(NSInvalidArgumentException, [(id)[Tracked class] init]);
}

int main(void) {
    checkUnrecognizedSelector();
    checkWeakReferenceToDyingObject();
    checkOverwrittenWeakVariable();
    checkPoolPoppedTwice();
    checkIsaThatIsNoClass();
    checkSuperclassCycle();
    checkMutationHandler();
    checkInitSentToAClass();
}
