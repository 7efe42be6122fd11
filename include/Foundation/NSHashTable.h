// Sets whose members may be weak, or not objects.

#pragma once

#import <Foundation/NSPointerFunctions.h>
#import <Foundation/NSSet.h>

NS_ASSUME_NONNULL_BEGIN

typedef NSUInteger NSHashTableOptions;

static const NSPointerFunctionsOptions NSHashTableStrongMemory = NSPointerFunctionsStrongMemory;
static const NSPointerFunctionsOptions NSHashTableWeakMemory = NSPointerFunctionsWeakMemory;
static const NSPointerFunctionsOptions NSHashTableCopyIn = NSPointerFunctionsCopyIn;
static const NSPointerFunctionsOptions NSHashTableObjectPointerPersonality =
    NSPointerFunctionsObjectPointerPersonality;

@interface NSHashTable<ObjectType> : NSObject <NSCopying, NSFastEnumeration>

- (instancetype)initWithOptions:(NSPointerFunctionsOptions)options capacity:(NSUInteger)capacity;
+ (NSHashTable<ObjectType> *)hashTableWithOptions:(NSPointerFunctionsOptions)options;
+ (NSHashTable<ObjectType> *)weakObjectsHashTable;

@property (readonly) NSUInteger count;
@property (readonly, copy) NSArray<ObjectType> *allObjects;
@property (nullable, nonatomic, readonly) ObjectType anyObject;
@property (readonly, copy) NSSet<ObjectType> *setRepresentation;
- (nullable ObjectType)member:(nullable ObjectType)object;
- (BOOL)containsObject:(nullable ObjectType)object;
- (NSEnumerator<ObjectType> *)objectEnumerator;
- (BOOL)intersectsHashTable:(NSHashTable<ObjectType> *)table;
- (BOOL)isEqualToHashTable:(NSHashTable<ObjectType> *)table;
- (BOOL)isSubsetOfHashTable:(NSHashTable<ObjectType> *)table;

- (void)addObject:(nullable ObjectType)object;
- (void)removeObject:(nullable ObjectType)object;
- (void)removeAllObjects;
- (void)intersectHashTable:(NSHashTable<ObjectType> *)table;
- (void)unionHashTable:(NSHashTable<ObjectType> *)table;
- (void)minusHashTable:(NSHashTable<ObjectType> *)table;

@end

FOUNDATION_EXPORT void *_Nullable NSHashGet(NSHashTable *table, const void *_Nullable pointer);
FOUNDATION_EXPORT void NSHashInsert(NSHashTable *table, const void *_Nullable pointer);
FOUNDATION_EXPORT void NSHashInsertKnownAbsent(NSHashTable *table, const void *_Nullable pointer);
FOUNDATION_EXPORT void *_Nullable NSHashInsertIfAbsent(NSHashTable *table, const void *_Nullable pointer);
FOUNDATION_EXPORT void NSHashRemove(NSHashTable *table, const void *_Nullable pointer);
FOUNDATION_EXPORT NSUInteger NSCountHashTable(NSHashTable *table);
FOUNDATION_EXPORT void NSResetHashTable(NSHashTable *table);

NS_ASSUME_NONNULL_END
