// Queues. The expected values are from Apple's documentation, and known output of a Mac.

#import <Foundation/Foundation.h>
#import <objc/runtime.h>
#include <stdatomic.h>
#include <sys/single_threaded.h>

#include "child.h"
#include "tracked.h"

static void settle(dispatch_queue_t queue) {
    dispatch_barrier_sync(queue, ^{
                          });
}

static void needsNoThread(void) {
    static dispatch_once_t once;
    dispatch_queue_t queue = dispatch_queue_create("plain", DISPATCH_QUEUE_SERIAL);
    for (int round = 0; round < 2; round++) {
        dispatch_once(&once, ^{
            note("once");
        });
        dispatch_sync(queue, ^{
            note("%s", dispatch_queue_get_label(DISPATCH_CURRENT_QUEUE_LABEL));
        });
    }
    dispatch_async(dispatch_get_main_queue(), ^{
                   });
    CHECK_EVENTS("once plain plain");
    CHECK_EQUAL(once, -1);
    CHECK(__libc_single_threaded);
}

static void areObjects(void) {
    __weak dispatch_queue_t weak;
    @autoreleasepool {
        NS_VALID_UNTIL_END_OF_SCOPE dispatch_queue_t queue = dispatch_queue_create(NULL, NULL);
        weak = queue;
        CHECK(weak == queue);
        CHECK_STRING(object_getClassName(queue), "OS_dispatch_queue_serial");
        CHECK_EQUAL(*(uintptr_t *)(__bridge void *)queue, (uintptr_t)[queue class]);
        CHECK([queue isKindOfClass:objc_getClass("OS_object")]);
        CHECK([queue conformsToProtocol:@protocol(OS_dispatch_queue)]);
        CHECK_STRING(dispatch_queue_get_label(queue), "");
    }
    CHECK(!weak);
    CHECK_STRING(object_getClassName(dispatch_get_main_queue()), "OS_dispatch_queue_main");
    CHECK_STRING(dispatch_queue_get_label(dispatch_get_current_queue()), "com.apple.main-thread");
}

static void haveClassesOfService(void) {
    CHECK(dispatch_get_global_queue(DISPATCH_QUEUE_PRIORITY_LOW, 0) ==
          dispatch_get_global_queue(QOS_CLASS_UTILITY, 0));
    CHECK_STRING(dispatch_queue_get_label(dispatch_get_global_queue(0, 0)), "com.apple.root.default-qos");
    CHECK(!dispatch_get_global_queue(7, 0));
    dispatch_queue_attr_t attr =
        dispatch_queue_attr_make_with_qos_class(DISPATCH_QUEUE_CONCURRENT, QOS_CLASS_UTILITY, -3);
    dispatch_queue_t queue = dispatch_queue_create("utility", attr);
    int priority;
    CHECK_EQUAL(dispatch_queue_get_qos_class(queue, &priority), QOS_CLASS_UTILITY);
    CHECK_EQUAL(priority, -3);
    CHECK_STRING(object_getClassName(queue), "OS_dispatch_queue_concurrent");
    dispatch_async(queue, ^{
        CHECK_EQUAL(qos_class_self(), QOS_CLASS_UTILITY);
    });
    settle(queue);
}

static void stopAtMisuse(void) {
    dispatch_queue_t queue = dispatch_queue_create("mine", NULL);
    dispatch_queue_t above = dispatch_queue_create_with_target("above", NULL, queue);
    const char *owned = "dispatch_sync called on queue already owned by current thread";
    CHECK_ABORTS(owned, dispatch_sync(queue, ^{
                     settle(queue);
                 }));
    CHECK_ABORTS(owned, dispatch_sync(queue, ^{
                     settle(above);
                 }));
    CHECK_ABORTS(owned, dispatch_sync(above, ^{
                     settle(queue);
                 }));
    CHECK_ABORTS(owned, settle(dispatch_get_main_queue()));
    CHECK_ABORTS("Over-resume", dispatch_resume(queue));
    CHECK_ABORTS("expected to execute on queue \\[mine\\]", dispatch_assert_queue(queue));
    CHECK_ABORTS("uncaught exception 'Oops'", dispatch_sync(queue, ^{
                     [NSException raise:@"Oops" format:@"thrown"];
                 }));
    static dispatch_once_t once;
    CHECK_ABORTS("recursively", dispatch_once(&once, ^{
                     dispatch_once(&once, ^{
                                   });
                 }));
}

static void drainTheirPools(void) {
    dispatch_queue_t queue = dispatch_queue_create("pools", NULL);
    dispatch_async(queue, ^{
        __unused __autoreleasing Tracked *object = newTracked("first");
    });
    dispatch_async(queue, ^{
        note("second");
    });
    settle(queue);
    CHECK_EVENTS("~first second");
}

