// The shortcuts in large collections give what the plain way does, and close when a method is replaced.
// Expected values: C arrays and NSMutableArray that are edited alike, and Apple's documentation.

#import <Foundation/Foundation.h>
#import <objc/runtime.h>

#include "check.h"

static unsigned seed = 1;

static NSUInteger below(NSUInteger limit) {
    return rand_r(&seed) % limit;
}

static void indexSetsHaveManyRanges(void) {
    enum {
        Limit = 4000
    };
    static BOOL model[Limit + 400];
    NSMutableIndexSet *set = [NSMutableIndexSet indexSet];
    for (int turn = 1; turn <= 20000; turn++) {
        NSRange range = NSMakeRange(below(Limit), below(turn % 500 ? 3 : 400));
        BOOL adds = below(2);
        adds ? [set addIndexesInRange:range] : [set removeIndexesInRange:range];
        memset(model + range.location, adds, range.length);

        NSUInteger index = below(Limit), after = index + 1, before = index;
        while (after < sizeof model && !model[after]) {
            after++;
        }
        while (before > 0 && !model[before - 1]) {
            before--;
        }
        CHECK_EQUAL([set containsIndex:index], model[index]);
        CHECK_EQUAL([set indexGreaterThanIndex:index], after < sizeof model ? after : NSNotFound);
        CHECK_EQUAL([set indexLessThanIndex:index], before > 0 ? before - 1 : NSNotFound);
    }
    NSMutableIndexSet *expected = [NSMutableIndexSet indexSet];
    for (NSUInteger index = 0; index < sizeof model; index++) {
        if (model[index]) {
            [expected addIndex:index];
        }
    }
    CHECK_OBJECTS(set, expected);
    CHECK_EQUAL([set countOfIndexesInRange:NSMakeRange(0, sizeof model)], expected.count);
}

static void cachesEvictTheOldestUse(void) {
    NSCache *cache = [NSCache new];
    cache.countLimit = 12;
    NSMutableArray *model = [NSMutableArray array];
    for (int turn = 0; turn < 5000; turn++) {
        NSNumber *key = @(below(turn < 500 ? 3 : 24));
        BOOL isHeld = [model containsObject:key];
        [model removeObject:key];
        switch (below(4)) {
        case 0:
            [cache removeObjectForKey:key];
            isHeld = NO;
            break;
        case 1:
            CHECK_EQUAL([cache objectForKey:key] != nil, isHeld);
            break;
        default:
            [cache setObject:key forKey:key];
            isHeld = YES;
        }
        if (isHeld) {
            [model addObject:key];
        }
        if (model.count > 12) {
            [model removeObjectAtIndex:0];
        }
    }
}

/// Its ring buffer wraps round.
static NSMutableArray *wrapped(NSUInteger count) {
    NSMutableArray *array = [NSMutableArray array];
    for (NSUInteger index = 0; index < count; index++) {
        [array insertObject:[NSObject new] atIndex:index % 2 ? 0 : index];
    }
    return array;
}

static void arraysAreReadAcrossTheirSeam(void) {
    NSMutableArray *array = wrapped(41);
    for (NSUInteger start = 0; start < 41; start++) {
        NSRange range = NSMakeRange(start, below(41 - start) + 1);
        __unsafe_unretained id objects[41];
        [array getObjects:objects range:range];
        for (NSUInteger index = 0; index < 41; index++) {
            BOOL isInside = NSLocationInRange(index, range);
            CHECK_EQUAL([array indexOfObject:array[index] inRange:range], isInside ? index : NSNotFound);
            CHECK(!isInside || objects[index - start] == array[index]);
        }
    }
}

static void arraysAreEditedAtManyIndexes(void) {
    for (int turn = 0; turn < 300; turn++) {
        NSMutableArray *array = wrapped(below(30)), *model = [array mutableCopy];
        NSArray *original = [array copy], *added = wrapped(below(6));
        NSMutableIndexSet *indexes = [NSMutableIndexSet indexSet];
        while (indexes.count < added.count) {
            [indexes addIndex:below(array.count + added.count)];
        }
        NSEnumerator *objects = added.objectEnumerator;
        [indexes enumerateIndexesUsingBlock:^(NSUInteger index, BOOL *stop) {
            [model insertObject:objects.nextObject atIndex:index];
        }];
        [array insertObjects:added atIndexes:indexes];
        CHECK_OBJECTS(array, model);
        [array removeObjectsAtIndexes:indexes];
        CHECK_OBJECTS(array, original);
    }
}

static void reverseLoopsSurviveShrinking(void) {
    NSMutableArray *array = [@[ @0, @1, @2, @3, @4 ] mutableCopy], *seen = [NSMutableArray array];
    for (NSNumber *number in array.reverseObjectEnumerator) {
        [seen addObject:number];
        if (number.intValue == 4) {
            [array removeObjectsInRange:NSMakeRange(2, 3)];
        }
    }
    CHECK_OBJECTS(seen, @[ @4, @1, @0 ]);
}

