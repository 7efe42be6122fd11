// Uses a weakly imported class that no image defines.

#import <objc/NSObject.h>
#import <objc/runtime.h>
#import "check.h"

__attribute__((weak_import))
@interface Absent : NSObject
@end

@interface Orphan : Absent
@end

@implementation Orphan

+ (void)load {
    CHECK_FAIL("a class without its superclass was loaded");
}

@end

@implementation Absent (Extended)

+ (void)load {
    CHECK_FAIL("a category without its class was loaded");
}

@end

int main(void) {
    CHECK(![Absent class] && ![Orphan class] && !objc_getClass("Orphan"));
    puts("both are nil");
}
