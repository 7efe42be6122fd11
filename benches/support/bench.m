// The `main` of every file of cases. It is built without ARC.
//
// With no arguments it lists the cases, each as a goal, a tab and a name. `NAME [threaded]` runs one
// case, after starting a second thread if asked, and prints its result as a number and a unit.

#include "bench.h"

#include <pthread.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

#ifdef PEER_GCC
#define POOL_PUSH() [NSAutoreleasePool new]
#define POOL_POP(pool) [(id)(pool) release]
#else
void *objc_autoreleasePoolPush(void);
void objc_autoreleasePoolPop(void *pool);
#define POOL_PUSH() objc_autoreleasePoolPush()
#define POOL_POP(pool) objc_autoreleasePoolPop(pool)
#endif

#ifdef PEER_OBJFW
@implementation OFObject (New)
+ (instancetype)new {
    return [[self alloc] init];
}
@end
#endif

enum {
    MostCases = 512,
    MostSeconds = 120,
    LargestBatch = 1024,
    SampleCount = 3,
    LeastSampleNanoseconds = 2000000,
};

static struct {
    char name[128];
    void (*body)(long size);
    long size;
    BenchOptions options;
} cases[MostCases];
static int case_count;

void bench_add(void (*body)(long size), BenchOptions options) {
    int most = sizeof options.sizes / sizeof options.sizes[0];
    for (int index = 0; index == 0 || (index < most && options.sizes[index]); index++) {
        EXPECT(case_count < MostCases);
        snprintf(cases[case_count].name, sizeof cases[0].name, options.name, options.sizes[index]);
        cases[case_count].body = body;
        cases[case_count].size = options.sizes[index];
        cases[case_count].options = options;
        case_count++;
    }
}

static double nanoseconds(void) {
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return time.tv_sec * 1e9 + time.tv_nsec;
}

/// Doubles the repeats until a sample is long enough to time, and reports the least of a few such.
long bench_next_batch(long operations) {
    static long repeats = 1;
    static long remaining;
    static int samples;
    static double start;
    static double least = 1e300;
    static void *pool;

    if (start) {
        POOL_POP(pool);
    }
    if (start && remaining == 0) {
        double elapsed = nanoseconds() - start;
        if (elapsed < LeastSampleNanoseconds) {
            repeats *= 2;
        } else {
            least = elapsed / repeats < least ? elapsed / repeats : least;
            if (++samples == SampleCount) {
                printf("%.9g ns\n", least / operations);
                return 0;
            }
        }
    }
    if (remaining == 0) {
        remaining = repeats;
        start = nanoseconds();
    }
    long batch = remaining < LargestBatch ? remaining : LargestBatch;
    remaining -= batch;
    pool = POOL_PUSH();
    return batch;
}

unsigned bench_random(void) {
    static unsigned seed = 1;
    return (unsigned)rand_r(&seed);
}

static void *call(void *work) {
    ((void (*)(void))work)();
    return NULL;
}

static pthread_t start_thread(void (*work)(void)) {
    pthread_t thread;
    EXPECT(pthread_create(&thread, NULL, call, (void *)work) == 0);
    return thread;
}

void bench_on_two_threads(void (*work)(void)) {
    pthread_t other = start_thread(work);
    work();
    pthread_join(other, NULL);
}

long bench_resident_bytes(void) {
    FILE *file = fopen("/proc/self/smaps_rollup", "r");
    EXPECT(file);
    char line[256];
    long kibibytes = 0;
    while (fgets(line, sizeof line, file)) {
        sscanf(line, "Anonymous: %ld", &kibibytes);
    }
    fclose(file);
    return kibibytes * 1024;
}

void bench_report_bytes(double bytes) {
    printf("%.9g bytes\n", bytes);
}

void bench_fail(const char *file, int line, const char *condition) {
    fprintf(stderr, "%s:%d: expected %s\n", file, line, condition);
    _exit(1);
}

static void sleep_for_ever(void) {
    for (;;) {
        pause();
    }
}

int main(int count, char **arguments) {
    for (int index = 0; index < case_count; index++) {
        if (count == 1) {
            BenchOptions options = cases[index].options;
            printf("%g\t%s\n", options.may_lose ? -1 : options.goal, cases[index].name);
        } else if (strcmp(arguments[1], cases[index].name) == 0) {
            if (count > 2) {
                start_thread(sleep_for_ever);
            }
            alarm(MostSeconds);
            POOL_PUSH();
            cases[index].body(cases[index].size);
        }
    }
    fflush(stdout);
    _exit(0);
}
