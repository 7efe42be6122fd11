// A thread-safe dictionary that evicts what was used longest ago to keep within its limits.

#pragma once

#import <Foundation/NSObject.h>

NS_ASSUME_NONNULL_BEGIN

@protocol NSCacheDelegate;

@interface NSCache<KeyType, ObjectType> : NSObject

@property (copy) NSString *name;
@property (nullable, assign) id<NSCacheDelegate> delegate;
/// Zero is no limit.
@property NSUInteger totalCostLimit;
@property NSUInteger countLimit;

- (nullable ObjectType)objectForKey:(KeyType)key;
- (void)setObject:(ObjectType)object forKey:(KeyType)key;
- (void)setObject:(ObjectType)object forKey:(KeyType)key cost:(NSUInteger)cost;
- (void)removeObjectForKey:(KeyType)key;
- (void)removeAllObjects;

@end

@protocol NSCacheDelegate <NSObject>
@optional
- (void)cache:(NSCache *)cache willEvictObject:(id)object;
@end

NS_ASSUME_NONNULL_END
