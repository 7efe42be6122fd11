// What an ivar's name last led to is forgotten when the class, or what it has, is another.

#import <Foundation/Foundation.h>
#import <objc/runtime.h>
#import "check.h"

static BOOL allowsIvars = YES;

@interface Score : NSObject {
  @public
    long _points;
    long _level;
}
@end
@implementation Score
+ (BOOL)accessInstanceVariablesDirectly {
    return allowsIvars;
}
- (id)valueForUndefinedKey:(__unused NSString *)key {
    return @"undefined";
}
@end

@interface Bonus : Score
@end
@implementation Bonus
- (long)points {
    return 100;
}
@end

static void checkTwice(id object, NSString *key, id expected) {
    CHECK_OBJECTS([object valueForKey:key], expected);
    CHECK_OBJECTS([object valueForKey:key], expected);
}

static void checkKeyValueCoding(void) {
    Score *score = [Score new];
    score->_points = 3;
    checkTwice(score, @"points", @3);
    checkTwice([Bonus new], @"points", @100);
    checkTwice(score, @"points", @3);
    allowsIvars = NO;
    checkTwice(score, @"points", @"undefined");
    allowsIvars = YES;
    checkTwice(score, @"points", @3);
    IMP getter = imp_implementationWithBlock(^(__unused id self) {
        return 4L;
    });
    class_addMethod([Score class], NSSelectorFromString(@"getPoints"), getter, "q16@0:8");
    checkTwice(score, @"points", @4);
}

static void checkNamesInOneBuffer(void) {
    char name[16];
    for (int time = 0; time < 2; time++) {
        strcpy(name, "_points");
        CHECK_STRING(ivar_getName(class_getInstanceVariable([Score class], name)), "_points");
        strcpy(name, "_level");
        CHECK_STRING(ivar_getName(class_getInstanceVariable([Bonus class], name)), "_level");
        CHECK(!class_getInstanceVariable([NSObject class], name));
    }
}

/// Each class may get the address of the one before it.
static void checkClassesThatComeAndGo(void) {
    for (long padding = 0; padding < 3; padding++) {
        Class cls = objc_allocateClassPair([Score class], "Passing", 0);
        CHECK(class_addIvar(cls, "padding", 8 + 8 * padding, 3, "[1q]"));
        CHECK(!class_getInstanceVariable(cls, "extra"));
        CHECK(class_addIvar(cls, "extra", 8, 3, "q"));
        CHECK(class_addIvar(cls, "_level", 8, 3, "q"));
        objc_registerClassPair(cls);
        CHECK(class_getInstanceVariable(cls, "_level") != class_getInstanceVariable([Score class], "_level"));
        @autoreleasepool {
            id object = [cls new];
            [object setValue:@(padding + 1) forKey:@"extra"];
            checkTwice(object, @"extra", @(padding + 1));
        }
        CHECK_EQUAL(objc_getClass("Passing"), cls);
        objc_disposeClassPair(cls);
        CHECK(!objc_getClass("Passing"));
    }
}

int main(void) {
    @autoreleasepool {
        checkKeyValueCoding();
        checkNamesInOneBuffer();
        checkClassesThatComeAndGo();
    }
}
