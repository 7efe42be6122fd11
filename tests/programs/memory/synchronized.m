// @synchronized is a recursive lock for each object.

#import <objc/NSObject.h>
#import <objc/objc-internal.h>
#import <objc/objc-sync.h>
#import "parallel.h"

static BOOL isFree(id object) {
    __block BOOL entered;
    onAnotherThread(^{
        entered = objc_sync_try_enter(object);
        if (entered) {
            objc_sync_exit(object);
        }
    });
    return entered;
}

static void checkHeldSinceBeforeTheSecondThread(void) {
    id object = [NSObject new], other = [NSObject new];
    @synchronized(object) {
        @synchronized(object) {
            CHECK(!isFree(object));
            CHECK(isFree(other));
        }
        CHECK(!isFree(object));
    }
    CHECK(isFree(object));
}

static void checkReleasedByAnException(void) {
    id object = [NSObject new];
    @try {
        @synchronized(object) {
            @throw object;
        }
    } @catch (id thrown) {
        CHECK(isFree(object));
    }
}

static void checkOnlyTheOwnerExits(void) {
    id object = [NSObject new];
    CHECK_EQUAL(objc_sync_exit(object), OBJC_SYNC_NOT_OWNING_THREAD_ERROR);
    CHECK_EQUAL(objc_sync_enter(object), OBJC_SYNC_SUCCESS);
    onAnotherThread(^{
        CHECK_EQUAL(objc_sync_exit(object), OBJC_SYNC_NOT_OWNING_THREAD_ERROR);
    });
    CHECK_EQUAL(objc_sync_exit(object), OBJC_SYNC_SUCCESS);
}

static void checkManyHeldAndReleasedOutOfOrder(void) {
    enum {
        Count = 1000
    };
    id objects[Count];
    for (int i = 0; i < Count; i++) {
        objects[i] = [NSObject new];
        objc_sync_enter(objects[i]);
    }
    CHECK(!isFree(objects[Count / 2]));
    for (int i = 0; i < Count; i++) {
        CHECK_EQUAL(objc_sync_exit(objects[i]), OBJC_SYNC_SUCCESS);
    }
    CHECK(isFree(objects[Count / 2]));
}

static void checkExclusion(void) {
    __block long total = 0;
    inParallel(4, ^(__unused int index) {
        for (int i = 0; i < 20000; i++) {
            @synchronized([NSObject class]) {
                total++;
            }
        }
    });
    CHECK_EQUAL(total, 80000);
}

static void checkNilLocksNothing(void) {
    id nobody = nil;
    @synchronized(nobody) {
        CHECK(isFree(nobody));
    }
}

int main(void) {
    checkHeldSinceBeforeTheSecondThread();
    checkReleasedByAnException();
    checkOnlyTheOwnerExits();
    checkManyHeldAndReleasedOutOfOrder();
    checkExclusion();
    checkNilLocksNothing();
}
