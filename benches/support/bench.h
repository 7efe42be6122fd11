// What a file of benchmark cases needs. docs/benchmarks.md says how to add one.

#ifndef BENCH_H
#define BENCH_H

#include "portable.h"

typedef struct {
    /// May hold a `%ld` for the size.
    const char *name;
    /// The case runs once for each, and sees it as `size`.
    long sizes[4];
    /// How many times as fast as the best peer we mean to be, if not the group's usual goal.
    double goal;
    /// The case has no goal.
    BOOL may_lose;
} BenchOptions;

/// Defines a case: `BENCH("sort %ld numbers", .sizes = {10, 10000}) { set up; TIMED { work; } }`.
#define BENCH(...) BENCH_AT_LINE(__LINE__, __VA_ARGS__)
#define BENCH_AT_LINE(line, ...) BENCH_NUMBERED(line, __VA_ARGS__)
#define BENCH_NUMBERED(line, ...)                                                                            \
    static void bench_##line(long size);                                                                     \
    __attribute__((constructor)) static void bench_add_##line(void) {                                        \
        bench_add(bench_##line, (BenchOptions){.name = __VA_ARGS__});                                        \
    }                                                                                                        \
    static void bench_##line(__attribute__((unused)) long size)

/// Repeats the statement that follows, and reports its time. `step` counts down through each batch
/// of repeats, and an autorelease pool is drained after each batch.
#define TIMED TIMED_PER(1)

/// The same, for a statement that does `operations` of what the case is named for.
#define TIMED_PER(operations)                                                                                \
    for (long bench_batch; (bench_batch = bench_next_batch(operations));)                                    \
        for (long step = bench_batch; step--;)

/// Keeps the compiler from dropping the work that makes a value.
#define KEEP(...) __asm__ volatile("" : : "r"(__VA_ARGS__) : "memory")

/// Fails the case unless it has done what it claims.
#define EXPECT(...) ((__VA_ARGS__) ? (void)0 : bench_fail(__FILE__, __LINE__, #__VA_ARGS__))

/// Pseudo-random numbers that are the same in every run.
unsigned bench_random(void);

/// Runs `work` on this thread and on a new one at once, and waits for both.
void bench_on_two_threads(void (*work)(void));

/// The memory that the process has written to.
long bench_resident_bytes(void);

/// Reports memory, for a case that is not timed.
void bench_report_bytes(double bytes);

void bench_add(void (*body)(long size), BenchOptions options);
long bench_next_batch(long operations);
__attribute__((noreturn)) void bench_fail(const char *file, int line, const char *condition);

#endif
