// Counts stay exact across the inline limit, the start of the second thread, and frees on other threads.
//
// flags: -fno-objc-arc

#import <objc/runtime.h>
#import <stdatomic.h>
#import "parallel.h"
#import "tracked.h"

static void swing(id object, int height) {
    for (int i = 0; i < height; i++) {
        [object retain];
    }
    for (int i = 0; i < height; i++) {
        [object release];
    }
}

static void *swingManyTimes(void *object) {
    for (int i = 0; i < 500; i++) {
        swing(object, 300);
    }
    return NULL;
}

static void checkAcrossTheStartOfTheSecondThread(void) {
    id object = newTracked("object");
    for (int i = 0; i < 250; i++) {
        [object retain];
    }
    pthread_t thread;
    pthread_create(&thread, NULL, swingManyTimes, object);
    swingManyTimes(object);
    pthread_join(thread, NULL);
    CHECK_EQUAL([object retainCount], 251);
    for (int i = 0; i < 251; i++) {
        [object release];
    }
    CHECK_EVENTS("~object");
}

static void checkWhileOtherIsaBitsChange(void) {
    id object = newTracked("object");
    inParallel(6, ^(int index) {
        for (int i = 0; i < 300; i++) {
            swing(object, 100 * index + 1);
            id weak = nil;
            objc_storeWeak(&weak, object);
            objc_storeWeak(&weak, nil);
            object_setClass(object, [Tracked class]);
        }
    });
    CHECK_EQUAL([object retainCount], 1);
    [object release];
    CHECK_EVENTS("~object");
}

static void checkFreedOnAnotherThread(void) {
    enum {
        Slots = 64,
        Rounds = 50000
    };
    static _Atomic(void *) slots[Slots];
    static atomic_int freed;
    void (^count)(Tracked *) = ^(__unused Tracked *dying) {
        freed++;
    };
    inParallel(4, ^(__unused int index) {
        for (int i = 0; i < Rounds; i++) {
            Tracked *object = [Tracked new];
            object.lastWords = count;
            [(id)atomic_exchange(&slots[i % Slots], object) release];
        }
    });
    CHECK_EQUAL(freed, 4 * Rounds - Slots);
}

int main(void) {
    checkAcrossTheStartOfTheSecondThread();
    checkWhileOtherIsaBitsChange();
    checkFreedOnAnotherThread();
}
