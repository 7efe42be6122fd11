// Classes made, duplicated and disposed of at run time.

#import <objc/message.h>
#import "child.h"
#import "tracked.h"

static int seven(__unused id self, __unused SEL _cmd) {
    return 7;
}

static int eight(__unused id self, __unused SEL _cmd) {
    return 8;
}

@interface Original : NSObject
@property int number;
@end
@implementation Original
@end

static void checkRegistration(void) {
    char name[] = "Made";
    Class cls = objc_allocateClassPair([NSObject class], name, 0);
    name[0] = 'x';
    CHECK_EQUAL(objc_getClass("Made"), Nil);
    objc_registerClassPair(cls);
    CHECK_EQUAL(objc_getClass("Made"), cls);
    CHECK_EQUAL(object_getClass(object_getClass(cls)), objc_getMetaClass("NSObject"));
    CHECK_EQUAL(objc_allocateClassPair([NSObject class], "Made", 0), Nil);
    CHECK_EQUAL(objc_allocateClassPair([NSObject class], "Original", 0), Nil);
    objc_disposeClassPair(cls);
    CHECK_EQUAL(objc_getClass("Made"), Nil);
}

static void checkIvars(void) {
    Class cls = objc_allocateClassPair([Original class], "WithIvars", 0);
    CHECK(class_addIvar(cls, "letter", 1, 0, "c"));
    CHECK(class_addIvar(cls, "wide", 16, 4, "D"));
    CHECK(!class_addIvar(cls, "letter", 1, 0, "c"));
    CHECK(!class_addIvar(cls, "huge", (size_t)1 << 33, 0, "c"));
    CHECK(!class_addIvar(object_getClass(cls), "meta", 1, 0, "c"));
    objc_registerClassPair(cls);
    CHECK(!class_addIvar(cls, "late", 1, 0, "c"));
    CHECK(!class_addIvar([Original class], "late", 1, 0, "c"));
    CHECK_EQUAL(ivar_getOffset(class_getInstanceVariable(cls, "letter")), 12);
    CHECK_EQUAL(ivar_getOffset(class_getInstanceVariable(cls, "wide")), 16);
    CHECK_EQUAL(class_getInstanceSize(cls), 32);
    id object = [cls new];
    memset((char *)(__bridge void *)object + 16, 1, 16);
}

static void checkLayouts(void) {
    Class cls = objc_allocateClassPair([NSObject class], "WithLayouts", 0);
    class_setIvarLayout(cls, (const uint8_t *)"\x01");
    class_setWeakIvarLayout(cls, (const uint8_t *)"\x11");
    objc_registerClassPair(cls);
    CHECK_STRING((const char *)class_getIvarLayout(cls), "\x01");
    CHECK_STRING((const char *)class_getWeakIvarLayout(cls), "\x11");
    CHECK_SAYS("Can't set ivar layout for already-registered class 'WithLayouts'",
               class_setIvarLayout(cls, NULL));
}

static void checkIsaSwizzling(void) {
    Original *object = [Original new];
    Class cls = objc_allocateClassPair([Original class], "Observed", 0);
    class_addMethod(cls, @selector(number), (IMP)seven, "i@:");
    objc_registerClassPair(cls);
    object_setClass(object, cls);
    CHECK_EQUAL(object.number, 7);
    object_setClass(object, [Original class]);
    objc_setAssociatedObject(cls, "key", newTracked("value"), OBJC_ASSOCIATION_RETAIN);
    objc_disposeClassPair(cls);
    CHECK_EVENTS("~value");
    CHECK_EQUAL(object.number, 0);
}

static void checkDuplicate(void) {
    Class twin = objc_duplicateClass([Original class], "Twin", 0);
    CHECK_EQUAL(objc_getClass("Twin"), twin);
    CHECK_EQUAL(object_getClass(twin), object_getClass([Original class]));
    CHECK_EQUAL(class_getSuperclass(twin), [NSObject class]);
    CHECK(class_getProperty(twin, "number") && class_getInstanceVariable(twin, "_number"));
    method_setImplementation(class_getInstanceMethod(twin, @selector(number)), (IMP)eight);
    CHECK_EQUAL([(Original *)[twin new] number], 8);
    CHECK_EQUAL([Original new].number, 0);
}

static void checkMisuse(void) {
    CHECK_SAYS("class 'Original' was not allocated with objc_allocateClassPair",
               objc_disposeClassPair([Original class]));
    CHECK_SAYS("class 'Original' was not allocated with objc_allocateClassPair",
               objc_registerClassPair([Original class]));
    CHECK_SAYS("class 'WithIvars' was already registered",
               objc_registerClassPair(objc_getClass("WithIvars")));
    Class unfinished = objc_allocateClassPair([NSObject class], "Unfinished", 0);
    CHECK_EQUAL(objc_allocateClassPair(unfinished, "Child", 0), Nil);
    objc_disposeClassPair(unfinished);
}

int main(void) {
    checkRegistration();
    checkIvars();
    checkLayouts();
    checkIsaSwizzling();
    checkDuplicate();
    checkMisuse();
}
