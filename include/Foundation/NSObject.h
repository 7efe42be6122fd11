// What Foundation adds to NSObject, and the copying protocols.

#pragma once

#import <Foundation/NSObjCRuntime.h>
#import <objc/NSObject.h>

NS_ASSUME_NONNULL_BEGIN

/// Zones are accepted and ignored.
typedef struct _NSZone NSZone;

@protocol NSCopying
- (id)copyWithZone:(nullable NSZone *)zone;
@end

@protocol NSMutableCopying
- (id)mutableCopyWithZone:(nullable NSZone *)zone;
@end

@interface NSObject (NSClassName)
@property (readonly, copy) NSString *className;
@end

FOUNDATION_EXPORT NSZone *NSDefaultMallocZone(void);
FOUNDATION_EXPORT id NSAllocateObject(Class aClass, NSUInteger extraBytes,
                                      NSZone *_Nullable zone) NS_AUTOMATED_REFCOUNT_UNAVAILABLE;
FOUNDATION_EXPORT void NSDeallocateObject(id object) NS_AUTOMATED_REFCOUNT_UNAVAILABLE;

NS_ASSUME_NONNULL_END
