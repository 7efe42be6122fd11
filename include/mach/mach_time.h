// Darwin's clocks. A tick is a nanosecond.

#pragma once

#include <stdint.h>
#include <sys/cdefs.h>

typedef int kern_return_t;
#define KERN_SUCCESS 0

typedef struct mach_timebase_info {
    uint32_t numer;
    uint32_t denom;
} mach_timebase_info_data_t, *mach_timebase_info_t;

__BEGIN_DECLS

kern_return_t mach_timebase_info(mach_timebase_info_t info);
uint64_t mach_absolute_time(void);
uint64_t mach_approximate_time(void);
/// It also counts the time that the machine has slept.
uint64_t mach_continuous_time(void);
kern_return_t mach_wait_until(uint64_t deadline);

__END_DECLS
