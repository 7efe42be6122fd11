// Reading and writing ivars by reflection respects their ownership.

#import <dlfcn.h>
#import <objc/runtime.h>
#import "tracked.h"

@interface Base : NSObject {
    char _letter;
}
@end
@implementation Base
@end

@interface Holder : Base {
  @public
    char _unaligned;
    id _strong;
    __weak Tracked *_weak;
    __unsafe_unretained id _unsafe;
    id _pair[2];
}
@end
@implementation Holder
@end

static Ivar ivarNamed(const char *name) {
    return class_getInstanceVariable([Holder class], name);
}

static void checkList(void) {
    unsigned count;
    Ivar *ivars = class_copyIvarList([Holder class], &count);
    for (Ivar *ivar = ivars; *ivar; ivar++) {
        note("%s:%s:%td", ivar_getName(*ivar), ivar_getTypeEncoding(*ivar), ivar_getOffset(*ivar));
    }
    CHECK_EVENTS("_unaligned:c:9 _strong:@:16 _weak:@\"Tracked\":24 _unsafe:@:32 _pair:[2@]:40");
    CHECK_EQUAL(count, 5);
    free(ivars);
    CHECK(ivarNamed("_letter") && !ivarNamed("letter"));
    CHECK(!class_copyIvarList(object_getClass([Holder class]), &count) && count == 0);
    CHECK_EQUAL(class_getClassVariable([Holder class], "isa"), ivarNamed("isa"));
}

static void checkLayouts(void) {
    CHECK_STRING((const char *)class_getIvarLayout([Holder class]), "\x01\x22");
    CHECK_STRING((const char *)class_getWeakIvarLayout([Holder class]), "\x11");
    CHECK_EQUAL(class_getIvarLayout([Base class]), NULL);
}

static void checkOwnership(void) {
    void (*setters[])(id, Ivar, id) = {object_setIvar, object_setIvarWithStrongDefault};
    for (int i = 0; i < 2; i++) {
        Holder *holder = [Holder new];
        setters[i](holder, ivarNamed("_strong"), newTracked("strong"));
        setters[i](holder, ivarNamed("_weak"), newTracked("weak"));
        setters[i](holder, ivarNamed("_unsafe"), newTracked("unsafe"));
        CHECK_EVENTS("~weak ~unsafe");
        CHECK_EQUAL(object_getIvar(holder, ivarNamed("_weak")), nil);
        CHECK_EQUAL(object_getIvar(holder, ivarNamed("_strong")), holder->_strong);
        setters[i](holder, ivarNamed("_strong"), nil);
        CHECK_EVENTS("~strong");
    }
}

static void checkCopyRetainsStrongIvars(void) {
    void *(*copyObject)(id, size_t) = dlsym(RTLD_DEFAULT, "object_copy");
    Holder *holder = [Holder new];
    holder->_weak = holder->_pair[1] = newTracked("shared");
    Holder *copy = (__bridge_transfer Holder *)copyObject(holder, 0);
    holder = nil;
    CHECK_STRING(copy->_weak.name, "shared");
    CHECK_EVENTS("");
    copy->_pair[1] = nil;
    CHECK_EVENTS("~shared");
    CHECK_EQUAL(copy->_weak, nil);
}

int main(void) {
    checkList();
    checkLayouts();
    checkOwnership();
    checkCopyRetainsStrongIvars();
}
