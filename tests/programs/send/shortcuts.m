// The compiler's entry points skip the message only while nobody overrides the method.
//
// flags: -fno-objc-arc

#import <objc/NSObject.h>
#import <objc/message.h>
#import <objc/objc-internal.h>
#import "events.h"

#pragma clang diagnostic ignored "-Wdeprecated-declarations"

static Class subclassOf(Class superclass) {
    static int serial;
    char name[20];
    snprintf(name, sizeof name, "Class%d", serial++);
    Class cls = objc_allocateClassPair(superclass, name, 0);
    objc_registerClassPair(cls);
    return cls;
}

/// An implementation that notes its selector and then does what `cls` does now.
static IMP spy(Class cls, SEL selector) {
    void *(*original)(void *, SEL, void *) = (void *)class_getMethodImplementation(cls, selector);
    return imp_implementationWithBlock(^(void *self, void *argument) {
        note("%s", sel_getName(selector));
        return original(self, selector, argument);
    });
}

typedef struct {
    const char *name;
    BOOL isClassMethod;
    void (^use)(Class cls, id object);
} Shortcut;

static const Shortcut shortcuts[] = {{"retain", NO,
                                      ^(__unused Class cls, id object){
                                          _objc_rootRelease(objc_retain(object));
}
}
, {"release", NO,
   ^(__unused Class cls, id object){
       objc_release(_objc_rootRetain(object));
}
}
, {"autorelease", NO,
   ^(__unused Class cls, id object){
       objc_autorelease(_objc_rootRetain(object));
}
}
, {"dealloc", NO,
   ^(Class cls, __unused id object){
       objc_release(objc_alloc(cls));
}
}
, {"init", NO,
   ^(Class cls, __unused id object){
       objc_release(objc_alloc_init(cls));
}
}
, {"init", NO,
   ^(Class cls, __unused id object){
       objc_release(objc_opt_new(cls));
}
}
, {"alloc", YES,
   ^(Class cls, __unused id object){
       objc_release(objc_alloc(cls));
}
}
, {"alloc", YES,
   ^(Class cls, __unused id object){
       objc_release(objc_alloc_init(cls));
}
}
, {"alloc", YES,
   ^(Class cls, __unused id object){
       objc_release([cls new]);
}
}
, {"allocWithZone:", YES,
   ^(Class cls, __unused id object){
       objc_release(objc_alloc(cls));
}
}
, {"allocWithZone:", YES,
   ^(Class cls, __unused id object){
       objc_release(objc_allocWithZone(cls));
}
}
, {"new", YES,
   ^(Class cls, __unused id object){
       objc_release(objc_opt_new(cls));
}
}
, {"self", NO,
   ^(__unused Class cls, id object){
       CHECK_EQUAL(objc_opt_self(object), object);
}
}
, {"class", NO,
   ^(Class cls, id object){
       CHECK_EQUAL(objc_opt_class(object), cls);
}
}
, {"class", YES,
   ^(Class cls, __unused id object){
       CHECK_EQUAL(objc_opt_class(cls), cls);
}
}
, {"isKindOfClass:", NO,
   ^(Class cls, id object){
       CHECK(objc_opt_isKindOfClass(object, cls));
}
}
, {"respondsToSelector:", NO,
   ^(__unused Class cls, id object){
       CHECK(objc_opt_respondsToSelector(object, @selector(init)));
}
}
,
}
;

/// Uses each shortcut on a fresh class, before and after `override` has put a spy above that class.
static void forEachShortcut(void (^override)(Class parent, const Shortcut *shortcut)) {
    for (size_t i = 0; i < sizeof shortcuts / sizeof *shortcuts; i++) {
        const Shortcut *shortcut = &shortcuts[i];
        Class parent = subclassOf([NSObject class]);
        Class cls = subclassOf(parent);
        id object = [cls new];
        @autoreleasepool {
            shortcut->use(cls, object);
            CHECK_EVENTS("");
            override(parent, shortcut);
            events[0] = 0;
            shortcut->use(cls, object);
            CHECK_EVENTS(shortcut->name);
        }
        object_dispose(object);
        events[0] = 0;
    }
}

static void addSpy(Class cls, const Shortcut *shortcut) {
    Class owner = shortcut->isClassMethod ? object_getClass(cls) : cls;
    SEL selector = sel_registerName(shortcut->name);
    class_replaceMethod(owner, selector, spy(owner, selector), "@@:");
}

static void checkMethodAddedToSuperclass(void) {
    forEachShortcut(^(Class parent, const Shortcut *shortcut) {
        addSpy(parent, shortcut);
    });
}

static void checkNewSuperclass(void) {
    forEachShortcut(^(Class parent, const Shortcut *shortcut) {
        Class grandparent = subclassOf([NSObject class]);
        addSpy(grandparent, shortcut);
        class_setSuperclass(parent, grandparent);
    });
}

static void checkSwizzledNSObject(void) {
    for (size_t i = 0; i < sizeof shortcuts / sizeof *shortcuts; i++) {
        const Shortcut *shortcut = &shortcuts[i];
        Class cls = subclassOf([NSObject class]);
        id object = [cls new];
        Class owner = shortcut->isClassMethod ? object_getClass([NSObject class]) : [NSObject class];
        SEL selector = sel_registerName(shortcut->name);
        Method method = class_getInstanceMethod(owner, selector);
        @autoreleasepool {
            IMP original = method_setImplementation(method, spy(owner, selector));
            shortcut->use(cls, object);
            method_setImplementation(method, original);
        }
        CHECK_EVENTS(shortcut->name);
        [object release];
    }
}

static void checkNil(void) {
    CHECK(!objc_alloc(Nil) && !objc_alloc_init(Nil) && !objc_allocWithZone(Nil) && !objc_opt_new(Nil));
    CHECK(!objc_opt_self(nil) && !objc_opt_class(nil));
    CHECK(!objc_opt_isKindOfClass(nil, [NSObject class]) &&
          !objc_opt_respondsToSelector(nil, @selector(init)));
}

int main(void) {
    checkMethodAddedToSuperclass();
    checkNewSuperclass();
    checkSwizzledNSObject();
    checkNil();
}
