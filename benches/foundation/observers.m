// Many observers, and operators over collections.

#include "cell.h"
#include "samples.h"

BENCH("notification: add %ld observers, then remove them", .sizes = {1000}) {
    NSArray *listeners = objects(size);
    NSNotificationCenter *center = [NSNotificationCenter defaultCenter];
    TIMED_PER(size) {
        for (id listener in listeners) {
            [center addObserver:listener selector:@selector(isEqual:) name:@"Changed" object:nil];
        }
        for (id listener in listeners) {
            [center removeObserver:listener name:@"Changed" object:nil];
        }
    }
}

BENCH("observing: add %ld observers, then remove them", .sizes = {10}) {
    Cell *cell = [Cell new];
    NSArray *observers = objects(size);
    TIMED_PER(size) {
        for (id observer in observers) {
            [cell addObserver:observer forKeyPath:@"row" options:0 context:NULL];
        }
        for (id observer in observers) {
            [cell removeObserver:observer forKeyPath:@"row"];
        }
    }
}

BENCH("observing: tell %ld observers", .sizes = {10000}) {
    Cell *cell = [Cell new];
    for (long index = 0; index < size; index++) {
        [cell addObserver:[Cell new] forKeyPath:@"row" options:NSKeyValueObservingOptionNew context:NULL];
    }
    TIMED_PER(size) {
        [cell setRow:step];
    }
}

BENCH("key-value: @sum of %ld doubles", .sizes = {10, 10000}) {
    NSArray *array = records(size);
    TIMED_PER(size) {
        KEEP([array valueForKeyPath:@"@sum.score"]);
    }
}

BENCH("key-value: @avg of %ld", .sizes = {10, 10000}) {
    NSArray *array = numbers(size);
    TIMED_PER(size) {
        KEEP([array valueForKeyPath:@"@avg.self"]);
    }
}

BENCH("key-value: valueForKey: with a heap key") {
    Cell *cell = [Cell new];
    NSString *key = [@"column" mutableCopy];
    TIMED {
        KEEP([cell valueForKey:key]);
    }
}
