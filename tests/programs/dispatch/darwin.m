// A Mac's locks, atomics, clocks and thread calls. The expected values are from its manual pages.

#import <Foundation/Foundation.h>
#include <libkern/OSAtomic.h>
#include <mach/mach_time.h>
#include <os/lock.h>
#include <pthread.h>

#include "child.h"

static os_unfair_lock unfair = OS_UNFAIR_LOCK_INIT;

static void unfairLocksKnowTheirOwner(void) {
    CHECK(os_unfair_lock_trylock(&unfair));
    CHECK(!os_unfair_lock_trylock(&unfair));
    os_unfair_lock_assert_owner(&unfair);
    CHECK_ABORTS("recursively lock", os_unfair_lock_lock(&unfair));
    os_unfair_lock_unlock(&unfair);
    os_unfair_lock_assert_not_owner(&unfair);
    CHECK_ABORTS("not owned by current thread", os_unfair_lock_unlock(&unfair));
}

static void locksExclude(void) {
    static OSSpinLock spin = OS_SPINLOCK_INIT;
    static int32_t underUnfair, underSpin, atomic;
    dispatch_apply(100000, DISPATCH_APPLY_AUTO, ^(size_t index) {
        os_unfair_lock_lock(&unfair);
        underUnfair++;
        if (index % 5000 == 0) {
            usleep(500);
        }
        os_unfair_lock_unlock(&unfair);
        OSSpinLockLock(&spin);
        underSpin++;
        OSSpinLockUnlock(&spin);
        OSAtomicIncrement32Barrier(&atomic);
    });
    CHECK(underUnfair == 100000 && underSpin == 100000 && atomic == 100000);
}

static void atomicsReturnTheNewValue(void) {
    int32_t value = 5;
    CHECK_EQUAL(OSAtomicDecrement32(&value), 4);
    CHECK_EQUAL(OSAtomicAdd32(3, &value), 7);
    CHECK(!OSAtomicCompareAndSwap32Barrier(6, 0, &value) && OSAtomicCompareAndSwap32(7, 9, &value));
    uint32_t bits = 1;
    CHECK_EQUAL(OSAtomicOr32Orig(2, &bits), 1);
    CHECK_EQUAL(OSAtomicXor32(1, &bits), 2);
    uint8_t bytes[2] = {0};
    CHECK(!OSAtomicTestAndSet(9, bytes) && bytes[1] == 0x40 && OSAtomicTestAndClear(9, bytes) && !bytes[1]);
    void *pointer = NULL;
    CHECK(OSAtomicCompareAndSwapPtr(NULL, &value, &pointer) && pointer == &value);
}

static void clocksAgree(void) {
    mach_timebase_info_data_t ratio;
    CHECK_EQUAL(mach_timebase_info(&ratio), KERN_SUCCESS);
    CHECK(ratio.numer == 1 && ratio.denom == 1);
    uint64_t soon = mach_absolute_time() + NSEC_PER_MSEC;
    mach_wait_until(soon);
    CHECK(clock_gettime_nsec_np(CLOCK_UPTIME_RAW) >= soon && mach_continuous_time() >= soon);
}

static void *inspectThread(void *isMain) {
    CHECK_EQUAL(pthread_main_np(), isMain != NULL);
    uint64_t own, named;
    CHECK(pthread_threadid_np(NULL, &own) == 0 && pthread_threadid_np(pthread_self(), &named) == 0);
    CHECK(own == (uint64_t)gettid() && named == own);
    char *top = pthread_get_stackaddr_np(pthread_self()), *here = __builtin_frame_address(0);
    CHECK(here < top && here > top - pthread_get_stacksize_np(pthread_self()));
    char name[64];
    pthread_setname_np("a name of more than fifteen bytes");
    pthread_getname_np(pthread_self(), name, sizeof name);
    CHECK_STRING(name, "a name of more ");
    CHECK_EQUAL(pthread_setname_np(pthread_self(), "short"), 0);
    return NULL;
}

static void stringsAreCutToFit(void) {
    char text[6] = "x";
    CHECK_EQUAL(strlcpy(text, "abc", 0), 3);
    CHECK_STRING(text, "x");
    CHECK_EQUAL(strlcpy(text, "abc", sizeof text), 3);
    CHECK_EQUAL(strlcat(text, "defg", sizeof text), 7);
    CHECK_STRING(text, "abcde");
    CHECK_EQUAL(strlcat(text, "z", 2), 3);
}

int main(__unused int count, char **arguments) {
    unfairLocksKnowTheirOwner();
    locksExclude();
    atomicsReturnTheNewValue();
    clocksAgree();
    pthread_t thread;
    pthread_create(&thread, NULL, inspectThread, NULL);
    pthread_join(thread, NULL);
    inspectThread(&thread);
    stringsAreCutToFit();
    CHECK_STRING(getprogname(), strrchr(arguments[0], '/') + 1);
    CHECK(arc4random_uniform(3) < 3);
}
