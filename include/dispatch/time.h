// Moments for timeouts and timers.

#pragma once

#include <dispatch/base.h>

DISPATCH_ASSUME_NONNULL_BEGIN

struct timespec;

#define MSEC_PER_SEC 1000ull
#define NSEC_PER_SEC 1000000000ull
#define NSEC_PER_MSEC 1000000ull
#define NSEC_PER_USEC 1000ull
#define USEC_PER_SEC 1000000ull

typedef uint64_t dispatch_time_t;

#define DISPATCH_TIME_NOW (0ull)
#define DISPATCH_WALLTIME_NOW (~1ull)
#define DISPATCH_TIME_FOREVER (~0ull)

DISPATCH_EXPORT dispatch_time_t dispatch_time(dispatch_time_t when, int64_t delta);
DISPATCH_EXPORT dispatch_time_t dispatch_walltime(const struct timespec *_Nullable when, int64_t delta);

/// The mean time of `count` runs, in nanoseconds.
DISPATCH_EXPORT uint64_t dispatch_benchmark_f(size_t count, void *_Nullable context,
                                              dispatch_function_t function);
#ifdef __BLOCKS__
DISPATCH_EXPORT uint64_t dispatch_benchmark(size_t count, dispatch_block_t block);
#endif

DISPATCH_ASSUME_NONNULL_END
