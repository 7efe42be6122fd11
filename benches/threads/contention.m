// Two threads at work at once. The time is for one operation on each.

#include "bench.h"

enum {
    Repeats = 200000,
    Wave = 1000
};

static id shared;

static void retain_and_release(id object) {
    for (long count = 0; count < Repeats; count++) {
        KEEP([object retain]);
        [object release];
    }
}

static void retain_own(void) {
    id object = [NSObject new];
    retain_and_release(object);
    [object release];
}

static void retain_shared(void) {
    retain_and_release(shared);
}

static void allocate(void) {
    for (long count = 0; count < Repeats; count++) {
        [[[NSObject alloc] init] release];
    }
}

static void allocate_in_waves(void) {
    id objects[Wave];
    for (long count = 0; count < Repeats; count += Wave) {
        for (int index = 0; index < Wave; index++) {
            objects[index] = [[NSObject alloc] init];
        }
        for (int index = 0; index < Wave; index++) {
            [objects[index] release];
        }
    }
}

BENCH("two threads retain: own objects") {
    TIMED_PER(Repeats) {
        bench_on_two_threads(retain_own);
    }
}

BENCH("two threads retain: one shared object", .may_lose = YES) {
    shared = [NSObject new];
    TIMED_PER(Repeats) {
        bench_on_two_threads(retain_shared);
    }
    EXPECT([shared retainCount] == 1);
}

BENCH("two threads allocate") {
    TIMED_PER(Repeats) {
        bench_on_two_threads(allocate);
    }
}

BENCH("two threads allocate 1000, then free them") {
    TIMED_PER(Repeats) {
        bench_on_two_threads(allocate_in_waves);
    }
}
