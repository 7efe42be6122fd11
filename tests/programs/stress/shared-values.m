// Atomic properties, associations and blocks under contention.

#import <objc/NSObject.h>
#import <objc/runtime.h>
#import <stdatomic.h>
#import "parallel.h"

typedef struct {
    long a, b, c;
} Triple;

static atomic_long living;

@interface Value : NSObject
@property BOOL alive;
@end
@implementation Value
- (instancetype)init {
    _alive = YES;
    living++;
    return self;
}
- (void)dealloc {
    _alive = NO;
    living--;
}
@end

@interface Holder : NSObject
@property Value *value;
@property Triple triple;
@property (copy) BOOL (^block)(void);
@end
@implementation Holder
@end

static void checkNothingIsTornOrFreedEarly(void) {
    @autoreleasepool {
        Holder *holder = [Holder new];
        inParallel(4, ^(__unused int index) {
            for (long i = 0; i < 20000; i++) {
                @autoreleasepool {
                    holder.value = [Value new];
                    CHECK(holder.value.alive);

                    objc_setAssociatedObject(holder, &living, [Value new], OBJC_ASSOCIATION_RETAIN);
                    CHECK([objc_getAssociatedObject(holder, &living) alive]);

                    __block Value *captured = [Value new];
                    holder.block = ^{
                        return captured.alive;
                    };
                    CHECK(holder.block());

                    holder.triple = (Triple){i, i, i};
                    Triple triple = holder.triple;
                    CHECK(triple.a == triple.b && triple.b == triple.c);
                }
            }
        });
    }
    CHECK_EQUAL(living, 0);
}

int main(void) {
    checkNothingIsTornOrFreedEarly();
}
