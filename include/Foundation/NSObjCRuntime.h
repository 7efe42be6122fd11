// Logging, names as strings, and the small types that many classes share.

#pragma once

#import <Foundation/NSMacros.h>
#include <stdarg.h>
#include <stdint.h>

@class NSString, Protocol;

NS_ASSUME_NONNULL_BEGIN

typedef NSString *NSExceptionName;
typedef NSString *NSRunLoopMode;
typedef double NSTimeInterval;

FOUNDATION_EXPORT const double NSFoundationVersionNumber;
#define NSFoundationVersionNumber10_4 567.0
#define NSFoundationVersionNumber10_5 677.00
#define NSFoundationVersionNumber10_6 751.00
#define NSFoundationVersionNumber10_7 833.10
#define NSFoundationVersionNumber10_8 945.00
#define NSFoundationVersionNumber10_9 1056
#define NSFoundationVersionNumber10_10 1151.16
#define NSFoundationVersionNumber10_10_Max 1199
#define NSFoundationVersionNumber10_11 1252
#define NSFoundationVersionNumber10_11_Max 1299

static const NSInteger NSNotFound = NSIntegerMax;

typedef NS_CLOSED_ENUM(NSInteger, NSComparisonResult) {
    NSOrderedAscending = -1L,
    NSOrderedSame,
    NSOrderedDescending,
};

typedef NSComparisonResult (^NSComparator)(id first, id second);

typedef NS_OPTIONS(NSUInteger, NSEnumerationOptions) {
    NSEnumerationConcurrent = 1UL << 0,
    NSEnumerationReverse = 1UL << 1,
};

typedef NS_OPTIONS(NSUInteger, NSSortOptions) {
    NSSortConcurrent = 1UL << 0,
    NSSortStable = 1UL << 4,
};

typedef NS_ENUM(NSInteger, NSQualityOfService) {
    NSQualityOfServiceUserInteractive = 0x21,
    NSQualityOfServiceUserInitiated = 0x19,
    NSQualityOfServiceUtility = 0x11,
    NSQualityOfServiceBackground = 0x09,
    NSQualityOfServiceDefault = -1,
};

/// Writes a line to standard error, after the time, the process and the thread.
FOUNDATION_EXPORT void NSLog(NSString *format, ...) NS_FORMAT_FUNCTION(1, 2);
FOUNDATION_EXPORT void NSLogv(NSString *format, va_list arguments) NS_FORMAT_FUNCTION(1, 0);

FOUNDATION_EXPORT NSString *NSStringFromClass(Class aClass);
FOUNDATION_EXPORT Class _Nullable NSClassFromString(NSString *name);
FOUNDATION_EXPORT NSString *NSStringFromSelector(SEL selector);
FOUNDATION_EXPORT SEL NSSelectorFromString(NSString *name);
FOUNDATION_EXPORT NSString *NSStringFromProtocol(Protocol *protocol);
FOUNDATION_EXPORT Protocol *_Nullable NSProtocolFromString(NSString *name);

/// Reads the first type of an encoding, and returns the rest.
FOUNDATION_EXPORT const char *NSGetSizeAndAlignment(const char *encoding, NSUInteger *_Nullable size,
                                                    NSUInteger *_Nullable alignment);

NS_ASSUME_NONNULL_END
