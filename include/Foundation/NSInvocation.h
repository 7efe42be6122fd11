// A message, or a call of a block, as an object.

#pragma once

#import <Foundation/NSObject.h>

@class NSMethodSignature;

NS_ASSUME_NONNULL_BEGIN

@interface NSInvocation : NSObject

+ (NSInvocation *)invocationWithMethodSignature:(NSMethodSignature *)signature;
@property (readonly, retain) NSMethodSignature *methodSignature;

/// From now on it retains objects, and copies blocks and C strings.
- (void)retainArguments;
@property (readonly) BOOL argumentsRetained;

@property (nullable, assign) id target;
@property SEL selector;
- (void)getArgument:(void *)location atIndex:(NSInteger)index;
- (void)setArgument:(void *)location atIndex:(NSInteger)index;
- (void)getReturnValue:(void *)location;
- (void)setReturnValue:(void *)location;

- (void)invoke;
- (void)invokeWithTarget:(id)target;
- (void)invokeUsingIMP:(IMP)imp;

@end

NS_ASSUME_NONNULL_END