/// The weak reference shows when the object goes.
static void callbacksMayRemoveWhatTheyVisit(void) {
    NSMutableArray *array = wrapped(3);
    __weak id first;
    @autoreleasepool {
        first = array[0];
    }
    __block int visits = 0;
    @autoreleasepool {
        [array enumerateObjectsUsingBlock:^(__unsafe_unretained id object, NSUInteger index, BOOL *stop) {
            [array removeObjectAtIndex:0];
            CHECK((visits > 0 || first) && [object isKindOfClass:[NSObject class]]);
            visits++;
        }];
    }
    CHECK(!first && visits == 2);

    NSMutableDictionary *dictionary = [NSMutableDictionary dictionary];
    @autoreleasepool {
        [dictionary setDictionary:@{@1 : [NSObject new], @2 : [NSObject new], @3 : [NSObject new]}];
    }
    visits = 0;
    [dictionary enumerateKeysAndObjectsUsingBlock:^(id key, __unsafe_unretained id object, BOOL *stop) {
        [dictionary removeAllObjects];
        dictionary[@4] = @"new";
        [dictionary enumerateKeysAndObjectsUsingBlock:^(id inner, id unused, BOOL *innerStop) {
            [dictionary removeObjectForKey:inner];
        }];
        CHECK([key intValue] == ++visits && [object isKindOfClass:[NSObject class]]);
    }];
    CHECK(visits == 3 && dictionary.count == 0);
}

static void callbacksKeepOnlyWhatTheyVisit(void) {
    NSMutableArray *array = [NSMutableArray array];
    __weak id outer, inner, other;
    @autoreleasepool {
        [array setArray:@[ [NSObject new], [NSObject new], [NSObject new] ]];
        outer = array[0], inner = array[1], other = array[2];
    }
    [array enumerateObjectsUsingBlock:^(__unsafe_unretained id object, NSUInteger index, BOOL *stop) {
        [array enumerateObjectsUsingBlock:^(__unsafe_unretained id object, NSUInteger index, BOOL *stop) {
            @autoreleasepool {
                if (index == 1) {
                    [array removeAllObjects];
                    CHECK(outer && inner && !other);
                }
            }
        }];
        @autoreleasepool {
            CHECK(outer && !inner);
        }
    }];
    CHECK(!outer);

    NSMutableDictionary *dictionary = [@{@1 : @1, @2 : @2} mutableCopy];
    [dictionary enumerateKeysAndObjectsUsingBlock:^(id key, id object, BOOL *stop) {
        __weak id passing;
        @autoreleasepool {
            dictionary[key] = [NSObject new];
            passing = dictionary[key];
            [dictionary enumerateKeysAndObjectsUsingBlock:^(id key, id object, BOOL *stop){
            }];
            dictionary[key] = object;
        }
        CHECK(!passing);
    }];
}

static void setsAskForTheHashesOfTheirMembers(void) {
    NSMutableString *member = [@"a" mutableCopy];
    NSMutableSet *before = [NSMutableSet setWithObject:member];
    [member appendString:@"b"];
    NSSet *after = [NSSet setWithObjects:member, @1, nil];
    CHECK([before isSubsetOfSet:after] && [before intersectsSet:after]);
    [before intersectSet:after];
    CHECK_EQUAL(before.count, 1);
}

@interface Picky : NSObject
@end

@implementation Picky

- (BOOL)isEqual:(id)other {
    return NO;
}

@end

@interface Fickle : Picky
@end

@implementation Fickle
@end

static void searchesHearAMethodAddedMidway(void) {
    Method picky = class_getInstanceMethod([Picky class], @selector(isEqual:));
    IMP agree = imp_implementationWithBlock(^BOOL(id object, id other) {
        return YES;
    });
    method_setImplementation(picky, imp_implementationWithBlock(^BOOL(id object, id other) {
                                 class_addMethod([Fickle class], @selector(isEqual:), agree, "c@:@");
                                 return NO;
                             }));
    CHECK_EQUAL([wrapped(3) indexOfObject:[Fickle new]], 1);
}

static void orderedSetsLoseManyAtOnce(void) {
    NSMutableArray *model = wrapped(1000);
    NSMutableOrderedSet *set = [NSMutableOrderedSet orderedSetWithArray:model];
    NSIndexSet *indexes = [model indexesOfObjectsPassingTest:^BOOL(id object, NSUInteger index, BOOL *stop) {
        return below(2);
    }];
    NSArray *removed = [model objectsAtIndexes:indexes];
    for (NSMutableArray *list in @[ model, set ]) {
        [list removeObjectsAtIndexes:indexes];
        [list exchangeObjectAtIndex:3 withObjectAtIndex:300];
    }
    CHECK_OBJECTS(set.array, model);
    CHECK(![set intersectsSet:[NSSet setWithArray:removed]]);
    for (NSUInteger index = 0; index < model.count; index++) {
        CHECK_EQUAL([set indexOfObject:model[index]], index);
    }
}

