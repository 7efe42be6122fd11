// Map tables, hash tables, pointer arrays and caches. Expected values are from Apple's documentation.

#import <Foundation/Foundation.h>

#include "check.h"

@interface Evictions : NSObject <NSCacheDelegate>
@property NSArray *objects;
@end

@implementation Evictions

- (void)cache:(NSCache *)cache willEvictObject:(id)object {
    self.objects = [self.objects ?: @[] arrayByAddingObject:object];
}

@end

static void checkWeakEntriesGo(void) {
    NSMapTable *byKey = NSMapTable.weakToStrongObjectsMapTable,
               *byValue = NSMapTable.strongToWeakObjectsMapTable;
    NSHashTable *table = NSHashTable.weakObjectsHashTable;
    NSPointerArray *array = NSPointerArray.weakObjectsPointerArray;
    NS_VALID_UNTIL_END_OF_SCOPE id kept = [NSObject new];
    for (int index = 0; index < 100; index++) {
        @autoreleasepool {
            NS_VALID_UNTIL_END_OF_SCOPE id object = index == 40 ? kept : [NSObject new];
            [byKey setObject:@(index) forKey:object];
            [byValue setObject:object forKey:@(index)];
            [table addObject:object];
            [array addPointer:(__bridge void *)object];
        }
    }
    CHECK_OBJECTS(byKey.objectEnumerator.allObjects, @[ @40 ]);
    CHECK_OBJECTS([[byValue copy] dictionaryRepresentation], @{@40 : kept});
    CHECK_OBJECTS(table.allObjects, @[ kept ]);
    for (id object in table) {
        CHECK(object == kept);
    }
    CHECK(array.count == 100 && [array pointerAtIndex:0] == NULL);
    [array compact];
    CHECK(array.count == 1 && [array pointerAtIndex:0] == (__bridge void *)kept);
}

static void checkPersonalities(void) {
    NSHashTable *byAddress = [NSHashTable hashTableWithOptions:NSHashTableObjectPointerPersonality];
    [byAddress addObject:[NSMutableArray array]];
    [byAddress addObject:[NSMutableArray array]];
    CHECK_EQUAL(byAddress.count, 2);
    NSMapTable *map = [NSMapTable
        mapTableWithKeyOptions:NSPointerFunctionsCStringPersonality | NSPointerFunctionsMallocMemory |
                               NSPointerFunctionsCopyIn
                  valueOptions:NSPointerFunctionsOpaqueMemory | NSPointerFunctionsIntegerPersonality];
    char name[] = "two";
    NSMapInsert(map, name, (void *)2);
    name[0] = 0;
    CHECK_EQUAL(NSMapGet(map, "two"), (void *)2);
    NSHashTable *words = [NSHashTable
        hashTableWithOptions:NSPointerFunctionsOpaqueMemory | NSPointerFunctionsOpaquePersonality];
    NSHashInsertKnownAbsent(words, (void *)8);
    CHECK_EQUAL(NSHashGet(words, (void *)8), (void *)8);
    CHECK_THROWS(NSInvalidArgumentException, NSHashInsertKnownAbsent(words, (void *)8));
    NSHashRemove(words, (void *)8);
    CHECK_EQUAL(NSCountHashTable(words), 0);
}

static void checkCacheLimits(void) {
    NSCache *cache = [NSCache new];
    Evictions *evictions = [Evictions new];
    cache.delegate = evictions;
    cache.totalCostLimit = 10;
    [cache setObject:@"a" forKey:@1 cost:4];
    [cache setObject:@"b" forKey:@2 cost:4];
    CHECK_OBJECTS([cache objectForKey:@1], @"a");
    [cache setObject:@"c" forKey:@3 cost:4];
    cache.countLimit = 1;
    CHECK_OBJECTS(evictions.objects, @[ @"b", @"a" ]);
    CHECK_OBJECTS([cache objectForKey:@3], @"c");
}

int main(void) {
    @autoreleasepool {
        checkWeakEntriesGo();
        checkPersonalities();
        checkCacheLimits();
    }
}
