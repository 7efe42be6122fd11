// With no method, a send jumps to the forward handler with its arguments in place.

#import <objc/NSObject.h>
#import <objc/message.h>
#import "check.h"

typedef struct {
    long words[4];
} Large;

@interface NSObject (Missing)
- (double)add:(long)a to:(double)b;
- (Large)large:(long)last;
@end

@interface Derived : NSObject
@end
@implementation Derived
- (Large)large:(long)last {
    return [super large:last + 1];
}
@end

static double handle(__unused id self, SEL _cmd, long a, double b) {
    CHECK_EQUAL(_cmd, @selector(add:to:));
    return a + b;
}

static Large handleLarge(id self, SEL _cmd, long last) {
    CHECK([self isKindOfClass:[NSObject class]] && _cmd == @selector(large:));
    return (Large){{0, 0, 0, last}};
}

static void checkEachKindOfSend(void) {
    objc_setForwardHandler(handle, handleLarge);
    for (int round = 0; round < 2; round++) {
        CHECK_EQUAL([[NSObject new] add:1 to:0.5], 1.5);
        CHECK_EQUAL([[NSObject new] large:2].words[3], 2);
        CHECK_EQUAL([[Derived new] large:2].words[3], 3);
    }
}

static void checkCalledDirectly(void) {
    id object = [NSObject new];
    CHECK_EQUAL(((typeof(&handle))_objc_msgForward)(object, @selector(add:to:), 2, 0.5), 2.5);
    CHECK_EQUAL(((typeof(&handleLarge))_objc_msgForward_stret)(object, @selector(large:), 4).words[3], 4);
}

int main(void) {
    checkEachKindOfSend();
    checkCalledDirectly();
}
