// Map tables, hash tables, pointer arrays and caches.

#include "samples.h"

BENCH("map table of %ld: insert", .sizes = {1000}) {
    NSArray *keys = words(size);
    TIMED_PER(size) {
        NSMapTable *map = [NSMapTable strongToStrongObjectsMapTable];
        for (id key in keys) {
            [map setObject:key forKey:key];
        }
    }
}

BENCH("map table of %ld: for-in", .sizes = {10, 10000}) {
    NSMapTable *map = [NSMapTable strongToStrongObjectsMapTable];
    for (id key in words(size)) {
        [map setObject:key forKey:key];
    }
    TIMED_PER(size) {
        for (id key in map) {
            KEEP(key);
        }
    }
}

BENCH("hash table of %ld: contains a pointer", .sizes = {10, 10000}) {
    NSArray *keys = objects(size);
    NSHashTable *set = [NSHashTable hashTableWithOptions:NSPointerFunctionsObjectPointerPersonality];
    for (id key in keys) {
        [set addObject:key];
    }
    TIMED_PER(size) {
        for (id key in keys) {
            EXPECT([set containsObject:key]);
        }
    }
}

BENCH("pointer array of %ld: index", .sizes = {10, 10000}) {
    NSPointerArray *array = [NSPointerArray pointerArrayWithOptions:NSPointerFunctionsStrongMemory];
    for (id object in objects(size)) {
        [array addPointer:object];
    }
    TIMED_PER(size) {
        for (long index = 0; index < size; index++) {
            KEEP([array pointerAtIndex:index]);
        }
    }
}

BENCH("cache of %ld: look up", .sizes = {10, 10000}) {
    NSArray *keys = words(size);
    NSCache *cache = [NSCache new];
    for (id key in keys) {
        [cache setObject:key forKey:key];
    }
    TIMED_PER(size) {
        for (id key in keys) {
            EXPECT([cache objectForKey:key]);
        }
    }
}

BENCH("cache of %ld: evict", .sizes = {1000}) {
    NSCache *cache = [NSCache new];
    [cache setCountLimit:size];
    long next = 0;
    TIMED {
        [cache setObject:@"" forKey:boxed(next++)];
    }
}

BENCH("hash table of %ld: anyObject", .sizes = {10, 10000}) {
    NSHashTable *set = [NSHashTable hashTableWithOptions:0];
    for (id object in objects(size)) {
        [set addObject:object];
    }
    TIMED {
        KEEP([set anyObject]);
    }
}

BENCH("map table of %ld: an enumerator", .sizes = {10000}) {
    NSMapTable *map = [NSMapTable strongToStrongObjectsMapTable];
    for (id key in words(size)) {
        [map setObject:key forKey:key];
    }
    TIMED_PER(size) {
        NSEnumerator *enumerator = [map objectEnumerator];
        while ([enumerator nextObject]) {
        }
    }
}

// GCC's runtime has no weak references: its tables keep pointers that dangle.
#ifndef PEER_GCC

BENCH("map table of %ld: insert weak keys", .sizes = {10, 10000}) {
    NSArray *keys = objects(size);
    TIMED_PER(size) {
        NSMapTable *map = [NSMapTable weakToStrongObjectsMapTable];
        for (id key in keys) {
            [map setObject:@"" forKey:key];
        }
    }
}

BENCH("map table of %ld: look up weak keys", .sizes = {10, 10000}) {
    NSArray *keys = objects(size);
    NSMapTable *map = [NSMapTable weakToStrongObjectsMapTable];
    for (id key in keys) {
        [map setObject:key forKey:key];
    }
    TIMED_PER(size) {
        for (id key in keys) {
            EXPECT([map objectForKey:key]);
        }
    }
}

BENCH("map table of %ld: count weak values", .sizes = {10, 10000}) {
    NSMapTable *map = [NSMapTable strongToWeakObjectsMapTable];
    for (id key in words(size)) {
        [map setObject:key forKey:key];
    }
    TIMED {
        KEEP([map count]);
    }
}

BENCH("hash table of %ld: add and remove a weak object", .sizes = {10, 10000}) {
    NSHashTable *set = [NSHashTable weakObjectsHashTable];
    for (id object in objects(size)) {
        [set addObject:object];
    }
    id object = [NSObject new];
    TIMED {
        [set addObject:object];
        [set removeObject:object];
    }
}

BENCH("hash table of %ld: for-in of weak objects", .sizes = {10, 10000}) {
    NSHashTable *set = [NSHashTable weakObjectsHashTable];
    for (id object in objects(size)) {
        [set addObject:object];
    }
    TIMED_PER(size) {
        for (id object in set) {
            KEEP(object);
        }
    }
}

BENCH("hash table of %ld: all weak objects", .sizes = {10}) {
    NSHashTable *set = [NSHashTable weakObjectsHashTable];
    for (id object in objects(size)) {
        [set addObject:object];
    }
    TIMED_PER(size) {
        KEEP([set allObjects]);
    }
}

BENCH("pointer array of %ld: index weak objects", .sizes = {10, 10000}) {
    NSPointerArray *array = [NSPointerArray weakObjectsPointerArray];
    for (id object in objects(size)) {
        [array addPointer:object];
    }
    TIMED_PER(size) {
        for (long index = 0; index < size; index++) {
            KEEP([array pointerAtIndex:index]);
        }
    }
}

#endif
