// Autorelease pools drain last in, first out.
//
// flags: -fno-objc-arc

#import <objc/objc-internal.h>
#import "parallel.h"
#import "tracked.h"

static void checkOrder(void) {
    @autoreleasepool {
        [newTracked("a") autorelease];
        @autoreleasepool {
            [newTracked("b") autorelease];
            [newTracked("c") autorelease];
        }
        CHECK_EVENTS("~c ~b");
        [newTracked("d") autorelease];
    }
    CHECK_EVENTS("~d ~a");
}

static void checkOuterPopTakesInnerPools(void) {
    void *outer = objc_autoreleasePoolPush();
    [newTracked("outer") autorelease];
    objc_autoreleasePoolPush();
    objc_autoreleasePoolPush();
    [newTracked("inner") autorelease];
    objc_autoreleasePoolPop(outer);
    CHECK_EVENTS("~inner ~outer");
}

static void checkAddedWhileDraining(void) {
    @autoreleasepool {
        [newTracked("first") autorelease];
        [newTracked("second") autorelease].lastWords = ^(__unused Tracked *dying) {
            for (int i = 0; i < 5000; i++) {
                [[NSObject new] autorelease];
            }
            [newTracked("late") autorelease];
            @autoreleasepool {
                [newTracked("nested") autorelease];
            }
        };
    }
    CHECK_EVENTS("~second ~nested ~late ~first");
}

static void checkManyEntries(void) {
    id object = newTracked("object");
    @autoreleasepool {
        for (int i = 0; i < 100000; i++) {
            objc_retainAutorelease(object);
        }
        CHECK_EQUAL([object retainCount], 100001);
    }
    [object release];
    CHECK_EVENTS("~object");
}

static void checkThreadExitDrains(void) {
    onAnotherThread(^{
        [newTracked("unpooled") autorelease];
        objc_autoreleasePoolPush();
        [newTracked("pooled") autorelease];
    });
    CHECK_EVENTS("~pooled ~unpooled");
}

static void autoreleaseAtExit(void *object) {
    [(id)object autorelease];
}

static void checkAutoreleaseFromAnotherDestructor(void) {
    pthread_key_t key;
    pthread_key_create(&key, autoreleaseAtExit);
    onAnotherThread(^{
        [[NSObject new] autorelease];
        pthread_setspecific(key, newTracked("last"));
    });
    CHECK_EVENTS("~last");
}

static void checkDyingObjectStaysOut(void) {
    @autoreleasepool {
        Tracked *object = newTracked("dying");
        object.lastWords = ^(Tracked *dying) {
            [[dying retain] autorelease];
            objc_retainAutoreleaseReturnValue(dying);
        };
        [object release];
        // This takes the same memory, and a stale entry would release it.
        object = newTracked("heir");
    }
    CHECK_EVENTS("~dying");
}

int main(void) {
    checkOrder();
    checkOuterPopTakesInnerPools();
    checkAddedWhileDraining();
    checkManyEntries();
    checkThreadExitDrains();
    checkAutoreleaseFromAnotherDestructor();
    checkDyingObjectStaysOut();
}
