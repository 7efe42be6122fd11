// The runtime skips the counting messages of literals and classes, but not once they are overridden.
//
// flags: -fno-objc-arc

#import <Foundation/Foundation.h>
#import <objc/objc-internal.h>
#import <objc/runtime.h>
#import "events.h"

@interface Plain : NSObject
@end
@implementation Plain
@end

@interface Counted : Plain
@end
@implementation Counted
+ (id)retain {
    note("+retain");
    return [super retain];
}
@end

/// The optimizer would drop a pair of calls that it knew.
static void retainAndRelease(id object) {
    id (*volatile retain)(id) = objc_retain;
    void (*volatile release)(id) = objc_release;
    for (int time = 0; time < 2; time++) {
        CHECK_EQUAL(retain(object), object);
        release(object);
    }
}

static void noteRelease(__unused id self, __unused SEL selector) {
    note("release");
}

static void checkOverrideInASubclass(void) {
    retainAndRelease([Plain class]);
    retainAndRelease([Counted class]);
    CHECK_EVENTS("+retain +retain");
}

static void checkAddedMethod(void) {
    retainAndRelease([Plain class]);
    class_addMethod(object_getClass([Plain class]), @selector(release), (IMP)noteRelease, "v16@0:8");
    retainAndRelease([Plain class]);
    retainAndRelease([NSObject class]);
    CHECK_EVENTS("release release");
}

static void checkReplacedMethod(void) {
    NSString *literal = @"a literal";
    retainAndRelease(literal);
    Method release = class_getInstanceMethod(object_getClass(literal), @selector(release));
    IMP original = method_setImplementation(release, (IMP)noteRelease);
    retainAndRelease(literal);
    method_setImplementation(release, original);
    CHECK_EVENTS("release release");
}

int main(void) {
    checkOverrideInASubclass();
    checkAddedMethod();
    checkReplacedMethod();
}
