// Without ARC a class does not record its ivars' ownership, so the caller chooses.
//
// flags: -fno-objc-arc

#import <objc/runtime.h>
#import "tracked.h"

@interface Holder : NSObject {
    id _value;
}
@end
@implementation Holder
@end

static void checkUnretainedByDefault(void) {
    id holder = [[Holder new] autorelease], value = newTracked("value");
    Ivar ivar = object_setInstanceVariable(holder, "_value", value);
    CHECK_STRING(ivar_getName(ivar), "_value");
    void *got;
    CHECK_EQUAL(object_getInstanceVariable(holder, "_value", &got), ivar);
    CHECK_EQUAL(got, (void *)value);
    object_setIvar(holder, ivar, value);
    [value release];
    CHECK_EVENTS("~value");
}

static void checkStrongDefault(void) {
    id holder = [[Holder new] autorelease], value = newTracked("value");
    Ivar ivar = object_setInstanceVariableWithStrongDefault(holder, "_value", value);
    [value release];
    CHECK_EVENTS("");
    object_setIvarWithStrongDefault(holder, ivar, nil);
    CHECK_EVENTS("~value");
}

static void checkUnknownName(void) {
    id holder = [[Holder new] autorelease];
    void *got = holder;
    CHECK(!object_setInstanceVariable(holder, "missing", holder));
    CHECK(!object_getInstanceVariable(holder, "missing", &got) && !got);
}

int main(void) {
    checkUnretainedByDefault();
    checkStrongDefault();
    checkUnknownName();
}
