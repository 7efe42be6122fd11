// Making, copying and destroying instances without sending them anything.
//
// flags: -fno-objc-arc -fobjc-weak

#import <malloc/malloc.h>
#import <objc/runtime.h>
#import "tracked.h"

@interface Record : NSObject {
  @public
    __weak id _weak;
    char _letter;
}
@end
@implementation Record
@end

static void checkExtraBytes(void) {
    for (size_t extra = 0; extra < 600; extra += 37) {
        id object = class_createInstance([Record class], extra);
        CHECK_EQUAL((uintptr_t)object % 16, 0);
        CHECK(malloc_size(object) >= 24 + extra);
        char *bytes = object_getIndexedIvars(object);
        CHECK_EQUAL(bytes - (char *)object, 24);
        for (size_t i = 0; i < extra; i++) {
            CHECK_EQUAL(bytes[i], 0);
            bytes[i] = 1;
        }
        CHECK_EQUAL(object_dispose(object), nil);
    }
}

static void checkInCallersMemory(void) {
    void *bytes = calloc(1, class_getInstanceSize([Record class]));
    id object = objc_constructInstance([Record class], bytes);
    CHECK(object == bytes && [object isMemberOfClass:[Record class]]);
    __weak id weak = object;
    id value = newTracked("value");
    objc_setAssociatedObject(object, "key", value, OBJC_ASSOCIATION_RETAIN);
    [value release];
    CHECK_EQUAL(objc_destructInstance(object), bytes);
    CHECK_EVENTS("~value");
    CHECK_EQUAL(weak, nil);
    free(bytes);
}

static void checkCopy(void) {
    id target = newTracked("target");
    Record *original = [class_createInstance([Record class], 8) retain];
    original->_weak = target;
    original->_letter = 'x';
    strcpy(object_getIndexedIvars(original), "extra");

    Record *copy = object_copy(original, 8);
    CHECK_EQUAL([copy retainCount], 1);
    CHECK_EQUAL(copy->_letter, 'x');
    CHECK_STRING(object_getIndexedIvars(copy), "extra");
    @autoreleasepool {
        CHECK_EQUAL(copy->_weak, target);
    }
    [target release];
    CHECK_EVENTS("~target");
    CHECK_EQUAL(((void **)copy)[1], NULL);
    object_dispose(original);
    [copy release];
}

static void checkObjectsAreMallocBlocks(void) {
    free(objc_destructInstance([NSObject new]));
    [objc_constructInstance([Record class], calloc(1, 24)) release];
}

int main(void) {
    checkExtraBytes();
    checkInCallersMemory();
    checkCopy();
    checkObjectsAreMallocBlocks();
}
