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

@interface Guarded : NSObject {
    id value;
}
@property (retain) id value;
@end

@implementation Guarded
@synthesize value;
@end

static void synchronize(void) {
    for (long count = 0; count < Repeats / 10; count++) {
        @synchronized(shared) {
            KEEP(count);
        }
    }
}

static void set_property(void) {
    id value = [NSObject new];
    for (long count = 0; count < Repeats / 10; count++) {
        [shared setValue:value];
    }
    [value release];
}

BENCH("two threads in one @synchronized") {
    shared = [NSObject new];
    TIMED_PER(Repeats / 10) {
        bench_on_two_threads(synchronize);
    }
}

BENCH("two threads set one atomic property") {
    shared = [Guarded new];
    TIMED_PER(Repeats / 10) {
        bench_on_two_threads(set_property);
    }
}

static id *made;

static void release_half(void) {
    static long taken;
    long start = __atomic_fetch_add(&taken, 1, __ATOMIC_RELAXED) % 2 * (Repeats / 2);
    for (long index = start; index < start + Repeats / 2; index++) {
        [made[index] release];
    }
}

BENCH("one thread allocates, and two release") {
    made = malloc(Repeats * sizeof *made);
    TIMED_PER(Repeats) {
        for (long index = 0; index < Repeats; index++) {
            made[index] = [[NSObject alloc] init];
        }
        bench_on_two_threads(release_half);
    }
}

BENCH("retain and release what another thread has retained") {
    shared = [NSObject new];
    [[shared retain] release];
    bench_on_two_threads(retain_shared);
    TIMED {
        KEEP([shared retain]);
        [shared release];
    }
}

BENCH("@synchronized on what another thread has locked") {
    shared = [NSObject new];
    synchronize();
    bench_on_two_threads(synchronize);
    TIMED {
        @synchronized(shared) {
            KEEP(step);
        }
    }
}
