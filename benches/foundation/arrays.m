// Arrays.

#include "cell.h"
#include "samples.h"

BENCH("array: count of a mutable one") {
    NSArray *array = [numbers(10) mutableCopy];
    TIMED {
        KEEP([array count]);
    }
}

BENCH("array of %ld: as a queue", .sizes = {1000}) {
    NSMutableArray *array = [numbers(size) mutableCopy];
    id number = boxed(1);
    TIMED {
        [array addObject:number];
        [array removeObjectAtIndex:0];
    }
}

BENCH("array of %ld: an enumerator", .sizes = {10000}) {
    NSArray *array = objects(size);
    TIMED_PER(size) {
        NSEnumerator *enumerator = [array objectEnumerator];
        while ([enumerator nextObject]) {
        }
    }
}

BENCH("array of %ld: for-in backwards", .sizes = {10, 10000}) {
    NSArray *array = objects(size);
    TIMED_PER(size) {
        for (id object in [array reverseObjectEnumerator]) {
            KEEP(object);
        }
    }
}

BENCH("array of %ld: makeObjectsPerformSelector:", .sizes = {10}) {
    NSArray *array = objects(size);
    TIMED_PER(size) {
        [array makeObjectsPerformSelector:@selector(self)];
    }
}

BENCH("array of %ld: contains a string", .sizes = {1000}) {
    NSArray *array = words(size);
    TIMED_PER(size) {
        EXPECT(![array containsObject:@"the key of no door"]);
    }
}

BENCH("array of %ld: index of an object", .sizes = {10, 10000}) {
    NSArray *array = [objects(size) mutableCopy];
    id last = [array lastObject];
    TIMED_PER(size) {
        KEEP([array indexOfObject:last]);
    }
}

BENCH("array of %ld: index of an identical object", .sizes = {10, 10000}) {
    NSArray *array = [objects(size) mutableCopy];
    id last = [array lastObject];
    TIMED_PER(size) {
        KEEP([array indexOfObjectIdenticalTo:last]);
    }
}

BENCH("array of %ld: removeObject:", .sizes = {10, 10000}) {
    NSMutableArray *array = [objects(size) mutableCopy];
    id object = [NSObject new];
    TIMED_PER(size) {
        [array addObject:object];
        [array removeObject:object];
    }
}

BENCH("array of %ld: removeObjectIdenticalTo:", .sizes = {10, 10000}) {
    NSMutableArray *array = [objects(size) mutableCopy];
    id object = [NSObject new];
    TIMED_PER(size) {
        [array addObject:object];
        [array removeObjectIdenticalTo:object];
    }
}

BENCH("array of %ld: insert every other", .sizes = {10, 10000}) {
    NSArray *half = numbers(size / 2);
    NSMutableIndexSet *indexes = [NSMutableIndexSet new];
    for (long index = 0; index < size; index += 2) {
        [indexes addIndex:index];
    }
    TIMED_PER(size) {
        [[NSMutableArray arrayWithArray:half] insertObjects:half atIndexes:indexes];
    }
}

BENCH("array of %ld: copy", .sizes = {1000}) {
    NSArray *array = [numbers(size) mutableCopy];
    TIMED_PER(size) {
        [[array copy] release];
    }
}

BENCH("array of %ld: subarray", .sizes = {1000}) {
    NSArray *array = numbers(size);
    TIMED_PER(size) {
        KEEP([array subarrayWithRange:NSMakeRange(1, size - 1)]);
    }
}

BENCH("array of %ld: isEqual: of the same objects", .sizes = {10000}) {
    NSArray *array = objects(size);
    NSArray *twin = [array mutableCopy];
    TIMED_PER(size) {
        EXPECT([array isEqual:twin]);
    }
}

BENCH("array of %ld: getObjects:", .sizes = {10, 10000}) {
    NSArray *array = objects(size);
    id *buffer = malloc(size * sizeof(id));
    TIMED_PER(size) {
        [array getObjects:buffer range:NSMakeRange(0, size)];
    }
}

BENCH("array of %ld: describe", .sizes = {10, 10000}) {
    NSArray *array = words(size);
    TIMED_PER(size) {
        KEEP([array description]);
    }
}

BENCH("array of %ld: sort by descriptors", .sizes = {1000}) {
    NSArray *array = records(size);
    NSArray *order = [NSArray arrayWithObject:[NSSortDescriptor sortDescriptorWithKey:@"score" ascending:NO]];
    TIMED_PER(size) {
        KEEP([array sortedArrayUsingDescriptors:order]);
    }
}

