// Dictionaries, sets, index sets and index paths. Expected values are from Apple's documentation.

#import <Foundation/Foundation.h>

#include "check.h"

static void checkDictionary(void) {
    NSMutableString *key = [NSMutableString stringWithString:@"key"];
    NSMutableDictionary *dictionary = [NSMutableDictionary dictionaryWithObjectsAndKeys:@2, key, @1, @7, nil];
    [key appendString:@"s"];
    CHECK_OBJECTS(dictionary, @{@7.0 : @1, @"key" : @2});
    CHECK_OBJECTS([dictionary keysSortedByValueUsingSelector:@selector(compare:)], @[ @7, @"key" ]);
    CHECK_OBJECTS([dictionary allKeysForObject:@1], @[ @7 ]);
    dictionary[@7] = nil;
    CHECK_OBJECTS(([dictionary objectsForKeys:@[ @7, @"key" ] notFoundMarker:@0]), @[ @0, @2 ]);
    CHECK_THROWS(NSInvalidArgumentException, [dictionary setObject:nil forKey:@1]);
    CHECK_THROWS(NSInvalidArgumentException, [NSDictionary dictionaryWithObjects:@[ @1 ] forKeys:@[]]);
}

static void checkSet(void) {
    NSMutableSet *set = [NSMutableSet setWithObjects:@1, @2, @2, @3, nil];
    [set minusSet:[NSSet setWithObject:@1]];
    [set unionSet:[NSSet setWithObject:@4]];
    [set intersectSet:[NSSet setWithArray:@[ @3, @4, @5 ]]];
    CHECK_OBJECTS(set, [NSSet setWithArray:@[ @4, @3 ]]);
    CHECK([set isSubsetOfSet:[set setByAddingObject:@9]]);
    CHECK(![set intersectsSet:[NSSet set]]);
}

static void checkCountedSet(void) {
    NSCountedSet *set = [NSCountedSet setWithArray:@[ @"a", @"b", @"a" ]];
    CHECK_EQUAL([[set copy] countForObject:@"a"], 2);
    CHECK(![set isEqual:[NSCountedSet setWithArray:@[ @"a", @"b", @"b" ]]]);
    [set removeObject:@"a"];
    [set removeObject:@"b"];
    CHECK_OBJECTS(set.allObjects, @[ @"a" ]);
}

static void checkOrderedSet(void) {
    NSMutableOrderedSet *set = [NSMutableOrderedSet orderedSetWithArray:@[ @3, @1, @3, @2 ]];
    NSArray *view = set.array;
    [set exchangeObjectAtIndex:0 withObjectAtIndex:2];
    CHECK_OBJECTS(view, @[ @2, @1, @3 ]);
    [set moveObjectsAtIndexes:[NSIndexSet indexSetWithIndex:0] toIndex:2];
    CHECK_OBJECTS(view, @[ @1, @3, @2 ]);
    [set sortUsingComparator:^(NSNumber *first, NSNumber *second) {
        return [first compare:second];
    }];
    [set minusSet:[NSSet setWithObject:@2]];
    CHECK_OBJECTS(set.reversedOrderedSet, [NSOrderedSet orderedSetWithObjects:@3, @1, nil]);
    CHECK_THROWS(NSRangeException, set[2]);
}

static void checkIndexSet(void) {
    NSMutableIndexSet *set = [NSMutableIndexSet indexSetWithIndexesInRange:NSMakeRange(2, 4)];
    [set shiftIndexesStartingAtIndex:4 by:3];
    CHECK([set.description hasSuffix:@"[number of indexes: 4 (in 2 ranges), indexes: (2-3 7-8)]"]);
    CHECK_EQUAL([set indexGreaterThanIndex:3], 7);
    CHECK_EQUAL([set indexLessThanIndex:2], NSNotFound);
    [set shiftIndexesStartingAtIndex:7 by:-4];
    CHECK_OBJECTS(set, [NSIndexSet indexSetWithIndexesInRange:NSMakeRange(2, 3)]);
    CHECK_THROWS(NSRangeException, [set addIndex:NSNotFound]);
}

static void checkIndexPath(void) {
    NSIndexPath *path = [[NSIndexPath indexPathWithIndex:1] indexPathByAddingIndex:4];
    CHECK_EQUAL([path indexAtPosition:1], 4);
    CHECK_EQUAL([path compare:[path indexPathByRemovingLastIndex]], NSOrderedDescending);
    CHECK([path.description hasSuffix:@"{length = 2, path = 1 - 4}"]);
}

int main(void) {
    @autoreleasepool {
        checkDictionary();
        checkSet();
        checkCountedSet();
        checkOrderedSet();
        checkIndexSet();
        checkIndexPath();
    }
}
