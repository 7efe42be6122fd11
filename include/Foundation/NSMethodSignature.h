// The types of a method's or a block's result and arguments.

#pragma once

#import <Foundation/NSObject.h>

NS_ASSUME_NONNULL_BEGIN

@interface NSMethodSignature : NSObject

/// Raises NSInvalidArgumentException if the encoding is malformed, or nested more than 256 deep.
+ (nullable NSMethodSignature *)signatureWithObjCTypes:(const char *)types;

@property (readonly) NSUInteger numberOfArguments;
- (const char *)getArgumentTypeAtIndex:(NSUInteger)index NS_RETURNS_INNER_POINTER;
@property (readonly) const char *methodReturnType NS_RETURNS_INNER_POINTER;
@property (readonly) NSUInteger methodReturnLength;
@property (readonly) NSUInteger frameLength;
- (BOOL)isOneway;

@end

NS_ASSUME_NONNULL_END
