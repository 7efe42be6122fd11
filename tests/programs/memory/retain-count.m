// The count lives in the isa, overflows to a side table, and stays at zero once it gets there.
//
// flags: -fno-objc-arc

#import <objc/objc-internal.h>
#import "tracked.h"

static unsigned inlineCount(id object) {
    return *(volatile uint64_t *)object >> 56;
}

static BOOL usesSideTable(id object) {
    return *(volatile uint64_t *)object >> 55 & 1;
}

static void checkUpAndDown(void) {
    Tracked *object = newTracked("object");
    for (NSUInteger count = 2; count <= 1000; count++) {
        CHECK_EQUAL([[object retain] retainCount], count);
        CHECK_EQUAL(usesSideTable(object), count >= 256);
        if (count <= 256) {
            CHECK_EQUAL(inlineCount(object), count < 256 ? count : 128);
        }
    }
    for (NSUInteger count = 1000; count > 0; count--) {
        CHECK_EQUAL([object retainCount], count);
        CHECK_EVENTS("");
        [object release];
    }
    CHECK_EVENTS("~object");
}

static void checkDeallocCannotRevive(void) {
    Tracked *object = newTracked("object");
    object.lastWords = ^(Tracked *dying) {
        CHECK_EQUAL([dying retainCount], 0);
        CHECK_EQUAL([[dying retain] retainCount], 0);
        [dying release];
        [dying release];
        CHECK(!_objc_rootTryRetain(dying));
        CHECK(_objc_rootIsDeallocating(dying));
    };
    CHECK(!_objc_rootIsDeallocating(object));
    [object release];
    CHECK_EVENTS("~object");
}

static void checkDisposedCountIsNotInherited(void) {
    for (int round = 0; round < 3; round++) {
        id object = [NSObject new];
        for (int i = 0; i < 400; i++) {
            [object retain];
        }
        CHECK_EQUAL([object retainCount], 401);
        object_dispose(object);
    }
}

static void checkStoreStrong(void) {
    id slot = newTracked("first");
    objc_storeStrong(&slot, slot);
    CHECK_EVENTS("");
    id second = newTracked("second");
    objc_storeStrong(&slot, second);
    [second release];
    CHECK_EVENTS("~first");
    objc_storeStrong(&slot, nil);
    CHECK_EVENTS("~second");
}

static void checkReleaseLeavesZero(void) {
    uintptr_t (*volatile release)(id) = (void *)objc_release;
    Class onStack = [Tracked class];
    CHECK_EQUAL(release([(id)&onStack retain]), 0);
}

int main(void) {
    checkUpAndDown();
    checkDeallocCannotRevive();
    checkDisposedCountIsNotInherited();
    checkStoreStrong();
    checkReleaseLeavesZero();
}
