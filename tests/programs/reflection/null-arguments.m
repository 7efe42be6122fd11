// Nil and NULL give empty answers rather than crashes.
//
// flags: -fno-objc-arc -Wno-nonnull -Wno-deprecated-declarations

#import <objc/NSObject.h>
#import <objc/objc-abi.h>
#import <objc/objc-internal.h>
#import <objc/objc-sync.h>
#import <Block.h>
#import "check.h"

#define CHECK_EMPTY_LIST(function, ...)                                                                      \
    do {                                                                                                     \
        unsigned count = 9;                                                                                  \
        CHECK(!function(__VA_ARGS__, &count) && count == 0);                                                 \
        CHECK(!function(__VA_ARGS__, NULL));                                                                 \
    } while (0)

static void checkObjects(void) {
    CHECK(!object_getClass(nil) && !object_setClass(nil, [NSObject class]) && !object_isClass(nil));
    CHECK_STRING(object_getClassName(nil), "nil");
    CHECK(!object_copy(nil, 0) && !object_dispose(nil) && !object_getIndexedIvars(nil));
    CHECK(!class_createInstance(Nil, 0) && !objc_destructInstance(nil));
    CHECK(!objc_constructInstance(Nil, "") && !objc_constructInstance([NSObject class], NULL));
    object_setIvar(nil, NULL, nil);
    CHECK(!object_getIvar(nil, NULL) && !object_getIvar([NSObject class], NULL));
    CHECK(!object_getInstanceVariable(nil, "isa", NULL) &&
          !object_setInstanceVariable([NSObject class], NULL, nil));
}

static void checkClasses(void) {
    CHECK(!objc_getClass(NULL) && !objc_lookUpClass(NULL) && !objc_getMetaClass(NULL));
    CHECK_STRING(class_getName(Nil), "nil");
    CHECK(!class_isMetaClass(Nil) && !class_getSuperclass(Nil) && !class_getInstanceSize(Nil));
    class_setVersion(Nil, 1);
    CHECK(!class_getVersion(Nil) && !class_getImageName(Nil));
    CHECK(!class_getIvarLayout(Nil) && !class_getWeakIvarLayout(Nil));
    class_setIvarLayout(Nil, NULL);
    class_setWeakIvarLayout(Nil, NULL);
    CHECK_EMPTY_LIST(objc_copyClassNamesForImage, NULL);
}

static void checkIvars(void) {
    CHECK(!class_getInstanceVariable(Nil, "isa") && !class_getInstanceVariable([NSObject class], NULL));
    CHECK(!class_getClassVariable(Nil, "isa") && !class_addIvar(Nil, "x", 1, 0, "c"));
    CHECK(!ivar_getName(NULL) && !ivar_getTypeEncoding(NULL) && !ivar_getOffset(NULL));
    CHECK_EMPTY_LIST(class_copyIvarList, Nil);
}

static void checkMethods(void) {
    Class cls = [NSObject class];
    SEL init = @selector(init);
    CHECK(!class_getInstanceMethod(Nil, init) && !class_getInstanceMethod(cls, NULL));
    CHECK(!class_getClassMethod(Nil, init) && !class_getClassMethod(cls, NULL));
    CHECK(!class_getMethodImplementation(Nil, init) && !class_getMethodImplementation(cls, NULL));
    CHECK(!class_respondsToSelector(Nil, init) && !class_respondsToSelector(cls, NULL));
    CHECK(!class_addMethod(Nil, init, abort, "") && !class_replaceMethod(Nil, init, abort, ""));
    CHECK_EMPTY_LIST(class_copyMethodList, Nil);
    CHECK(!method_getName(NULL) && !method_getImplementation(NULL) && !method_getTypeEncoding(NULL));
    CHECK(!method_getNumberOfArguments(NULL) && !method_getDescription(NULL));
    CHECK(!method_copyReturnType(NULL) && !method_copyArgumentType(NULL, 0));
    Method method = class_getInstanceMethod(cls, init);
    CHECK(!method_setImplementation(NULL, abort) && !method_setImplementation(method, NULL));
    method_exchangeImplementations(method, NULL);
    char buffer[] = "xx";
    method_getReturnType(NULL, buffer, 2);
    CHECK_STRING(buffer, "");
    method_getArgumentType(method, 0, NULL, 0);
    CHECK(!imp_getBlock(NULL) && !imp_removeBlock(NULL));
    CHECK_STRING(sel_getName(NULL), "<null selector>");
    CHECK(!sel_registerName(NULL) && !sel_isMapped(NULL));
}

static void checkPropertiesAndProtocols(void) {
    CHECK(!class_getProperty(Nil, "hash") && !class_getProperty([NSObject class], NULL));
    CHECK(!class_addProperty(Nil, "x", NULL, 0) && !class_addProperty([NSObject class], NULL, NULL, 0));
    CHECK(!property_copyAttributeValue(NULL, "T"));
    CHECK_EMPTY_LIST(class_copyPropertyList, Nil);
    CHECK_EMPTY_LIST(property_copyAttributeList, NULL);
    CHECK_STRING(protocol_getName(nil), "nil");
    CHECK(!class_conformsToProtocol(Nil, @protocol(NSObject)) &&
          !class_conformsToProtocol([NSObject class], nil));
    CHECK(!protocol_conformsToProtocol(nil, nil) && protocol_isEqual(nil, nil) &&
          !class_addProtocol(Nil, nil));
    CHECK(!protocol_getMethodDescription(nil, @selector(init), YES, YES).name);
    CHECK(!protocol_getProperty(nil, "hash", YES, YES));
    CHECK_EMPTY_LIST(class_copyProtocolList, Nil);
    CHECK_EMPTY_LIST(protocol_copyProtocolList, nil);
    CHECK_EMPTY_LIST(protocol_copyPropertyList, nil);
    CHECK_EMPTY_LIST(protocol_copyMethodDescriptionList, nil, YES, YES);
}

static void checkMemoryManagement(void) {
    CHECK(!objc_retain(nil) && !objc_autorelease(nil) && !objc_retainAutorelease(nil) &&
          !objc_retainBlock(nil));
    CHECK(!objc_autoreleaseReturnValue(nil) && !objc_retainAutoreleasedReturnValue(nil));
    objc_release(nil);
    CHECK(!_Block_copy(NULL));
    _Block_release(NULL);
    objc_setAssociatedObject(nil, "key", nil, OBJC_ASSOCIATION_RETAIN);
    objc_removeAssociatedObjects(nil);
    CHECK(!objc_getAssociatedObject(nil, "key"));
    CHECK(objc_sync_enter(nil) == OBJC_SYNC_SUCCESS && objc_sync_exit(nil) == OBJC_SYNC_SUCCESS);
}

int main(void) {
    checkObjects();
    checkClasses();
    checkIvars();
    checkMethods();
    checkPropertiesAndProtocols();
    checkMemoryManagement();
}
