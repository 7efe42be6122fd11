// A root class other than NSObject gets real messages, and can build on the runtime's counting.
//
// flags: -fno-objc-arc

#import <objc/message.h>
#import <objc/objc-internal.h>
#import "events.h"

OBJC_ROOT_CLASS
@interface Root {
    Class isa;
}
@end

@implementation Root
+ (id)alloc {
    note("alloc");
    return _objc_rootAlloc(self);
}
+ (id)allocWithZone:(void *)zone {
    note("allocWithZone:");
    return _objc_rootAllocWithZone(self, zone);
}
- (id)init {
    note("init");
    return _objc_rootInit(self);
}
- (id)retain {
    note("retain");
    return _objc_rootRetain(self);
}
- (void)release {
    note("release");
    _objc_rootRelease(self);
}
- (id)autorelease {
    note("autorelease");
    return _objc_rootAutorelease(self);
}
- (void)dealloc {
    note("dealloc");
    CHECK(_objc_rootIsDeallocating(self));
    CHECK(!_objc_rootTryRetain(self));
    _objc_rootDealloc(self);
}
- (BOOL)allowsWeakReference {
    note("allowsWeakReference");
    return !_objc_rootIsDeallocating(self);
}
- (BOOL)retainWeakReference {
    note("retainWeakReference");
    return _objc_rootTryRetain(self);
}
@end

static void checkLifeCycle(void) {
    id object = objc_alloc_init(objc_getClass("Root"));
    CHECK_EVENTS("alloc allocWithZone: init");
    @autoreleasepool {
        objc_retainAutorelease(object);
        CHECK_EQUAL(_objc_rootRetainCount(object), 2);
    }
    objc_release(object);
    CHECK_EVENTS("retain autorelease release release dealloc");
}

static void checkWeakReferencesAsk(void) {
    id object = class_createInstance(objc_getClass("Root"), 0);
    id weak;
    objc_initWeak(&weak, object);
    CHECK_EVENTS("allowsWeakReference");
    id moved;
    objc_moveWeak(&moved, &weak);
    objc_moveWeak(&weak, &moved);
    CHECK_EVENTS("");
    CHECK_EQUAL(objc_loadWeakRetained(&weak), object);
    CHECK_EVENTS("retainWeakReference");
    _objc_rootRelease(object);
    _objc_rootRelease(object);
    CHECK_EVENTS("dealloc");
    CHECK_EQUAL(weak, nil);
}

static void checkMetaclassLoop(void) {
    Class meta = objc_getMetaClass("Root");
    CHECK_EQUAL(object_getClass(meta), meta);
    CHECK_EQUAL(class_getSuperclass(meta), objc_getClass("Root"));
    CHECK_EQUAL(class_getSuperclass(objc_getClass("Root")), Nil);
}

static int seven(__unused id self, __unused SEL _cmd) {
    return 7;
}

static void checkRootMadeAtRunTime(void) {
    Class cls = objc_allocateClassPair(Nil, "MadeRoot", 64);
    class_addMethod(cls, @selector(number), (IMP)seven, "i@:");
    objc_registerClassPair(cls);
    memset(object_getIndexedIvars(cls), 0xff, 64);
    CHECK_EQUAL(class_getInstanceSize(cls), 8);
    CHECK_EQUAL(((int (*)(Class, SEL))objc_msgSend)(cls, @selector(number)), 7);
}

int main(void) {
    checkRootMadeAtRunTime();
    checkLifeCycle();
    checkWeakReferencesAsk();
    checkMetaclassLoop();
}
