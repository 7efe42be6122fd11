// Expected values are from Apple's documentation.

#import <Foundation/Foundation.h>

#include "check.h"

static NSComparator const ascending = ^(NSNumber *first, NSNumber *second) {
    return [first compare:second];
};

static void checkReading(void) {
    NSArray *array = @[ @"a", @"b", @"c", @"b" ];
    CHECK_OBJECTS(array.lastObject, @"b");
    CHECK_OBJECTS(@[].firstObject, nil);
    CHECK_EQUAL([array indexOfObject:@"b" inRange:NSMakeRange(2, 2)], 3);
    CHECK_EQUAL([array indexOfObject:@"z"], NSNotFound);
    CHECK_OBJECTS([array subarrayWithRange:NSMakeRange(1, 2)], @[ @"b", @"c" ]);
    CHECK_OBJECTS([[array arrayByAddingObject:@1] componentsJoinedByString:@"-"], @"a-b-c-b-1");
    CHECK_OBJECTS(array.reverseObjectEnumerator.allObjects, @[ @"b", @"c", @"b", @"a" ]);
    CHECK_OBJECTS(([array firstObjectCommonWithArray:@[ @"c", @"b" ]]), @"b");
    CHECK_OBJECTS(([NSArray arrayWithObjects:@1, @2, nil]), @[ @1, @2 ]);
    CHECK_THROWS(NSRangeException, array[4]);
    CHECK_THROWS(NSRangeException, [array subarrayWithRange:NSMakeRange(1, NSUIntegerMax)]);
}

static void checkEditing(void) {
    NSMutableArray *array = [@[ @1, @2, @1, @3, @4 ] mutableCopy];
    [array removeObject:@1];
    [array replaceObjectsInRange:NSMakeRange(1, 1) withObjectsFromArray:array];
    CHECK_OBJECTS(array, @[ @2, @2, @3, @4, @4 ]);
    [array removeObjectsInArray:@[ @2, @3 ]];
    [array insertObjects:@[ @7, @8 ] atIndexes:[NSIndexSet indexSetWithIndexesInRange:NSMakeRange(1, 2)]];
    CHECK_OBJECTS(array, @[ @4, @7, @8, @4 ]);
    [array removeAllObjects];
    [array removeLastObject];
    CHECK_THROWS(NSRangeException, [array removeObjectAtIndex:0]);
    CHECK_THROWS(NSInvalidArgumentException, [array addObject:nil]);
}

static void checkBlocks(void) {
    NSArray *array = @[ @1, @2, @3, @4 ];
    BOOL (^isEven)(id, NSUInteger, BOOL *) = ^BOOL(NSNumber *number, NSUInteger index, BOOL *stop) {
        return number.intValue % 2 == 0;
    };
    CHECK_EQUAL([array indexOfObjectWithOptions:NSEnumerationReverse passingTest:isEven], 3);
    CHECK_OBJECTS([array objectsAtIndexes:[array indexesOfObjectsPassingTest:isEven]], @[ @2, @4 ]);
    __block int sum = 0;
    [array enumerateObjectsUsingBlock:^(NSNumber *number, NSUInteger index, BOOL *stop) {
        sum += number.intValue;
        *stop = index == 2;
    }];
    CHECK_EQUAL(sum, 6);
}

static NSUInteger bisect(NSNumber *number, NSBinarySearchingOptions options) {
    return [@[ @1, @3, @3, @3, @5 ] indexOfObject:number inSortedRange:NSMakeRange(0, 5) options:options
                                  usingComparator:ascending];
}

static void checkBinarySearch(void) {
    CHECK_EQUAL(bisect(@3, NSBinarySearchingFirstEqual), 1);
    CHECK_EQUAL(bisect(@3, NSBinarySearchingLastEqual), 3);
    CHECK_EQUAL(bisect(@3, NSBinarySearchingLastEqual | NSBinarySearchingInsertionIndex), 4);
    CHECK_EQUAL(bisect(@4, 0), NSNotFound);
    CHECK_EQUAL(bisect(@6, NSBinarySearchingInsertionIndex), 5);
}

static void checkSorting(void) {
    CHECK_OBJECTS(([@[ @3, @-1, @2.5 ] sortedArrayUsingSelector:@selector(compare:)]), @[ @-1, @2.5, @3 ]);
    NSArray *words = @[ @"a long word b", @"B", @"a long word a", @"a" ];
    CHECK_OBJECTS([words sortedArrayUsingSelector:@selector(compare:)],
                  @[ @"B", @"a", @"a long word a", @"a long word b" ]);
    NSSortDescriptor *descending = [NSSortDescriptor sortDescriptorWithKey:nil ascending:NO];
    CHECK_OBJECTS(([@[ @1, @3, @2 ] sortedArrayUsingDescriptors:@[ descending ]]), @[ @3, @2, @1 ]);
    CHECK([descending.reversedSortDescriptor ascending]);
}

static void checkRareConstructors(void) {
    NSArray *numbers = @[ @1, @2, @2, @3 ];
    NSMutableOrderedSet *part = [NSMutableOrderedSet orderedSetWithArray:numbers range:NSMakeRange(1, 3)
                                                               copyItems:NO];
    [part addObjects:(id[]) { @3, @4 } count:2];
    CHECK_OBJECTS(part.array, @[ @2, @3, @4 ]);
    CHECK_THROWS(NSRangeException, [NSOrderedSet orderedSetWithOrderedSet:part range:NSMakeRange(1, 3)
                                                                copyItems:YES]);
    NSMutableDictionary *shared =
        [NSMutableDictionary dictionaryWithSharedKeySet:[NSDictionary sharedKeySetForKeys:numbers]];
    shared[@9] = @"other";
    CHECK_OBJECTS(shared, @{@9 : @"other"});
}

int main(void) {
    @autoreleasepool {
        checkReading();
        checkEditing();
        checkBlocks();
        checkBinarySearch();
        checkSorting();
        checkRareConstructors();
    }
}
