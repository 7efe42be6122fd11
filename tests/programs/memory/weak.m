// A weak reference reads nil from the moment its object starts to deallocate.
//
// flags: -fno-objc-arc

#import <objc/objc-internal.h>
#import "tracked.h"

static id peek(id *slot) {
    return [objc_loadWeakRetained(slot) autorelease];
}

static void checkZeroing(void) {
    enum {
        Count = 1000
    };
    static id slots[Count];
    id object = newTracked("object"), other = newTracked("other");
    for (int i = 0; i < Count; i++) {
        CHECK_EQUAL(objc_initWeak(&slots[i], object), object);
    }
    for (int i = 0; i < Count; i += 3) {
        CHECK_EQUAL(objc_storeWeak(&slots[i], other), other);
    }
    CHECK_EQUAL([object retainCount], 1);
    [object release];
    for (int i = 0; i < Count; i++) {
        CHECK_EQUAL(slots[i], i % 3 ? nil : other);
    }
    [other release];
    CHECK_EQUAL(slots[0], nil);
    CHECK_EVENTS("~object ~other");
}

static void checkLoadKeepsAliveUntilThePoolDrains(void) {
    id object = newTracked("object"), slot = nil;
    objc_storeWeak(&slot, object);
    @autoreleasepool {
        CHECK_EQUAL(objc_loadWeak(&slot), object);
        [object release];
        CHECK_EVENTS("");
    }
    CHECK_EVENTS("~object");
}

static void checkDuringDealloc(void) {
    static id slot;
    Tracked *object = newTracked("object");
    objc_initWeak(&slot, object);
    object.lastWords = ^(Tracked *dying) {
        CHECK_EQUAL(slot, dying);
        CHECK_EQUAL(peek(&slot), nil);
        id late;
        CHECK_EQUAL(objc_initWeakOrNil(&late, dying), nil);
        CHECK_EQUAL(objc_storeWeakOrNil(&late, dying), nil);
        objc_copyWeak(&late, &slot);
        CHECK_EQUAL(late, nil);
    };
    [object release];
    CHECK_EVENTS("~object");
    CHECK_EQUAL(slot, nil);
}

static void checkCopyMoveDestroy(void) {
    id object = newTracked("object"), first, second, third;
    objc_initWeak(&first, object);
    objc_copyWeak(&second, &first);
    objc_moveWeak(&third, &first);
    CHECK(first == nil && second == object && third == object);
    objc_destroyWeak(&second);
    first = second = (id)0x1230;
    [object release];
    CHECK_EVENTS("~object");
    CHECK(first == (id)0x1230 && second == (id)0x1230 && third == nil);
}

static void checkClassAsTarget(void) {
    id slot;
    objc_initWeak(&slot, [Tracked class]);
    CHECK_EQUAL(peek(&slot), [Tracked class]);
    objc_destroyWeak(&slot);
}

static id slotUsedByInitialize;

@interface Lazy : NSObject
@end
@implementation Lazy
+ (void)initialize {
    objc_storeWeak(&slotUsedByInitialize, self);
    note("initialize");
}
@end

static void checkInitializeRunsOutsideTheLock(void) {
    id object = class_createInstance(objc_getClass("Lazy"), 0);
    objc_storeWeak(&slotUsedByInitialize, object);
    CHECK_EVENTS("initialize");
    CHECK_EQUAL(slotUsedByInitialize, object);
    [object release];
}

static void checkVariablesComeAndGo(void) {
    srandom(1);
    for (int count = 1; count <= 8; count++) {
        id object = [NSObject new], other = [NSObject new], slots[8] = {nil}, expected[8] = {nil};
        for (int step = 0; step < 200; step++) {
            long index = random() % count;
            expected[index] = random() % 3 ? object : other;
            objc_storeWeak(&slots[index], expected[index]);
        }
        [object release];
        for (int index = 0; index < count; index++) {
            CHECK_EQUAL(slots[index], expected[index] == other ? other : nil);
            objc_destroyWeak(&slots[index]);
        }
        [other release];
    }
}

int main(void) {
    checkZeroing();
    checkLoadKeepsAliveUntilThePoolDrains();
    checkDuringDealloc();
    checkCopyMoveDestroy();
    checkVariablesComeAndGo();
    checkClassAsTarget();
    checkInitializeRunsOutsideTheLock();
}
