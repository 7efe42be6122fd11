// An exception restores what its catcher kept in registers, whatever frames it passes, and both
// unwinders see the same stack.
//
// flags: -fno-objc-arc

#import <Foundation/Foundation.h>
#import <exception>
#import <execinfo.h>
#import <pthread.h>
#import <signal.h>
#import <stdexcept>
#import "tracked.h"

#define OPAQUE __attribute__((noinline, optnone))

struct Guard {
    const char *name;
    ~Guard() {
        note("%s:%d", name, std::uncaught_exceptions());
    }
};

static volatile long seed = 1;

OPAQUE static void fail(void) {
    @throw @"thrown";
}

/// Keeps more values alive across the call than there are registers to keep them in.
template <typename Body> __attribute__((noinline)) static void keepingValues(Body body) {
    long a = seed + 1, b = seed + 2, c = seed + 3, d = seed + 4, e = seed + 5, f = seed + 6, g = seed + 7;
    struct Check {
        long a, b, c, d, e, f, g;
        __attribute__((always_inline)) ~Check() {
            CHECK_EQUAL(a + 10 * b + 100 * c + 1000 * d + 10000 * e + 100000 * f + 1000000 * g,
                        7654321 + 1111111 * base);
        }
        long base;
    } check = {a, b, c, d, e, f, g, seed};
    seed = seed + 1;
    body();
}

/// Runs twice, since the second throw uses what the first one learned.
template <typename Body> static void checkCaught(Body body, const char *expected) {
    for (int time = 0; time < 2; time++) {
        keepingValues([&] {
            @try {
                keepingValues(body);
            } @catch (NSString *thrown) {
                note("%s:%d", thrown.UTF8String, std::uncaught_exceptions());
            }
        });
        CHECK_EVENTS(expected);
    }
}

OPAQUE static void takeMany(long, long, long, long, long, long, long, long, long) {
    fail();
}

__attribute__((noinline)) static void passOnTheStack(void) {
    Guard guard = {"arguments"};
    takeMany(1, 2, 3, 4, 5, 6, 7, 8, seed);
}

__attribute__((noinline)) static void realignTheStack(void) {
    alignas(256) volatile char aligned[256] = {1};
    volatile char *sized = (char *)__builtin_alloca(seed);
    sized[0] = aligned[0];
    Guard guard = {"realigned"};
    fail();
}

static int failToCompare(const void *, const void *) {
    Guard guard = {"comparing"};
    fail();
    return 0;
}

static void passThroughLibc(void) {
    Guard guard = {"sorting"};
    int numbers[] = {2, 1};
    // The header promises that it never throws.
    void (*volatile sort)(void *, size_t, size_t, int (*)(const void *, const void *)) = qsort;
    sort(numbers, 2, sizeof(int), failToCompare);
}

OPAQUE static void passACppClause(void) {
    Guard guard = {"outside"};
    try {
        keepingValues([] {
            Guard guard = {"inside"};
            fail();
        });
    } catch (const std::exception &) {
        note("wrong");
    }
}

OPAQUE static void catchWhileCleaningUp(void) {
    struct Catcher {
        ~Catcher() {
            @try {
                @throw @"nested";
            } @catch (NSString *thrown) {
                note("%s:%d", thrown.UTF8String, std::uncaught_exceptions());
            }
        }
    } catcher;
    fail();
}

OPAQUE static void descend(int depth) {
    @try {
        depth == 0 ? fail() : descend(depth - 1);
    } @catch (NSNumber *wrong) {
        note("wrong");
    } @finally {
        note("%d", depth);
    }
}

static void checkEachKindOfFrame(void) {
    checkCaught(passOnTheStack, "arguments:1 thrown:0");
    checkCaught(realignTheStack, "realigned:1 thrown:0");
    checkCaught(passThroughLibc, "comparing:1 sorting:1 thrown:0");
    checkCaught(passACppClause, "inside:1 outside:1 thrown:0");
    checkCaught(catchWhileCleaningUp, "nested:1 thrown:0");
    checkCaught([] { descend(2); }, "0 1 2 thrown:0");
}

/// The first address of each is where this function made the call.
OPAQUE static void compareStacks(int) {
    void *expected[256];
    NSUInteger count = backtrace(expected, 256);
    NSArray<NSNumber *> *addresses = NSThread.callStackReturnAddresses;
    CHECK(addresses.count > 1 && addresses.count <= count);
    for (NSUInteger outer = 1; outer < addresses.count; outer++) {
        CHECK_EQUAL(addresses[addresses.count - outer].unsignedLongValue, (uintptr_t)expected[count - outer]);
    }
    // A sanitizer adds a frame of its own.
    CHECK(count - addresses.count <= 1);
}

static void *exitInside(void *) {
    Guard guard = {"exiting"};
    @autoreleasepool {
        compareStacks(0);
    }
    pthread_exit(NULL);
}

static void checkStacksAndForcedUnwinding(void) {
    compareStacks(0);
    signal(SIGUSR1, compareStacks);
    raise(SIGUSR1);
    pthread_t thread;
    pthread_create(&thread, NULL, exitInside, NULL);
    pthread_join(thread, NULL);
    CHECK_EVENTS("exiting:0");
}

int main(void) {
    @autoreleasepool {
        checkEachKindOfFrame();
        checkStacksAndForcedUnwinding();
    }
}
