// NSMethodSignature and NSInvocation.

#import <Block_private.h>
#import <Foundation/Foundation.h>
#import <objc/message.h>
#import "tracked.h"

@interface Calculator : NSObject
@end
@implementation Calculator
- (double)scale:(double)value by:(short)factor {
    return value * factor;
}
- (id)keep:(id)object label:(__unused const char *)label {
    return object;
}
- (oneway void)fail {
    [NSException raise:NSGenericException format:@"failed"];
}
@end

static NSInvocation *invocationOf(SEL selector) {
    NSInvocation *invocation =
        [NSInvocation invocationWithMethodSignature:[Calculator instanceMethodSignatureForSelector:selector]];
    invocation.selector = selector;
    return invocation;
}

static void checkSignature(void) {
    NSMethodSignature *signature = [Calculator instanceMethodSignatureForSelector:@selector(scale:by:)];
    CHECK(signature.numberOfArguments == 4 && signature.methodReturnLength == 8 && !signature.isOneway);
    CHECK_STRING(signature.methodReturnType, "d");
    CHECK_STRING([signature getArgumentTypeAtIndex:3], "s");
    CHECK_OBJECTS(signature, [NSMethodSignature signatureWithObjCTypes:"d@:ds"]);
    CHECK_THROWS(NSInvalidArgumentException, [signature getArgumentTypeAtIndex:4]);
    CHECK([Calculator instanceMethodSignatureForSelector:@selector(fail)].isOneway);
    CHECK_EQUAL([Calculator instanceMethodSignatureForSelector:@selector(name)], nil);
}

static void checkBrokenEncodingsAreRefused(void) {
    static char deep[200001];
    memset(deep, '^', sizeof deep - 1);
    const char *encodings[] = {"v@:{open=i", "v@:[3", "v@:~", "v@:[99999999999999999999i]", deep};
    for (size_t i = 0; i < sizeof encodings / sizeof *encodings; i++) {
        CHECK_THROWS(NSInvalidArgumentException, [NSMethodSignature signatureWithObjCTypes:encodings[i]]);
    }
}

static void checkInvokeTwice(void) {
    NSInvocation *invocation = invocationOf(@selector(scale:by:));
    Calculator *calculator = [Calculator new];
    double value = 1.5, result;
    [invocation setArgument:&value atIndex:2];
    for (short factor = -2; factor < 0; factor++) {
        [invocation setArgument:&factor atIndex:3];
        [invocation invokeWithTarget:calculator];
        [invocation getReturnValue:&result];
        CHECK_EQUAL(result, value * factor);
    }
    CHECK_THROWS(NSInvalidArgumentException, [invocation setArgument:&value atIndex:4]);
}

static void checkRetainArguments(void) {
    @autoreleasepool {
        NSInvocation *invocation = invocationOf(@selector(keep:label:));
        char buffer[] = "label", *label = buffer;
        @autoreleasepool {
            id object = newTracked("argument");
            [invocation setArgument:&object atIndex:2];
            [invocation setArgument:&label atIndex:3];
            [invocation retainArguments];
            invocation.target = [Calculator new];
        }
        buffer[0] = 'x';
        [invocation invoke];
        [invocation getArgument:&label atIndex:3];
        CHECK_STRING(label, "label");
        __unsafe_unretained Tracked *result;
        [invocation getReturnValue:&result];
        CHECK_STRING(result.name, "argument");
        CHECK_EVENTS("");
    }
    CHECK_EVENTS("~argument");
}

static void checkBlockAsTarget(void) {
    int base = getpid(), number = 2, result;
    id block = ^(int added) {
        return base + added;
    };
    NSMethodSignature *signature =
        [NSMethodSignature signatureWithObjCTypes:_Block_signature((__bridge void *)block)];
    NSInvocation *invocation = [NSInvocation invocationWithMethodSignature:signature];
    [invocation setArgument:&number atIndex:1];
    [invocation invokeWithTarget:block];
    [invocation getReturnValue:&result];
    CHECK_EQUAL(result, base + 2);
}

static void checkExceptionPasses(void) {
    CHECK_THROWS(NSGenericException, [invocationOf(@selector(fail)) invokeWithTarget:[Calculator new]]);
}

// It promises a BOOL and returns an object, as Expecta's predicate matchers do.
@interface Misleading : NSObject
@end

@implementation Misleading
- (NSMethodSignature *)methodSignatureForSelector:(SEL)selector {
    return [NSMethodSignature signatureWithObjCTypes:"c@:"];
}
- (void)forwardInvocation:(NSInvocation *)invocation {
    invocation.selector = @selector(self);
    [invocation invoke];
}
@end

static void checkWholeResultRegisterIsForwarded(void) {
    void *(*send)(id, SEL) = (void *(*)(id, SEL))objc_msgSend;
    Misleading *object = [Misleading new];
    CHECK(send(object, NSSelectorFromString(@"isReady")) == (__bridge void *)object);
}

static void checkObjectInPlaceOfBlockIsCopied(void) {
    NSInvocation *invocation =
        [NSInvocation invocationWithMethodSignature:[NSMethodSignature signatureWithObjCTypes:"v@:@?"]];
    NSMutableArray *original = [NSMutableArray arrayWithObject:@1];
    [invocation setArgument:&original atIndex:2];
    [invocation retainArguments];
    [original removeAllObjects];
    __unsafe_unretained id kept;
    [invocation getArgument:&kept atIndex:2];
    CHECK_OBJECTS(kept, @[ @1 ]);
}

int main(void) {
    checkSignature();
    checkBrokenEncodingsAreRefused();
    checkInvokeTwice();
    checkRetainArguments();
    checkBlockAsTarget();
    checkExceptionPasses();
    checkWholeResultRegisterIsForwarded();
    checkObjectInPlaceOfBlockIsCopied();
}
