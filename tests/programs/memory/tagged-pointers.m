// A tagged pointer is a whole object: nothing is allocated, counted or freed.
//
// flags: -fno-objc-arc -fobjc-weak
// env: OBJC_DISABLE_TAG_OBFUSCATION=YES

#import <Foundation/Foundation.h>
#import <malloc/malloc.h>
#import <objc/runtime.h>
#import "check.h"

static NSString *newShortString(void) {
    return [[NSString alloc] initWithUTF8String:"abc"];
}

static void checkBits(void) {
    // From the top: the characters, the length, the tag of strings, and the mark.
    CHECK_EQUAL((uintptr_t)newShortString(), 0x636261UL << 8 | 3 << 4 | 2 << 1 | 1);
    CHECK_STRING(object_getClassName(newShortString()), "NSTaggedPointerString");
    CHECK_EQUAL(malloc_size(newShortString()), 0);
}

static void checkNeverFreed(void) {
    NSString *string = newShortString();
    __weak id weak = string;
    @autoreleasepool {
        [[string autorelease] release];
    }
    CHECK_EQUAL(weak, string);
    CHECK_EQUAL(string.length, 3);
}

static void checkRuntimeFunctionsDoNotLookInside(void) {
    NSString *string = newShortString();
    CHECK_EQUAL(object_copy(string, 0), string);
    CHECK(!object_getIndexedIvars(string) && !object_isClass(string));
    objc_setAssociatedObject(string, "key", @"value", OBJC_ASSOCIATION_RETAIN);
    CHECK_OBJECTS(objc_getAssociatedObject(newShortString(), "key"), @"value");
    @synchronized(string) {
        CHECK([string isKindOfClass:[NSString class]]);
    }
}

int main(void) {
    checkBits();
    checkNeverFreed();
    checkRuntimeFunctionsDoNotLookInside();
}
