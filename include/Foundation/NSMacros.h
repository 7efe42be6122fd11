// The macros that Mac source assumes. Those that matter only to Swift or to availability are empty.

#pragma once

#include <Availability.h>
#include <objc/NSObjCRuntime.h>

#define FOUNDATION_EXTERN OBJC_EXTERN
#define FOUNDATION_EXPORT OBJC_EXTERN
#define FOUNDATION_IMPORT OBJC_EXTERN
#define FOUNDATION_STATIC_INLINE static __inline__
#define NS_INLINE static __inline__ __attribute__((always_inline))

#define NS_ASSUME_NONNULL_BEGIN _Pragma("clang assume_nonnull begin")
#define NS_ASSUME_NONNULL_END _Pragma("clang assume_nonnull end")
#define NS_HEADER_AUDIT_BEGIN(...) NS_ASSUME_NONNULL_BEGIN
#define NS_HEADER_AUDIT_END(...) NS_ASSUME_NONNULL_END

// NS_ENUM takes a type, and a name if it is to be a typedef.
#define NS_THIRD_ARGUMENT_(first, second, third, ...) third
#define NS_UNNAMED_ENUM_(type) enum : type
#define NS_NAMED_ENUM_(type, name)                                                                           \
    _Pragma("clang diagnostic push")                                                                         \
        _Pragma("clang diagnostic ignored \"-Welaborated-enum-base\"") enum name : type name;                \
    _Pragma("clang diagnostic pop") enum name : type
#define NS_ENUM(...) NS_THIRD_ARGUMENT_(__VA_ARGS__, NS_NAMED_ENUM_, NS_UNNAMED_ENUM_, )(__VA_ARGS__)
#define NS_CLOSED_ENUM(type, name) NS_ENUM(type, name)
#define NS_ERROR_ENUM(domain, ...) NS_ENUM(NSInteger __VA_OPT__(, ) __VA_ARGS__)
#define NS_OPTIONS(type, name) OBJC_OPTIONS(type, name)

#define NS_FORMAT_FUNCTION(text, first) __attribute__((format(__NSString__, text, first)))
#define NS_FORMAT_ARGUMENT(index) __attribute__((format_arg(index)))
#define NS_REQUIRES_NIL_TERMINATION __attribute__((sentinel(0, 1)))
#define NS_REQUIRES_SUPER __attribute__((objc_requires_super))
#define NS_REQUIRES_PROPERTY_DEFINITIONS __attribute__((objc_requires_property_definitions))
#define NS_PROTOCOL_REQUIRES_EXPLICIT_IMPLEMENTATION                                                         \
    __attribute__((objc_protocol_requires_explicit_implementation))
#define NS_RETURNS_RETAINED __attribute__((ns_returns_retained))
#define NS_RETURNS_NOT_RETAINED __attribute__((ns_returns_not_retained))
#define NS_RETURNS_INNER_POINTER __attribute__((objc_returns_inner_pointer))
#define NS_RELEASES_ARGUMENT __attribute__((ns_consumed))
#define NS_REPLACES_RECEIVER __attribute__((ns_consumes_self)) NS_RETURNS_RETAINED
#define NS_VALID_UNTIL_END_OF_SCOPE __attribute__((objc_precise_lifetime))
#define NS_WARN_UNUSED_RESULT __attribute__((warn_unused_result))
#define NS_NOESCAPE __attribute__((noescape))
#define NS_NO_TAIL_CALL __attribute__((not_tail_called))
#define NS_ROOT_CLASS OBJC_ROOT_CLASS
#define NS_UNAVAILABLE UNAVAILABLE_ATTRIBUTE
#define NS_AUTOMATED_REFCOUNT_UNAVAILABLE OBJC_ARC_UNAVAILABLE
#define NS_AUTOMATED_REFCOUNT_WEAK_UNAVAILABLE __attribute__((objc_arc_weak_reference_unavailable))
#define NS_NONATOMIC_IOSONLY atomic
#define NS_BLOCKS_AVAILABLE 1

#define NS_AVAILABLE(...)
#define NS_AVAILABLE_IOS(...)
#define NS_AVAILABLE_MAC(...)
#define NS_CLASS_AVAILABLE(...)
#define NS_CLASS_AVAILABLE_IOS(...)
#define NS_CLASS_AVAILABLE_MAC(...)
#define NS_CLASS_DEPRECATED(...)
#define NS_CLASS_DEPRECATED_IOS(...)
#define NS_CLASS_DEPRECATED_MAC(...)
#define NS_DEPRECATED(...)
#define NS_DEPRECATED_IOS(...)
#define NS_DEPRECATED_MAC(...)
#define NS_ENUM_AVAILABLE(...)
#define NS_ENUM_AVAILABLE_IOS(...)
#define NS_ENUM_AVAILABLE_MAC(...)
#define NS_ENUM_DEPRECATED(...)
#define NS_ENUM_DEPRECATED_IOS(...)
#define NS_ENUM_DEPRECATED_MAC(...)
#define NS_EXTENSION_UNAVAILABLE(...)
#define NS_EXTENSION_UNAVAILABLE_IOS(...)
#define NS_EXTENSION_UNAVAILABLE_MAC(...)

#define NS_EXTENSIBLE_STRING_ENUM
#define NS_REFINED_FOR_SWIFT
#define NS_STRING_ENUM
#define NS_SWIFT_ASYNC(...)
#define NS_SWIFT_ASYNC_NAME(...)
#define NS_SWIFT_BRIDGED_TYPEDEF
#define NS_SWIFT_DISABLE_ASYNC
#define NS_SWIFT_NAME(...)
#define NS_SWIFT_NONISOLATED
#define NS_SWIFT_NONSENDABLE
#define NS_SWIFT_NOTHROW
#define NS_SWIFT_SENDABLE
#define NS_SWIFT_UI_ACTOR
#define NS_SWIFT_UNAVAILABLE(...)
#define NS_SWIFT_UNAVAILABLE_FROM_ASYNC(...)
#define NS_TYPED_ENUM
#define NS_TYPED_EXTENSIBLE_ENUM

// Each argument is evaluated once.
#ifndef MIN
#define MIN(a, b) NS_CHOOSE_(a, <, b, __COUNTER__)
#endif
#ifndef MAX
#define MAX(a, b) NS_CHOOSE_(a, >, b, __COUNTER__)
#endif
#ifndef ABS
#define ABS(a)                                                                                               \
    ({                                                                                                       \
        __typeof__(a) ns_value_ = (a);                                                                       \
        ns_value_ < 0 ? -ns_value_ : ns_value_;                                                              \
    })
#endif
#define NS_JOIN_(first, second) first##second
#define NS_CHOOSE_(a, beats, b, id)                                                                          \
    ({                                                                                                       \
        __typeof__(a) NS_JOIN_(ns_a_, id) = (a);                                                             \
        __typeof__(b) NS_JOIN_(ns_b_, id) = (b);                                                             \
        NS_JOIN_(ns_a_, id) beats NS_JOIN_(ns_b_, id) ? NS_JOIN_(ns_a_, id) : NS_JOIN_(ns_b_, id);           \
    })

#ifndef TRUE
#define TRUE 1
#endif
#ifndef FALSE
#define FALSE 0
#endif
