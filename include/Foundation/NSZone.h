// Zones are accepted and ignored: there is one heap, and no garbage collector.

#pragma once

#import <Foundation/NSObjCRuntime.h>

NS_ASSUME_NONNULL_BEGIN

typedef struct _NSZone NSZone;

FOUNDATION_EXPORT NSZone *NSDefaultMallocZone(void);
FOUNDATION_EXPORT void *NSZoneMalloc(NSZone *_Nullable zone, NSUInteger size);
FOUNDATION_EXPORT void *NSZoneCalloc(NSZone *_Nullable zone, NSUInteger count, NSUInteger size);
FOUNDATION_EXPORT void *NSZoneRealloc(NSZone *_Nullable zone, void *_Nullable memory, NSUInteger size);
FOUNDATION_EXPORT void NSZoneFree(NSZone *_Nullable zone, void *memory);

FOUNDATION_EXPORT NSUInteger NSPageSize(void);

NS_INLINE NSUInteger NSRoundDownToMultipleOfPageSize(NSUInteger size) {
    return size - size % NSPageSize();
}

NS_INLINE NSUInteger NSRoundUpToMultipleOfPageSize(NSUInteger size) {
    return NSRoundDownToMultipleOfPageSize(size + NSPageSize() - 1);
}

#if !__has_feature(objc_arc)
NS_INLINE id _Nullable NSMakeCollectable(const void *_Nullable object) {
    return (id)object;
}
#endif

NS_ASSUME_NONNULL_END
