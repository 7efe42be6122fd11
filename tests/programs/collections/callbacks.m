// Callbacks that throw, lie or mutate, deep nesting and threads. Nothing may be lost or corrupted.

#import <Foundation/Foundation.h>

#include "check.h"

#include <pthread.h>

/// Every instance collides with every other, and empties `owner` when it is compared.
@interface Meddler : NSObject
@property (weak) NSMutableSet *owner;
@end

@implementation Meddler

- (NSUInteger)hash {
    return 0;
}

- (BOOL)isEqual:(id)other {
    [self.owner removeAllObjects];
    return NO;
}

@end

static NSMutableArray *someObjects(void) {
    NSMutableArray *array = [NSMutableArray array];
    while (array.count < 300) {
        [array addObject:[NSObject new]];
    }
    return array;
}

static void checkBadComparators(void) {
    NSMutableArray *array = someObjects();
    NSSet *before = [NSSet setWithArray:array];
    __block int calls = 0;
    [array sortUsingComparator:^NSComparisonResult(id first, id second) {
        return calls++ * 7 % 3 - 1;
    }];
    NSComparator throwing = ^(id first, id second) {
        if (++calls % 500 == 0) {
            [NSException raise:@"Tired" format:@"enough"];
        }
        return NSOrderedDescending;
    };
    CHECK_THROWS(@"Tired", [array sortUsingComparator:throwing]);
    CHECK_OBJECTS([NSSet setWithArray:array], before);
}

static void checkMutationWhileEnumerating(void) {
    NSArray *objects = @[ @1, @2, @3 ];
    NSMutableDictionary *dictionary = [NSMutableDictionary dictionaryWithObjects:objects forKeys:objects];
    for (id collection in @[
             someObjects(), dictionary, [NSMutableSet setWithArray:objects],
             [NSMutableOrderedSet orderedSetWithArray:objects]
         ]) {
        CHECK_THROWS(
            NSGenericException, for (__unused id object in collection) { [collection removeAllObjects]; });
    }
    NSMutableArray *array = someObjects();
    for (id object in array.reverseObjectEnumerator) {
        [array removeObject:object];
    }
    CHECK_EQUAL(array.count, 0);
    [array setArray:someObjects()];
    [array enumerateObjectsUsingBlock:^(id object, NSUInteger index, BOOL *stop) {
        [array removeAllObjects];
        CHECK([object isKindOfClass:NSObject.class] && index == 0);
    }];
}

static void checkMutationWhileComparing(void) {
    NSMutableSet *set = [NSMutableSet setWithObject:[Meddler new]];
    Meddler *meddler = [Meddler new];
    meddler.owner = set;
    CHECK_THROWS(NSGenericException, [set addObject:meddler]);
    CHECK_EQUAL(set.count, 1);
}

static void checkDeepNesting(void) {
    __weak id innermost;
    @autoreleasepool {
        id nest = [NSObject new];
        innermost = nest;
        for (int level = 0; level < 300000; level++) {
            nest = level % 3 == 0 ? @[ nest ] : level % 3 == 1 ? @[ nest, @1 ] : @{@1 : nest};
        }
        CHECK_THROWS(NSInvalidArgumentException, [nest description]);
    }
    CHECK(innermost == nil);
}

static NSCache *cache;

static void *readAndCache(void *set) {
    for (int step = 0; step < 20000; step++) {
        @autoreleasepool {
            CHECK([(__bridge NSSet *)set containsObject:@[ @1 ]]);
            [cache setObject:@[ @(step % 50) ] forKey:@(step % 50)];
            NSArray *cached = [cache objectForKey:@(step % 7)];
            CHECK(!cached || [cached isEqual:@[ @(step % 7) ]]);
        }
    }
    return NULL;
}

static void checkThreads(void) {
    cache = [NSCache new];
    cache.countLimit = 20;
    NSMutableSet *set = [NSMutableSet setWithObjects:@[ @2 ], @[ @1 ], nil];
    pthread_t thread;
    pthread_create(&thread, NULL, readAndCache, (__bridge void *)set);
    readAndCache((__bridge void *)set);
    pthread_join(thread, NULL);
    [set removeAllObjects];
}

int main(void) {
    @autoreleasepool {
        checkBadComparators();
        checkMutationWhileEnumerating();
        checkMutationWhileComparing();
        checkDeepNesting();
        checkThreads();
    }
}
