// An NSProxy forwards nearly everything, even questions about its class.

#import <Foundation/Foundation.h>
#import "tracked.h"

@interface Stand : NSProxy
@property id target;
@end
@implementation Stand
- (NSMethodSignature *)methodSignatureForSelector:(SEL)selector {
    return [_target methodSignatureForSelector:selector];
}
- (void)forwardInvocation:(NSInvocation *)invocation {
    note("%s", sel_getName(invocation.selector));
    [invocation invokeWithTarget:_target];
}
@end

static void checkForwards(void) {
    @autoreleasepool {
        Stand *proxy = [Stand alloc];
        proxy.target = newTracked("target");
        CHECK_STRING([(Tracked *)proxy name], "target");
        CHECK([proxy isKindOfClass:[Tracked class]] && [proxy respondsToSelector:@selector(name)]);
        CHECK_EVENTS("name isKindOfClass: respondsToSelector:");
    }
    CHECK_EVENTS("~target");
}

static void checkAnswersSomeItself(void) {
    Stand *proxy = [Stand alloc];
    __weak id weak = proxy;
    CHECK(proxy.isProxy && proxy.class == [Stand class] && proxy.self == proxy && [proxy isEqual:weak]);
    CHECK_EVENTS("");
}

static void checkAbstract(void) {
    CHECK_THROWS(NSInvalidArgumentException, [(Tracked *)[NSProxy alloc] name]);
}

int main(void) {
    checkForwards();
    checkAnswersSomeItself();
    checkAbstract();
}
