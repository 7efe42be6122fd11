// Dictionaries.

#include "cell.h"
#include "samples.h"

BENCH("dictionary of %ld: look up equal keys", .sizes = {1000}) {
    NSDictionary *dictionary = table(size);
    NSArray *keys = words(size);
    TIMED_PER(size) {
        for (id key in keys) {
            EXPECT([dictionary objectForKey:key]);
        }
    }
}

BENCH("dictionary of %ld: count with fresh keys", .sizes = {1000}) {
    TIMED_PER(size) {
        NSMutableDictionary *counts = [NSMutableDictionary dictionary];
        for (long index = 0; index < size; index++) {
            NSString *key = [NSString stringWithFormat:@"k%ld", index / 2];
            [counts setObject:boxed([[counts objectForKey:key] longValue] + 1) forKey:key];
        }
    }
}

BENCH("dictionary of %ld: keys with a poor hash", .sizes = {1000}) {
    TIMED_PER(size) {
        NSMutableDictionary *grid = [NSMutableDictionary dictionary];
        for (long index = 0; index < size; index++) {
            [grid setObject:@"" forKey:[Cell cellAtRow:index / 100 column:index % 100]];
        }
    }
}

BENCH("dictionary of %ld: an enumerator", .sizes = {10000}) {
    NSDictionary *dictionary = table(size);
    TIMED_PER(size) {
        NSEnumerator *enumerator = [dictionary objectEnumerator];
        while ([enumerator nextObject]) {
        }
    }
}

BENCH("dictionary of %ld: allKeys", .sizes = {1000}) {
    NSDictionary *dictionary = table(size);
    TIMED_PER(size) {
        KEEP([dictionary allKeys]);
    }
}

BENCH("dictionary of %ld: copy", .sizes = {1000}) {
    NSDictionary *dictionary = [table(size) mutableCopy];
    TIMED_PER(size) {
        [[dictionary copy] release];
    }
}

BENCH("dictionary of %ld: keys sorted by value", .sizes = {1000}) {
    NSDictionary *dictionary = table(size);
    TIMED_PER(size) {
        KEEP([dictionary keysSortedByValueUsingSelector:@selector(compare:)]);
    }
}

BENCH("dictionary: equal custom keys in %ld", .sizes = {10, 10000}) {
    NSMutableArray *cells = [NSMutableArray array];
    NSMutableArray *twins = [NSMutableArray array];
    for (long index = 0; index < size; index++) {
        [cells addObject:[Cell cellAtRow:index column:0]];
        [twins addObject:[Cell cellAtRow:index column:0]];
    }
    NSDictionary *dictionary = [NSDictionary dictionaryWithObjects:cells forKeys:cells];
    TIMED_PER(size) {
        for (id cell in twins) {
            EXPECT([dictionary objectForKey:cell]);
        }
    }
}

#ifndef PEER_GCC

BENCH("dictionary: a literal of three") {
    TIMED {
        KEEP(@{@"name" : @"Ann", @"age" : @(step), @"a longer key" : @YES});
    }
}

BENCH("dictionary of %ld: stop a block at once", .sizes = {10000}) {
    NSDictionary *dictionary = [table(size) mutableCopy];
    TIMED {
        [dictionary enumerateKeysAndObjectsUsingBlock:^(id key, id object, BOOL *stop) {
            *stop = YES;
        }];
    }
}

#endif
