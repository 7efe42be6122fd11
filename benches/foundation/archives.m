// Keyed archives and predicates.

#include "samples.h"

static NSArray *people(long count) {
    NSMutableArray *people = [NSMutableArray array];
    for (long index = 0; index < count; index++) {
        NSString *name = [NSString stringWithFormat:@"person number %ld", index];
        NSNumber *age = [NSNumber numberWithLong:index % 80];
        [people addObject:[NSDictionary dictionaryWithObjectsAndKeys:name, @"name", age, @"age", nil]];
    }
    return people;
}

BENCH("archive: write %ld dictionaries", .sizes = {10, 500}) {
    NSArray *all = people(size);
    TIMED_PER(size) {
        EXPECT([[NSKeyedArchiver archivedDataWithRootObject:all] length] > 0);
    }
}

BENCH("archive: read %ld dictionaries", .sizes = {10, 500}) {
    NSData *data = [NSKeyedArchiver archivedDataWithRootObject:people(size)];
    TIMED_PER(size) {
        EXPECT([[NSKeyedUnarchiver unarchiveObjectWithData:data] count] == size);
    }
}

BENCH("predicate: filter %ld dictionaries", .sizes = {10, 10000}) {
    NSArray *all = people(size);
    NSPredicate *predicate = [NSPredicate predicateWithFormat:@"age < 5 AND name BEGINSWITH 'person'"];
    TIMED_PER(size) {
        EXPECT([[all filteredArrayUsingPredicate:predicate] count] >= 5);
    }
}

BENCH("predicate: IN an array of %ld", .sizes = {10, 1000}) {
    NSArray *names = words(size);
    TIMED_PER(size) {
        NSPredicate *predicate = [NSPredicate predicateWithFormat:@"SELF IN %@", names];
        EXPECT([[names filteredArrayUsingPredicate:predicate] count] == size);
    }
}
