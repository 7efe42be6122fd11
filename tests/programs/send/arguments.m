// Every messenger passes its arguments on untouched, whether or not the method is cached.

#import <objc/NSObject.h>
#import <objc/message.h>
#import <objc/objc-abi.h>
#import "check.h"

#pragma clang diagnostic ignored "-Wdeprecated-declarations"

typedef float Vector __attribute__((vector_size(16)));
typedef struct {
    double words[5];
} Large;

#define PARAMETERS                                                                                           \
    (long)a : (long)b : (long)c : (long)d : (long)e : (double)p : (double)q : (double)r : (double)s          \
        : (double)t : (double)u : (double)v : (Vector)w : (double)x
#define ARGUMENTS 1 : 2 : 3 : 4 : 5 : 6 : 7 : 8 : 9 : 10 : 11 : 12 : (Vector){13, 0, 0, 14} : 15
#define INTACT                                                                                               \
    (a == 1 && b == 2 && c == 3 && d == 4 && e == 5 && p == 6 && q == 7 && r == 8 && s == 9 && t == 10 &&    \
     u == 11 && v == 12 && w[0] == 13 && w[3] == 14 && x == 15)

@interface Base : NSObject
@end
@implementation Base

// The first miss runs this, which overwrites every argument register.
+ (void)initialize {
    char text[200];
    snprintf(text, sizeof text, "%d%d%d%g%g%g%g%g%g%g%g", 0, 0, 0, .1, .1, .1, .1, .1, .1, .1, .1);
    CHECK(text[0] == '0');
}

- (int)plain:PARAMETERS {
    return INTACT;
}

- (Large)large:PARAMETERS {
    return (Large){{0, 0, 0, 0, INTACT}};
}

- (long double)extended:PARAMETERS {
    return INTACT;
}

- (_Complex long double)complex:PARAMETERS {
    return __builtin_complex((long double)INTACT, 2.0L);
}

- (double)sum:(int)count, ... {
    va_list arguments;
    va_start(arguments, count);
    double sum = 0;
    while (count--) {
        sum += va_arg(arguments, double);
    }
    va_end(arguments);
    return sum;
}

- (int)depth {
    return 0;
}

- (Large)largeDepth {
    return (Large){{0, 0, 0, 0, 0}};
}

@end

@interface Derived : Base
@end
@implementation Derived

- (int)plain:PARAMETERS {
    return INTACT + [super plain:ARGUMENTS];
}

- (Large)large:PARAMETERS {
    return (Large){{0, 0, 0, 0, INTACT + [super large:ARGUMENTS].words[4]}};
}

- (int)depth {
    return 1;
}

- (Large)largeDepth {
    return (Large){{1, 1, 1, 1, 1}};
}

@end

static void checkMissThenHit(void) {
    Derived *object = class_createInstance(objc_getClass("Derived"), 0);
    for (int round = 0; round < 4; round++) {
        CHECK_EQUAL([object plain:ARGUMENTS], 2);
        CHECK_EQUAL([object large:ARGUMENTS].words[4], 2);
        CHECK_EQUAL([object extended:ARGUMENTS], 1);
        CHECK([object complex:ARGUMENTS] == __builtin_complex(1.0L, 2.0L));
        CHECK_EQUAL(([object sum:3, 1.5, 2.5, 4.0]), 8);
        if (round == 1) {
            _objc_flush_caches(Nil);
        }
    }
}

static void checkWhereSuperStarts(void) {
    Derived *object = [Derived new];
    struct objc_super target = {object, [Derived class]};
    typedef int (*Send)(struct objc_super *, SEL);
    typedef Large (*SendLarge)(struct objc_super *, SEL);
    CHECK_EQUAL(((Send)objc_msgSendSuper)(&target, @selector(depth)), 1);
    CHECK_EQUAL(((Send)objc_msgSendSuper2)(&target, @selector(depth)), 0);
    CHECK_EQUAL(((SendLarge)objc_msgSendSuper_stret)(&target, @selector(largeDepth)).words[4], 1);
    CHECK_EQUAL(((SendLarge)objc_msgSendSuper2_stret)(&target, @selector(largeDepth)).words[4], 0);
    CHECK_EQUAL([object depth], 1);
}

static void checkMethodInvokeSkipsTheSearch(void) {
    Derived *object = [Derived new];
    Method depth = class_getInstanceMethod([Base class], @selector(depth));
    CHECK_EQUAL(((int (*)(id, Method))method_invoke)(object, depth), 0);
    Method largeDepth = class_getInstanceMethod([Derived class], @selector(largeDepth));
    CHECK_EQUAL(((Large (*)(id, Method))method_invoke_stret)(object, largeDepth).words[4], 1);
}

int main(void) {
    checkMissThenHit();
    checkWhereSuperStarts();
    checkMethodInvokeSkipsTheSearch();
}