BENCH("array: index of a custom object in %ld", .sizes = {10, 10000}) {
    NSMutableArray *cells = [NSMutableArray array];
    for (long index = 0; index < size; index++) {
        [cells addObject:[Cell cellAtRow:index column:1]];
    }
    id last = [Cell cellAtRow:size - 1 column:1];
    TIMED_PER(size) {
        KEEP([cells indexOfObject:last]);
    }
}

BENCH("array: index of a custom object in a fixed %ld", .sizes = {10, 10000}) {
    NSMutableArray *cells = [NSMutableArray array];
    for (long index = 0; index < size; index++) {
        [cells addObject:[Cell cellAtRow:index column:1]];
    }
    NSArray *fixed = [cells copy];
    id last = [Cell cellAtRow:size - 1 column:1];
    TIMED_PER(size) {
        KEEP([fixed indexOfObject:last]);
    }
}

BENCH("array: sum %ld numbers by for-in", .sizes = {10, 10000}) {
    NSArray *array = numbers(size);
    TIMED_PER(size) {
        long sum = 0;
        for (id number in array) {
            sum += [number intValue];
        }
        KEEP(sum);
    }
}

BENCH("array: sum %ld doubles by for-in", .sizes = {10}) {
    NSArray *array = [records(size) valueForKey:@"score"];
    TIMED_PER(size) {
        double sum = 0;
        for (id number in array) {
            sum += [number doubleValue];
        }
        KEEP((long)sum);
    }
}

BENCH("array: splice one into %ld", .sizes = {10000}) {
    NSMutableArray *array = [numbers(size) mutableCopy];
    NSArray *one = numbers(1);
    TIMED {
        [array replaceObjectsInRange:NSMakeRange(1, 1) withObjectsFromArray:one];
    }
}

BENCH("array: remove two near the end of %ld", .sizes = {10, 10000}) {
    NSMutableArray *array = [numbers(size) mutableCopy];
    NSArray *two = numbers(2);
    NSIndexSet *indexes = [NSIndexSet indexSetWithIndexesInRange:NSMakeRange(size - 2, 2)];
    TIMED {
        [array removeObjectsAtIndexes:indexes];
        [array addObjectsFromArray:two];
    }
}

#ifndef PEER_GCC

BENCH("array: a literal of three") {
    id object = [NSObject new];
    TIMED {
        KEEP(@[ object, @"a", object ]);
    }
}

BENCH("array of %ld: enumerate with a block", .sizes = {10, 10000}) {
    NSArray *array = [objects(size) mutableCopy];
    TIMED_PER(size) {
        [array enumerateObjectsUsingBlock:^(id object, NSUInteger index, BOOL *stop) {
            KEEP(object);
        }];
    }
}

BENCH("array of %ld: the first passing a test", .sizes = {10, 10000}) {
    NSArray *array = [objects(size) mutableCopy];
    TIMED {
        KEEP([array indexOfObjectPassingTest:^BOOL(id object, NSUInteger index, BOOL *stop) {
            return index == 2;
        }]);
    }
}

BENCH("array of %ld: binary search", .sizes = {1000}) {
    NSArray *array = [numbers(size) sortedArrayUsingSelector:@selector(compare:)];
    TIMED {
        KEEP([array indexOfObject:array[step % size] inSortedRange:NSMakeRange(0, size) options:0
                  usingComparator:^(NSNumber *left, NSNumber *right) {
                      return [left compare:right];
                  }]);
    }
}

BENCH("array of %ld: sort with a block", .sizes = {1000}) {
    NSArray *array = numbers(size);
    TIMED_PER(size) {
        KEEP([array sortedArrayUsingComparator:^(NSNumber *left, NSNumber *right) {
            return [left compare:right];
        }]);
    }
}

BENCH("array: sort %ld sorted by block", .sizes = {10, 10000}) {
    NSMutableArray *array = [[numbers(size) sortedArrayUsingSelector:@selector(compare:)] mutableCopy];
    TIMED_PER(size) {
        [array sortUsingComparator:^(NSNumber *left, NSNumber *right) {
            return [left compare:right];
        }];
    }
}

BENCH("array: enumerate %ld fixed with a block", .sizes = {10000}) {
    NSArray *array = numbers(size);
    TIMED_PER(size) {
        [array enumerateObjectsUsingBlock:^(id object, NSUInteger index, BOOL *stop) {
            KEEP(object);
        }];
    }
}

BENCH("array: enumerate %ld numbers with a block", .sizes = {10}) {
    NSArray *array = [numbers(size) mutableCopy];
    TIMED_PER(size) {
        [array enumerateObjectsUsingBlock:^(id object, NSUInteger index, BOOL *stop) {
            KEEP(object);
        }];
    }
}

#endif
