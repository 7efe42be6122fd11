// Adds a Mac's calls to the system's <time.h>.

#pragma clang system_header

#include_next <time.h>

#if defined(CLOCK_MONOTONIC) && !defined(CLOCK_UPTIME_RAW)

/// The clock of `mach_absolute_time`.
#define CLOCK_UPTIME_RAW CLOCK_MONOTONIC

__BEGIN_DECLS
__uint64_t clock_gettime_nsec_np(clockid_t clock);
__END_DECLS

#endif
