// A category brings methods, properties and protocols, for the class and for its metaclass.

#import <objc/NSObject.h>
#import <objc/runtime.h>
#import "check.h"

#pragma clang diagnostic ignored "-Wobjc-protocol-method-implementation"

@protocol Extra
@end

@interface Thing : NSObject
@end
@implementation Thing
- (int)version {
    return 0;
}
@end

@interface Thing (One) <Extra>
@property (readonly) int size;
@property (class, readonly) int total;
@end
@implementation Thing (One)
- (int)version {
    return 1;
}
- (int)size {
    return 5;
}
+ (int)total {
    return 6;
}
@end

@implementation Thing (Two)
- (int)version {
    return 2;
}
@end

@implementation NSObject (Everyone)
- (int)answer {
    return 42;
}
@end

static void checkLastCategoryWins(void) {
    CHECK_EQUAL([[Thing new] version], 2);
}

static void checkListKeepsAllNewestFirst(void) {
    Method *methods = class_copyMethodList([Thing class], NULL);
    int expected = 2;
    for (Method *method = methods; *method; method++) {
        if (method_getName(*method) == @selector(version)) {
            CHECK_EQUAL(((int (*)(id, SEL))method_getImplementation(*method))(nil, NULL), expected--);
        }
    }
    CHECK_EQUAL(expected, -1);
    free(methods);
}

static void checkPropertiesAndProtocols(void) {
    CHECK(class_getProperty([Thing class], "size"));
    CHECK(!class_getProperty([Thing class], "total"));
    CHECK(class_getProperty(object_getClass([Thing class]), "total"));
    CHECK_EQUAL(Thing.total, 6);
    CHECK([Thing conformsToProtocol:@protocol(Extra)]);
}

static void checkRootCategoryReachesClasses(void) {
    CHECK_EQUAL([[Thing new] answer], 42);
    CHECK_EQUAL([(id)[Thing class] answer], 42);
}

int main(void) {
    checkLastCategoryWins();
    checkListKeepsAllNewestFirst();
    checkPropertiesAndProtocols();
    checkRootCategoryReachesClasses();
}
