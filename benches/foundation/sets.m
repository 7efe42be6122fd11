// Sets, ordered sets, index sets and index paths.

#include "samples.h"

static NSIndexSet *evenIndexes(long count) {
    NSMutableIndexSet *set = [NSMutableIndexSet new];
    for (long index = 0; index < count; index++) {
        [set addIndex:2 * index];
    }
    return set;
}

BENCH("set of %ld: union", .sizes = {1000}) {
    NSSet *all = [NSSet setWithArray:words(size)];
    NSSet *half = [NSSet setWithArray:words(size / 2)];
    TIMED_PER(size) {
        [[NSMutableSet setWithSet:half] unionSet:all];
    }
}

BENCH("set of %ld: intersects itself", .sizes = {10, 10000}) {
    NSSet *set = [NSSet setWithArray:words(size)];
    NSSet *twin = [set mutableCopy];
    TIMED {
        EXPECT([set intersectsSet:twin]);
    }
}

BENCH("set of %ld: isEqual:", .sizes = {10}) {
    NSSet *set = [NSSet setWithArray:words(size)];
    NSSet *twin = [set mutableCopy];
    TIMED_PER(size) {
        EXPECT([set isEqual:twin]);
    }
}

BENCH("counted set of %ld: add and count", .sizes = {1000}) {
    NSArray *array = words(size);
    NSCountedSet *set = [NSCountedSet new];
    TIMED_PER(size) {
        for (id object in array) {
            [set addObject:object];
            KEEP([set countForObject:object]);
        }
    }
}

BENCH("ordered set of %ld: add", .sizes = {1000}) {
    NSArray *array = words(size);
    TIMED_PER(size) {
        NSMutableOrderedSet *set = [NSMutableOrderedSet orderedSet];
        for (id object in array) {
            [set addObject:object];
        }
    }
}

BENCH("ordered set of %ld: insert and remove in the middle", .sizes = {10}) {
    NSMutableOrderedSet *set = [NSMutableOrderedSet orderedSetWithArray:words(size)];
    TIMED {
        [set insertObject:@"a" atIndex:size / 2];
        [set removeObjectAtIndex:size / 2];
    }
}

BENCH("index set of %ld: add in order", .sizes = {10000}) {
    TIMED_PER(size) {
        NSMutableIndexSet *set = [NSMutableIndexSet indexSet];
        for (long index = 0; index < size; index++) {
            [set addIndex:index];
        }
    }
}

BENCH("index set of %ld: add at random", .sizes = {1000}) {
    TIMED_PER(size) {
        NSMutableIndexSet *set = [NSMutableIndexSet indexSet];
        for (long index = 0; index < size; index++) {
            [set addIndex:bench_random() % (4 * size)];
        }
    }
}

BENCH("index set of %ld: contains", .sizes = {10, 10000}) {
    NSIndexSet *set = evenIndexes(size);
    TIMED {
        KEEP([set containsIndex:step]);
    }
}

BENCH("index set of %ld: walk", .sizes = {10, 10000}) {
    NSIndexSet *set = evenIndexes(size);
    TIMED_PER(size) {
        for (NSUInteger index = [set firstIndex]; index != NSNotFound;) {
            index = [set indexGreaterThanIndex:index];
        }
    }
}

BENCH("index set of %ld: add another", .sizes = {10000}) {
    NSIndexSet *all = evenIndexes(size);
    TIMED_PER(size) {
        [[NSMutableIndexSet indexSet] addIndexes:all];
    }
}

BENCH("index path: make and extend") {
    TIMED {
        KEEP([[NSIndexPath indexPathWithIndex:step] indexPathByAddingIndex:2]);
    }
}

BENCH("set: anyObject of %ld", .sizes = {10, 10000}) {
    NSSet *set = [NSMutableSet setWithArray:objects(size)];
    TIMED {
        KEEP([set anyObject]);
    }
}

BENCH("set: add a present object to a set of %ld", .sizes = {10, 10000}) {
    NSMutableSet *set = [NSMutableSet setWithArray:objects(size)];
    id object = [set anyObject];
    TIMED {
        [set addObject:object];
    }
}

BENCH("set: add and remove an object in a set of %ld", .sizes = {10, 10000}) {
    NSMutableSet *set = [NSMutableSet setWithArray:objects(size)];
    id object = [NSObject new];
    TIMED {
        [set addObject:object];
        [set removeObject:object];
    }
}

BENCH("ordered set of %ld: copy", .sizes = {10, 10000}) {
    NSOrderedSet *set = [NSOrderedSet orderedSetWithArray:words(size)];
    TIMED {
        [[set copy] release];
    }
}

BENCH("ordered set of %ld: exchange", .sizes = {10}) {
    NSMutableOrderedSet *set = [NSMutableOrderedSet orderedSetWithArray:words(size)];
    TIMED {
        [set exchangeObjectAtIndex:size / 3 withObjectAtIndex:size / 2];
    }
}

BENCH("index set of %ld: contains at random", .sizes = {10000}) {
    NSIndexSet *set = evenIndexes(size);
    TIMED {
        KEEP([set containsIndex:step * 7919 % size]);
    }
}

BENCH("index set of %ld: first and last", .sizes = {10, 10000}) {
    NSIndexSet *set = evenIndexes(size);
    TIMED {
        KEEP([set firstIndex]);
        KEEP([set lastIndex]);
    }
}

BENCH("index set of %ld: shift", .sizes = {10, 10000}) {
    NSMutableIndexSet *set = [evenIndexes(size) mutableCopy];
    TIMED {
        [set shiftIndexesStartingAtIndex:3 by:2];
    }
}

BENCH("index set of %ld: copy", .sizes = {1000}) {
    NSMutableIndexSet *set = [evenIndexes(size) mutableCopy];
    TIMED {
        [[set copy] release];
    }
}

#ifndef PEER_GCC

BENCH("index set of %ld: enumerate with a block", .sizes = {10, 10000}) {
    NSIndexSet *set = evenIndexes(size);
    TIMED_PER(size) {
        [set enumerateIndexesUsingBlock:^(NSUInteger index, BOOL *stop) {
            KEEP(index);
        }];
    }
}

BENCH("set: enumerate a mutable set of %ld", .sizes = {10, 10000}) {
    NSSet *set = [NSMutableSet setWithArray:objects(size)];
    TIMED_PER(size) {
        [set enumerateObjectsUsingBlock:^(id object, BOOL *stop) {
            KEEP(object);
        }];
    }
}

#endif
