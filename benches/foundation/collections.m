// Arrays, dictionaries and sets.

#include "bench.h"

/// An array of `count` random numbers, or of strings in `format` that hold them.
static NSArray *keys(long count, NSString *format) {
    NSMutableArray *array = [NSMutableArray array];
    while (count--) {
        int number = bench_random() >> 1;
        [array addObject:format ? (id)[NSString stringWithFormat:format, number]
                                : (id)[NSNumber numberWithInt:number]];
    }
    return [[array copy] autorelease];
}

/// Adds each object to a new collection of a class.
static void timeAdding(Class class, NSArray *objects) {
    TIMED_PER([objects count]) {
        NSMutableSet *collection = [class new];
        for (id object in objects) {
            [collection addObject:object];
        }
        [collection release];
    }
}

static void timeSorting(NSArray *objects) {
    TIMED {
        POOL_BEGIN
        KEEP([objects sortedArrayUsingSelector:@selector(compare:)]);
        POOL_END
    }
}

static void timeInserting(NSArray *objects) {
    TIMED_PER([objects count]) {
        NSMutableDictionary *dictionary = [NSMutableDictionary new];
        for (id key in objects) {
            [dictionary setObject:key forKey:key];
        }
        [dictionary release];
    }
}

static void timeLookingUp(NSArray *objects) {
    NSDictionary *dictionary = [NSMutableDictionary dictionaryWithObjects:objects forKeys:objects];
    TIMED_PER([objects count]) {
        for (id key in objects) {
            EXPECT([dictionary objectForKey:key]);
        }
    }
}

BENCH("array of %ld: add", .sizes = {10, 10000}) {
    timeAdding([NSMutableArray class], keys(size, nil));
}

BENCH("array of %ld: index", .sizes = {10, 10000}, .goal = 1) {
    NSArray *array = [NSMutableArray arrayWithArray:keys(size, nil)];
    TIMED_PER(size) {
        for (long index = 0; index < size; index++) {
            KEEP([array objectAtIndex:index]);
        }
    }
}

BENCH("array of %ld: for-in", .sizes = {10, 10000}, .goal = 1) {
    NSArray *array = [NSMutableArray arrayWithArray:keys(size, nil)];
    TIMED_PER(size) {
        for (id object in array) {
            KEEP(object);
        }
    }
}

BENCH("sort %ld numbers", .sizes = {10, 10000}) {
    timeSorting(keys(size, nil));
}

BENCH("sort %ld strings", .sizes = {10, 10000}) {
    timeSorting(keys(size, @"key %d"));
}

BENCH("dictionary of %ld strings: insert", .sizes = {10, 10000}) {
    timeInserting(keys(size, @"key %d"));
}

BENCH("dictionary of %ld strings: look up", .sizes = {10, 10000}) {
    timeLookingUp(keys(size, @"key %d"));
}

BENCH("dictionary of %ld numbers: insert", .sizes = {10, 10000}) {
    timeInserting(keys(size, nil));
}

BENCH("dictionary of %ld numbers: look up", .sizes = {10, 10000}) {
    timeLookingUp(keys(size, nil));
}

BENCH("set of %ld strings: add", .sizes = {10, 10000}) {
    timeAdding([NSMutableSet class], keys(size, @"key %d"));
}

BENCH("set of %ld strings: contains", .sizes = {10, 10000}) {
    NSArray *objects = keys(size, @"key %d");
    NSSet *set = [NSSet setWithArray:objects];
    TIMED_PER(size) {
        for (id object in objects) {
            EXPECT([set containsObject:object]);
        }
    }
}
