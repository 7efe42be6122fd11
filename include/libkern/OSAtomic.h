// Darwin's older atomic operations, and OSSpinLock. Every operation is also a barrier.

#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <sys/cdefs.h>

typedef int64_t OSAtomic_int64_aligned64_t;

/// It sleeps, and so does not starve the thread that holds it.
typedef int32_t OSSpinLock;
#define OS_SPINLOCK_INIT 0

__BEGIN_DECLS

void OSSpinLockLock(volatile OSSpinLock *lock);
bool OSSpinLockTry(volatile OSSpinLock *lock);
void OSSpinLockUnlock(volatile OSSpinLock *lock);

__END_DECLS

// clang-format off
#define OS_ATOMIC_(result, name, parameters, ...)                               \
    static __inline__ result OSAtomic##name parameters { return __VA_ARGS__; }  \
    static __inline__ result OSAtomic##name##Barrier parameters { return __VA_ARGS__; }

#define OS_ATOMIC_COUNTING_(bits, type)                                                                   \
    OS_ATOMIC_(type, Add##bits, (type amount, volatile type *value), __sync_add_and_fetch(value, amount)) \
    OS_ATOMIC_(type, Increment##bits, (volatile type *value), __sync_add_and_fetch(value, 1))             \
    OS_ATOMIC_(type, Decrement##bits, (volatile type *value), __sync_sub_and_fetch(value, 1))

#define OS_ATOMIC_MASKING_(name, after, before)                                 \
    OS_ATOMIC_(int32_t, name##32, (uint32_t mask, volatile uint32_t *value),    \
               (int32_t)after(value, mask))                                     \
    OS_ATOMIC_(int32_t, name##32Orig, (uint32_t mask, volatile uint32_t *value),\
               (int32_t)before(value, mask))

#define OS_ATOMIC_SWAPPING_(name, type)                                                             \
    OS_ATOMIC_(bool, CompareAndSwap##name, (type oldValue, type newValue, type volatile *value),    \
               __sync_bool_compare_and_swap(value, oldValue, newValue))

OS_ATOMIC_COUNTING_(32, int32_t)
OS_ATOMIC_COUNTING_(64, int64_t)
OS_ATOMIC_MASKING_(Or, __sync_or_and_fetch, __sync_fetch_and_or)
OS_ATOMIC_MASKING_(And, __sync_and_and_fetch, __sync_fetch_and_and)
OS_ATOMIC_MASKING_(Xor, __sync_xor_and_fetch, __sync_fetch_and_xor)
OS_ATOMIC_SWAPPING_(32, int32_t)
OS_ATOMIC_SWAPPING_(64, int64_t)
OS_ATOMIC_SWAPPING_(Int, int)
OS_ATOMIC_SWAPPING_(Long, long)
OS_ATOMIC_SWAPPING_(Ptr, void *)

// Bit 0 is the highest bit of the first byte.
OS_ATOMIC_(bool, TestAndSet, (uint32_t bit, volatile void *bytes),
           __sync_fetch_and_or((volatile uint8_t *)bytes + bit / 8, 0x80 >> bit % 8) & 0x80 >> bit % 8)
OS_ATOMIC_(bool, TestAndClear, (uint32_t bit, volatile void *bytes),
           __sync_fetch_and_and((volatile uint8_t *)bytes + bit / 8, ~(0x80 >> bit % 8)) & 0x80 >> bit % 8)
// clang-format on

static __inline__ void OSMemoryBarrier(void) {
    __sync_synchronize();
}
