// Ivars move up when the superclass turns out larger than the subclass was compiled for.

#import <objc/NSObject.h>
#import <objc/runtime.h>
#import "tracked.h"

@interface Base : NSObject
- (void)fill;
@end

@interface Middle : Base {
  @public
    char _letter;
    unsigned _low : 3;
    unsigned : 2;
    unsigned _high : 3;
    __weak id _weak;
    id _strong;
}
@end
@implementation Middle
@end

@interface Leaf : Middle {
  @public
    long double _wide;
}
@end
@implementation Leaf
@end

static ptrdiff_t offsetOf(const char *name) {
    return ivar_getOffset(class_getInstanceVariable([Leaf class], name));
}

static void checkIvarsDoNotOverlap(void) {
    CHECK_EQUAL(offsetOf("_hidden"), 8);
    CHECK(offsetOf("_letter") >= 21);
    CHECK_EQUAL(offsetOf("_low"), offsetOf("_high"));
    CHECK_EQUAL(offsetOf("_weak") % 8, 0);
    CHECK_EQUAL(offsetOf("_wide") % 16, 0);
    CHECK(offsetOf("_wide") >= offsetOf("_strong") + 8);
    CHECK_EQUAL(class_getInstanceSize([Leaf class]), offsetOf("_wide") + 16);
}

static void checkCodeAndReflectionAgree(void) {
    Leaf *leaf = [Leaf new];
    [leaf fill];
    CHECK(leaf->_letter == 0 && leaf->_low == 0 && leaf->_high == 0 && leaf->_wide == 0);
    object_setIvar(leaf, class_getInstanceVariable([Leaf class], "_strong"), newTracked("strong"));
    object_setIvar(leaf, class_getInstanceVariable([Leaf class], "_weak"), newTracked("weak"));
    CHECK_EVENTS("~weak");
    CHECK_EQUAL(leaf->_weak, nil);
    CHECK_STRING([(Tracked *)leaf->_strong name], "strong");
    leaf = nil;
    CHECK_EVENTS("~strong");
}

int main(void) {
    checkIvarsDoNotOverlap();
    checkCodeAndReflectionAgree();
}
