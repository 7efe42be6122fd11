// Wherever the runtime calls the program's code, an exception can pass, and leaves no lock held.
//
// flags: -fno-objc-arc

#import <Foundation/Foundation.h>
#import <objc/message.h>
#import "parallel.h"

static void boom(void) {
    [NSException raise:NSGenericException format:@"boom"];
}

@interface Bomb : NSObject
@property (copy) id copied;
@end
@implementation Bomb
+ (BOOL)resolveInstanceMethod:(SEL)selector {
    if (selector == sel_registerName("unresolvable")) {
        boom();
    }
    return NO;
}
- (id)init {
    [self autorelease];
    boom();
    return nil;
}
- (id)copyWithZone:(__unused struct _NSZone *)zone {
    boom();
    return nil;
}
- (void)explode {
    boom();
}
@end

@interface DyingBomb : NSObject
@end
@implementation DyingBomb
- (void)dealloc {
    [super dealloc];
    boom();
}
@end

static void throwThroughEverything(void) {
    @autoreleasepool {
        Bomb *bomb = [[Bomb alloc] autorelease];
        CHECK_THROWS(NSGenericException, [[Bomb alloc] init]);
        CHECK_THROWS(NSGenericException, [Bomb new]);
        CHECK_THROWS(NSGenericException, [bomb performSelector:@selector(explode)]);
        CHECK_THROWS(NSGenericException, [bomb performSelector:sel_registerName("unresolvable")]);
        CHECK_THROWS(NSGenericException, [bomb respondsToSelector:sel_registerName("unresolvable")]);
        CHECK_THROWS(NSGenericException, bomb.copied = bomb);
        CHECK_THROWS(NSGenericException, objc_setAssociatedObject(bomb, "key", bomb, OBJC_ASSOCIATION_COPY));
        CHECK_THROWS(NSGenericException, [[DyingBomb new] release]);
        CHECK_THROWS(NSGenericException, imp_implementationWithBlock(^{
                         boom();
                     })());
        CHECK_THROWS(NSGenericException, objc_enumerateClasses(NULL, "Bomb", nil, Nil,
                                                               ^(__unused Class cls, __unused BOOL *stop) {
                                                                   boom();
                                                               }));
    }
}

static void checkOnOneThreadThenOnTwo(void) {
    throwThroughEverything();
    onAnotherThread(^{
        throwThroughEverything();
    });
    throwThroughEverything();
}

int main(void) {
    checkOnOneThreadThenOnTwo();
}
