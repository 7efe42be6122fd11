// Arrays whose items may be NULL, weak, or not objects.

#pragma once

#import <Foundation/NSArray.h>
#import <Foundation/NSPointerFunctions.h>

NS_ASSUME_NONNULL_BEGIN

@interface NSPointerArray : NSObject <NSCopying, NSFastEnumeration>

- (instancetype)initWithOptions:(NSPointerFunctionsOptions)options;
+ (NSPointerArray *)pointerArrayWithOptions:(NSPointerFunctionsOptions)options;
+ (NSPointerArray *)strongObjectsPointerArray;
+ (NSPointerArray *)weakObjectsPointerArray;

@property NSUInteger count;
@property (readonly, copy) NSArray *allObjects;
- (nullable void *)pointerAtIndex:(NSUInteger)index;
- (void)addPointer:(nullable void *)pointer;
- (void)insertPointer:(nullable void *)pointer atIndex:(NSUInteger)index;
- (void)replacePointerAtIndex:(NSUInteger)index withPointer:(nullable void *)pointer;
- (void)removePointerAtIndex:(NSUInteger)index;
- (void)compact;

@end

NS_ASSUME_NONNULL_END
