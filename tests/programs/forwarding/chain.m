// Foundation's forwarding: another target, then an invocation, then an exception.

#import <Foundation/Foundation.h>
#import <objc/message.h>
#import "events.h"

typedef struct {
    long words[4];
} Large;

@interface Worker : NSObject
@end
@implementation Worker
- (int)twice:(int)number {
    return 2 * number;
}
- (Large)large:(long)last {
    return (Large){{0, 0, 0, last}};
}
- (NSString *)greet:(NSString *)name {
    return [NSString stringWithFormat:@"hello %@", name];
}
@end

@interface Front : NSObject
@property id target;
@property id invocationTarget;
@end
@implementation Front
- (id)forwardingTargetForSelector:(__unused SEL)selector {
    note("target");
    return _target;
}
+ (id)forwardingTargetForSelector:(__unused SEL)selector {
    return [Worker new];
}
- (NSMethodSignature *)methodSignatureForSelector:(SEL)selector {
    note("signature");
    return [_invocationTarget methodSignatureForSelector:selector];
}
- (void)forwardInvocation:(NSInvocation *)invocation {
    note("invocation");
    CHECK_EQUAL(invocation.target, self);
    [invocation invokeWithTarget:_invocationTarget];
}
- (void)doesNotRecognizeSelector:(SEL)selector {
    note("unrecognized");
    [super doesNotRecognizeSelector:selector];
}
@end

static void checkOtherTarget(void) {
    Front *front = [Front new];
    front.target = [Worker new];
    CHECK_EQUAL([(id)front twice:4], 8);
    CHECK_EQUAL([(id)front large:5].words[3], 5);
    CHECK_EVENTS("target target");
    CHECK(![front respondsToSelector:@selector(twice:)]);
    CHECK_EQUAL([(id)[Front class] twice:5], 10);
}

static void checkNilOrSelfDeclines(void) {
    Front *front = [Front new];
    front.invocationTarget = [Worker new];
    CHECK_OBJECTS([(id)front greet:@"you"], @"hello you");
    CHECK_EVENTS("target signature invocation");
    front.target = front;
    CHECK_EQUAL([(id)front large:6].words[3], 6);
    CHECK_EVENTS("target signature invocation");
    front.target = nil;
}

static void checkNoSignature(void) {
    CHECK_THROWS(NSInvalidArgumentException, [(id)[Front new] twice:1]);
    CHECK_EVENTS("target signature unrecognized");
}

static NSString *reasonFrom(id receiver) {
    @try {
        [receiver twice:1];
    } @catch (NSException *exception) {
        return exception.reason;
    }
    return nil;
}

static void checkReasons(void) {
    id object = [NSObject new];
    CHECK_OBJECTS(
        reasonFrom(object),
        [NSString stringWithFormat:@"-[NSObject twice:]: unrecognized selector sent to instance %p", object]);
    CHECK_OBJECTS(reasonFrom([Worker class]),
                  [NSString stringWithFormat:@"+[Worker twice:]: unrecognized selector sent to class %p",
                                             [Worker class]]);
}

// This is how libraries that hook methods divert a message.
static void checkForwardAsImplementation(void) {
    class_addMethod([Front class], @selector(twice:), _objc_msgForward, "i@:i");
    Front *front = [Front new];
    front.invocationTarget = [Worker new];
    CHECK_EQUAL([(id)front twice:3], 6);
    CHECK_EVENTS("target signature invocation");
}

int main(void) {
    checkOtherTarget();
    checkNilOrSelfDeclines();
    checkNoSignature();
    checkReasons();
    checkForwardAsImplementation();
}