static void suspendAndActivate(void) {
    dispatch_queue_t queue = dispatch_queue_create("inactive", DISPATCH_QUEUE_SERIAL_INACTIVE);
    dispatch_semaphore_t suspended = dispatch_semaphore_create(0);
    dispatch_async(queue, ^{
        note("first");
        dispatch_suspend(queue);
        dispatch_semaphore_signal(suspended);
    });
    dispatch_async(queue, ^{
        note("second");
    });
    usleep(10000);
    CHECK_EVENTS("");
    dispatch_activate(queue);
    dispatch_semaphore_wait(suspended, DISPATCH_TIME_FOREVER);
    usleep(10000);
    CHECK_EVENTS("first");
    dispatch_resume(queue);
    settle(queue);
    CHECK_EVENTS("second");
}

static void signalContext(void *semaphore) {
    dispatch_semaphore_signal((__bridge dispatch_semaphore_t)semaphore);
}

static void carrySpecifics(void) {
    static char key;
    static dispatch_semaphore_t destroyed;
    destroyed = dispatch_semaphore_create(0);
    void *value = (__bridge void *)destroyed;
    @autoreleasepool {
        dispatch_queue_t base = dispatch_queue_create("base", NULL);
        dispatch_queue_t above = dispatch_queue_create("above", NULL);
        dispatch_set_target_queue(above, base);
        dispatch_queue_set_specific(base, &key, value, signalContext);
        dispatch_set_context(above, value);
        dispatch_set_finalizer_f(above, signalContext);
        dispatch_async(above, ^{
            CHECK_EQUAL(dispatch_get_specific(&key), value);
            dispatch_assert_queue(base);
            dispatch_assert_queue_not(dispatch_get_main_queue());
        });
        settle(above);
        CHECK(!dispatch_get_specific(&key) && !dispatch_queue_get_specific(above, &key));
    }
    dispatch_semaphore_wait(destroyed, DISPATCH_TIME_FOREVER);
    dispatch_semaphore_wait(destroyed, DISPATCH_TIME_FOREVER);
}

/// A seeded mix of all four ways to submit. Each item must see exactly the barriers submitted before it.
static void barriersRunAlone(dispatch_queue_t queue) {
    static atomic_int readers;
    __block int barriers = 0;
    unsigned seed = 1;
    for (int submitted = 0, step = 0; step < 20000; step++) {
        int choice = rand_r(&seed) % 32, expected = submitted;
        dispatch_block_t read = ^{
            readers++;
            CHECK_EQUAL(barriers, expected);
            readers--;
        };
        dispatch_block_t write = ^{
            CHECK(readers == 0);
            CHECK_EQUAL(barriers++, expected);
        };
        if (choice < 6) {
            submitted++;
            (choice == 0 ? dispatch_barrier_sync : dispatch_barrier_async)(queue, write);
        } else {
            (choice == 6 ? dispatch_sync : dispatch_async)(queue, read);
        }
    }
    settle(queue);
}

static void shareASerialTarget(void) {
    dispatch_queue_t base = dispatch_queue_create("base", NULL);
    __block long total = 0;
    dispatch_apply(8, DISPATCH_APPLY_AUTO, ^(size_t index) {
        dispatch_queue_t queue =
            dispatch_queue_create_with_target("", index % 2 ? DISPATCH_QUEUE_CONCURRENT : NULL, base);
        for (int step = 0; step < 2000; step++) {
            (step % 50 ? dispatch_async : dispatch_sync)(queue, ^{
                total++;
            });
        }
        settle(queue);
    });
    CHECK_EQUAL(total, 16000);
}

static void applyEachIndexOnce(void) {
    static char seen[300][300];
    dispatch_apply(300, dispatch_get_global_queue(0, 0), ^(size_t row) {
        dispatch_apply(300, DISPATCH_APPLY_AUTO, ^(size_t column) {
            seen[row][column]++;
        });
    });
    for (int cell = 0; cell < 300 * 300; cell++) {
        CHECK_EQUAL(seen[cell / 300][cell % 300], 1);
    }
    dispatch_apply(4, dispatch_queue_create("serial", NULL), ^(size_t index) {
        note("%zu", index);
    });
    CHECK_EVENTS("0 1 2 3");
}

int main(void) {
    needsNoThread();
    areObjects();
    stopAtMisuse();
    haveClassesOfService();
    drainTheirPools();
    suspendAndActivate();
    carrySpecifics();
    barriersRunAlone(dispatch_queue_create("concurrent", DISPATCH_QUEUE_CONCURRENT));
    barriersRunAlone(dispatch_queue_create("serial", DISPATCH_QUEUE_SERIAL));
    shareASerialTarget();
    applyEachIndexOnce();
}
