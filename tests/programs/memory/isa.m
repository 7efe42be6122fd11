// The bits of a packed isa, and what changing an object's class does to them.
//
// flags: -fno-objc-arc -fobjc-weak

#import <objc/objc-internal.h>
#import "tracked.h"

static const uint64_t Packed = 1, HasAssociations = 2, HasDestructor = 4, ClassMask = 0x00007ffffffffff8;
static const uint64_t Magic = 0x3bULL << 47, WeaklyReferenced = 1ULL << 53, One = 1ULL << 56;

@interface Destructible : NSObject {
    __weak id _weak;
}
@end
@implementation Destructible
@end

@interface Plain : NSObject {
    id _unmanaged;
}
@end
@implementation Plain
@end

static uint64_t isaOf(id object) {
    return *(volatile uint64_t *)object;
}

static void checkFreshObjects(void) {
    id object = [[NSObject new] autorelease];
    CHECK_EQUAL(isaOf(object), One | Magic | (uintptr_t)[NSObject class] | Packed);
    object = [[Destructible new] autorelease];
    CHECK_EQUAL(isaOf(object), One | Magic | (uintptr_t)[Destructible class] | HasDestructor | Packed);
}

static void checkClassesHavePlainIsas(void) {
    CHECK_EQUAL(isaOf([Plain class]), (uintptr_t)objc_getMetaClass("Plain"));
}

static void checkSetClassKeepsTheRest(void) {
    id object = [[Plain new] retain];
    __weak id weak = object;
    objc_setAssociatedObject(object, "key", [newTracked("value") autorelease], OBJC_ASSOCIATION_ASSIGN);
    uint64_t rest = 2 * One | Magic | WeaklyReferenced | HasAssociations | Packed;
    CHECK_EQUAL(isaOf(object) & ~ClassMask, rest);

    CHECK_EQUAL(object_setClass(object, [Destructible class]), [Plain class]);
    CHECK_EQUAL(isaOf(object), rest | HasDestructor | (uintptr_t)[Destructible class]);
    object_setClass(object, [Plain class]);
    CHECK_EQUAL(isaOf(object), rest | (uintptr_t)[Plain class]);

    [object release];
    [object release];
    CHECK_EQUAL(weak, nil);
}

static void checkSetClassPacksAZeroedWord(void) {
    uintptr_t words[2] = {0};
    CHECK_EQUAL(object_setClass((id)words, [Plain class]), Nil);
    CHECK_EQUAL(words[0], One | Magic | (uintptr_t)[Plain class] | Packed);
}

static void checkHandMadeObjectIsNeverWritten(void) {
    uintptr_t words[2] = {(uintptr_t)[Plain class], 0};
    id object = (id)words;
    for (int i = 0; i < 300; i++) {
        [object retain];
    }
    CHECK_EQUAL([object retainCount], 301);
    objc_setAssociatedObject(object, "key", object, OBJC_ASSOCIATION_ASSIGN);
    __weak id weak = object;
    for (int i = 0; i < 300; i++) {
        [object release];
    }
    CHECK_EQUAL(isaOf(object), (uintptr_t)[Plain class]);
    objc_destructInstance(object);
    CHECK_EQUAL(weak, nil);
    CHECK_EQUAL(objc_getAssociatedObject(object, "key"), nil);
}

static void checkMoveToAPlainIsaCarriesTheCount(void) {
    Class dispatchObject = objc_getClass("OS_object");
    id object = newTracked("object");
    for (int i = 0; i < 300; i++) {
        [object retain];
    }
    object_setClass(object, dispatchObject);
    CHECK_EQUAL(isaOf(object), (uintptr_t)dispatchObject);
    object_setClass(object, [Tracked class]);
    CHECK_EQUAL([object retainCount], 301);
    events[0] = 0;
    for (int i = 0; i < 301; i++) {
        [object release];
    }
    CHECK_EVENTS("~object");
}

int main(void) {
    checkFreshObjects();
    checkClassesHavePlainIsas();
    checkSetClassKeepsTheRest();
    checkSetClassPacksAZeroedWord();
    checkHandMadeObjectIsNeverWritten();
    checkMoveToAPlainIsaCarriesTheCount();
}
