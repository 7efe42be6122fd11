// What all CoreFoundation types share. Each is an Objective-C object, and allocators are ignored.

#pragma once

#include <Availability.h>
#include <MacTypes.h>
#include <objc/objc-api.h>
#include <stddef.h>

#define CF_EXPORT OBJC_EXTERN
#define CF_INLINE static __inline__ __attribute__((always_inline))
#ifdef __cplusplus
#define CF_EXTERN_C_BEGIN extern "C" {
#define CF_EXTERN_C_END }
#else
#define CF_EXTERN_C_BEGIN
#define CF_EXTERN_C_END
#endif

#define CF_ASSUME_NONNULL_BEGIN _Pragma("clang assume_nonnull begin")
#define CF_ASSUME_NONNULL_END _Pragma("clang assume_nonnull end")
#define CF_IMPLICIT_BRIDGING_ENABLED _Pragma("clang arc_cf_code_audited begin")
#define CF_IMPLICIT_BRIDGING_DISABLED _Pragma("clang arc_cf_code_audited end")
#define CF_BRIDGED_TYPE(type) __attribute__((objc_bridge(type)))
#define CF_BRIDGED_MUTABLE_TYPE(type) __attribute__((objc_bridge_mutable(type)))
#define CF_RETURNS_RETAINED __attribute__((cf_returns_retained))
#define CF_RETURNS_NOT_RETAINED __attribute__((cf_returns_not_retained))
#define CF_CONSUMED __attribute__((cf_consumed))
#define CF_RELEASES_ARGUMENT CF_CONSUMED
#define CF_NOESCAPE __attribute__((noescape))
#define CF_FORMAT_FUNCTION(text, first) __attribute__((format(CFString, text, first)))
#define CF_AVAILABLE(...)
#define CF_DEPRECATED(...)
#define CF_SWIFT_NAME(...)

// CF_ENUM takes a type, and a name if it is to be a typedef.
#define CF_THIRD_ARGUMENT_(first, second, third, ...) third
#define CF_UNNAMED_ENUM_(type) enum : type
#define CF_NAMED_ENUM_(type, name)                                                                           \
    _Pragma("clang diagnostic push")                                                                         \
        _Pragma("clang diagnostic ignored \"-Welaborated-enum-base\"") enum name : type name;                \
    _Pragma("clang diagnostic pop") enum name : type
#define CF_ENUM(...) CF_THIRD_ARGUMENT_(__VA_ARGS__, CF_NAMED_ENUM_, CF_UNNAMED_ENUM_, )(__VA_ARGS__)
#define CF_CLOSED_ENUM(type, name) CF_ENUM(type, name)
#define CF_OPTIONS(type, name) OBJC_OPTIONS(type, name)

typedef unsigned long CFTypeID;
typedef unsigned long CFOptionFlags;
typedef unsigned long CFHashCode;
typedef signed long CFIndex;
typedef double CFTimeInterval;
typedef CFTimeInterval CFAbsoluteTime;

typedef const CF_BRIDGED_TYPE(id) void *CFTypeRef;
typedef CF_BRIDGED_TYPE(id) CFTypeRef CFPropertyListRef;
typedef const struct CF_BRIDGED_TYPE(id) __CFAllocator *CFAllocatorRef;
typedef const struct CF_BRIDGED_TYPE(NSString) __CFString *CFStringRef;
typedef struct CF_BRIDGED_MUTABLE_TYPE(NSMutableString) __CFString *CFMutableStringRef;
typedef const struct CF_BRIDGED_TYPE(NSNull) __CFNull *CFNullRef;

typedef CF_ENUM(CFIndex, CFComparisonResult) {
    kCFCompareLessThan = -1L,
    kCFCompareEqualTo,
    kCFCompareGreaterThan,
};

typedef CFComparisonResult (*CFComparatorFunction)(const void *first, const void *second, void *context);

static const CFIndex kCFNotFound = -1;

typedef struct {
    CFIndex location;
    CFIndex length;
} CFRange;

CF_INLINE CFRange CFRangeMake(CFIndex location, CFIndex length) {
    CFRange range = {location, length};
    return range;
}

CF_EXPORT const double kCFCoreFoundationVersionNumber;
CF_EXPORT const CFNullRef kCFNull;
CF_EXPORT const CFAllocatorRef kCFAllocatorDefault;
CF_EXPORT const CFAllocatorRef kCFAllocatorSystemDefault;
CF_EXPORT const CFAllocatorRef kCFAllocatorMalloc;
/// As a deallocator, says that the memory is not to be freed.
CF_EXPORT const CFAllocatorRef kCFAllocatorNull;

CF_EXPORT CFTypeRef CFRetain(CFTypeRef object);
CF_EXPORT void CFRelease(CFTypeRef object);
CF_EXPORT CFTypeRef CFAutorelease(CFTypeRef CF_RELEASES_ARGUMENT object);

CF_IMPLICIT_BRIDGING_ENABLED

CF_EXPORT CFTypeID CFNullGetTypeID(void);
CF_EXPORT CFAllocatorRef CFAllocatorGetDefault(void);
CF_EXPORT CFIndex CFGetRetainCount(CFTypeRef object);
CF_EXPORT Boolean CFEqual(CFTypeRef first, CFTypeRef second);
CF_EXPORT CFHashCode CFHash(CFTypeRef object);
CF_EXPORT CFTypeID CFGetTypeID(CFTypeRef object);
CF_EXPORT CFStringRef CFCopyDescription(CFTypeRef object);
/// Writes the description to standard error.
CF_EXPORT void CFShow(CFTypeRef object);

CF_IMPLICIT_BRIDGING_DISABLED