static void longIndexSetsAreSearchedInAnyOrder(void) {
    enum {
        LIMIT = 3000
    };
    BOOL has[LIMIT];
    NSMutableIndexSet *set = [NSMutableIndexSet indexSet];
    for (NSUInteger index = 0; index < LIMIT; index++) {
        if ((has[index] = below(2))) {
            [set addIndex:index];
        }
    }
    for (NSInteger turn = 0, index = 0; turn < 10000; turn++) {
        index = turn % 8 ? (index + LIMIT + below(9) - 4) % LIMIT : below(LIMIT);
        NSInteger next = index + 1, previous = index - 1;
        while (next < LIMIT && !has[next]) {
            next++;
        }
        while (previous >= 0 && !has[previous]) {
            previous--;
        }
        CHECK_EQUAL([set containsIndex:index], has[index]);
        CHECK_EQUAL([set indexGreaterThanIndex:index], next < LIMIT ? next : NSNotFound);
        CHECK_EQUAL([set indexLessThanIndex:index], previous >= 0 ? previous : NSNotFound);
    }
}

static void numbersHearAReplacedCopy(void) {
    Method copy = class_getInstanceMethod([NSObject class], @selector(copy));
    IMP original = method_setImplementation(copy, imp_implementationWithBlock(^(id object) {
                                                return @2;
                                            }));
    id result = [@1 copy];
    method_setImplementation(copy, original);
    CHECK_OBJECTS(result, @2);
}

static void indexSetsShift(void) {
    for (int turn = 0; turn < 2000; turn++) {
        NSInteger start = below(30), distance = (NSInteger)below(21) - 10;
        NSMutableIndexSet *set = [NSMutableIndexSet indexSet], *expected = [NSMutableIndexSet indexSet];
        for (NSInteger index = 0; index < 30; index++) {
            if (below(3) == 0) {
                continue;
            }
            [set addIndex:index];
            if (index >= start ? index + distance >= 0 : index < start + distance) {
                [expected addIndex:index >= start ? index + distance : index];
            }
        }
        [set shiftIndexesStartingAtIndex:start by:distance];
        CHECK_OBJECTS(set, expected);
    }
}

static void searchesHearAReplacedIsEqual(void) {
    NSArray *array = wrapped(3);
    id stranger = [NSObject new];
    CHECK(![array containsObject:stranger]);
    IMP agree = imp_implementationWithBlock(^BOOL(id object, id other) {
        return YES;
    });
    method_setImplementation(class_getInstanceMethod([NSObject class], @selector(isEqual:)), agree);
    CHECK_EQUAL([array indexOfObject:stranger], 0);
}

static void numbersSortAsTheyCompare(void) {
    NSArray *rare =
        @[ @-0.0, @0, @0.0, @(INFINITY), @(-INFINITY), @(1L << 53), @0x1p53, @((1L << 53) + 1), @(NAN) ];
    for (NSUInteger kinds = 1; kinds <= rare.count; kinds++) {
        NSMutableArray *numbers = [NSMutableArray array];
        for (int count = 0; count < 200; count++) {
            long whole = (long)below(20) - 10;
            [numbers addObject:below(4) == 0 ? rare[below(kinds)] : below(2) ? @(whole) : @(whole / 4.0)];
        }
        NSArray *direct = [numbers sortedArrayUsingSelector:@selector(compare:)];
        NSArray *plain = [numbers sortedArrayUsingComparator:^(NSNumber *left, NSNumber *right) {
            return [left compare:right];
        }];
        for (NSUInteger index = 0; index < numbers.count; index++) {
            CHECK_EQUAL(direct[index], plain[index]);
        }
    }
}

int main(void) {
    @autoreleasepool {
        indexSetsHaveManyRanges();
        cachesEvictTheOldestUse();
        arraysAreReadAcrossTheirSeam();
        arraysAreEditedAtManyIndexes();
        reverseLoopsSurviveShrinking();
        callbacksMayRemoveWhatTheyVisit();
        callbacksKeepOnlyWhatTheyVisit();
        setsAskForTheHashesOfTheirMembers();
        orderedSetsLoseManyAtOnce();
        longIndexSetsAreSearchedInAnyOrder();
        indexSetsShift();
        numbersSortAsTheyCompare();
        searchesHearAMethodAddedMidway();
        searchesHearAReplacedIsEqual();
        numbersHearAReplacedCopy();
    }
}
