// Seeded random edits, held against plain C arrays.

#import <Foundation/Foundation.h>

#include "check.h"

enum {
    Steps = 20000,
    Keys = 200
};

static unsigned below(NSUInteger limit) {
    static uint64_t state = 1;
    state = state * 6364136223846793005 + 1442695040888963407;
    return (state >> 33) % limit;
}

static void checkList(id list, BOOL isUnique) {
    int model[Keys];
    NSUInteger count = 0;
    for (int step = 0; step < Steps; step++) {
        int value = below(Keys);
        NSUInteger first = 0, places[] = {0, count, below(count + 1)}, index = places[below(3)];
        while (first < count && model[first] != value) {
            first++;
        }
        CHECK_EQUAL([list indexOfObject:@(value)], first < count ? first : NSNotFound);
        if (index < count && below(3)) {
            CHECK_OBJECTS(list[index], @(model[index]));
            [list removeObjectAtIndex:index];
            memmove(model + index, model + index + 1, (--count - index) * sizeof(int));
        } else if (count < Keys) {
            [list insertObject:@(value) atIndex:index];
            if (!isUnique || first == count) {
                memmove(model + index + 1, model + index, (count++ - index) * sizeof(int));
                model[index] = value;
            }
        }
        NSUInteger seen = 0;
        for (NSNumber *number in list) {
            CHECK_EQUAL(number.intValue, model[seen++]);
        }
        CHECK_EQUAL(seen, count);
    }
}

static void checkLists(void) {
    checkList([NSMutableArray array], NO);
    checkList([NSMutableOrderedSet orderedSet], YES);
}

static void checkDictionary(void) {
    NSMutableDictionary *dictionary = [NSMutableDictionary dictionary];
    int model[Keys] = {0}, count = 0;
    for (int step = 0; step < Steps; step++) {
        int slot = below(step < Steps / 2 ? 12 : Keys), value = below(3);
        id key = slot % 2 ? @(slot) : [NSString stringWithFormat:slot % 4 ? @"%d" : @"键%d", slot];
        CHECK_EQUAL([dictionary[key] intValue], model[slot]);
        count += (value != 0) - (model[slot] != 0);
        model[slot] = value;
        dictionary[key] = value ? @(value) : nil;
        CHECK_EQUAL(dictionary.count, count);
    }
}

static void checkIndexSet(void) {
    NSMutableIndexSet *set = [NSMutableIndexSet indexSet];
    char model[Keys + 8] = {0};
    for (int step = 0; step < Steps / 10; step++) {
        NSRange range = NSMakeRange(below(Keys), below(8));
        BOOL adds = below(2);
        adds ? [set addIndexesInRange:range] : [set removeIndexesInRange:range];
        memset(model + range.location, adds, range.length);
        NSUInteger count = 0;
        for (size_t index = 0; index < sizeof model; index++) {
            CHECK_EQUAL([set containsIndex:index], model[index]);
            count += model[index];
        }
        CHECK_EQUAL(set.count, count);
    }
}

static void checkSortIsStable(void) {
    NSMutableArray<NSNumber *> *array = [NSMutableArray array];
    for (int index = 0; index < 999; index++) {
        [array addObject:@(below(10) * 1000 + index)];
    }
    NSArray *expected = [array sortedArrayUsingSelector:@selector(compare:)];
    [array sortUsingComparator:^(NSNumber *first, NSNumber *second) {
        return [@(first.intValue / 1000) compare:@(second.intValue / 1000)];
    }];
    CHECK_OBJECTS(array, expected);
}

int main(void) {
    @autoreleasepool {
        checkLists();
        checkDictionary();
        checkIndexSet();
        checkSortIsStable();
    }
}
