// Exceptions.

#pragma once

#import <Foundation/NSString.h>

@class NSArray<ObjectType>, NSDictionary<KeyType, ObjectType>, NSNumber;

NS_ASSUME_NONNULL_BEGIN

FOUNDATION_EXPORT NSExceptionName const NSGenericException;
FOUNDATION_EXPORT NSExceptionName const NSRangeException;
FOUNDATION_EXPORT NSExceptionName const NSInvalidArgumentException;
FOUNDATION_EXPORT NSExceptionName const NSInternalInconsistencyException;
FOUNDATION_EXPORT NSExceptionName const NSMallocException;
FOUNDATION_EXPORT NSExceptionName const NSObjectInaccessibleException;
FOUNDATION_EXPORT NSExceptionName const NSObjectNotAvailableException;
FOUNDATION_EXPORT NSExceptionName const NSDestinationInvalidException;

@interface NSException : NSObject <NSCopying, NSSecureCoding>

+ (NSException *)exceptionWithName:(NSExceptionName)name
                            reason:(nullable NSString *)reason
                          userInfo:(nullable NSDictionary *)userInfo;
- (instancetype)initWithName:(NSExceptionName)name
                      reason:(nullable NSString *)reason
                    userInfo:(nullable NSDictionary *)userInfo;

@property (readonly, copy) NSExceptionName name;
@property (nullable, readonly, copy) NSString *reason;
@property (nullable, readonly, copy) NSDictionary *userInfo;
@property (readonly, copy) NSArray<NSNumber *> *callStackReturnAddresses;
@property (readonly, copy) NSArray<NSString *> *callStackSymbols;

- (void)raise;
+ (void)raise:(NSExceptionName)name format:(NSString *)format, ... NS_FORMAT_FUNCTION(2, 3);
+ (void)raise:(NSExceptionName)name
       format:(NSString *)format
    arguments:(va_list)arguments NS_FORMAT_FUNCTION(2, 0);

@end

/// Called before an uncaught exception ends the program.
typedef void NSUncaughtExceptionHandler(NSException *exception);

FOUNDATION_EXPORT NSUncaughtExceptionHandler *_Nullable NSGetUncaughtExceptionHandler(void);
FOUNDATION_EXPORT void NSSetUncaughtExceptionHandler(NSUncaughtExceptionHandler *_Nullable handler);

FOUNDATION_EXPORT NSString *const NSAssertionHandlerKey;

/// Logs a failed assertion, and raises NSInternalInconsistencyException.
@interface NSAssertionHandler : NSObject
/// The thread's own if its dictionary has one under NSAssertionHandlerKey.
@property (class, readonly, strong) NSAssertionHandler *currentHandler;
- (void)handleFailureInMethod:(SEL)selector
                       object:(id)object
                         file:(NSString *)file
                   lineNumber:(NSInteger)line
                  description:(nullable NSString *)format, ...;
- (void)handleFailureInFunction:(NSString *)function
                           file:(NSString *)file
                     lineNumber:(NSInteger)line
                    description:(nullable NSString *)format, ...;
@end

// clang-format off
#ifdef NS_BLOCK_ASSERTIONS
#define NSAssert(condition, ...) do {} while (0)
#define NSCAssert(condition, ...) do {} while (0)
#else
#define NS_ASSERT_(condition, place, ...) \
    do { \
        if (__builtin_expect(!(condition), 0)) { \
            [[NSAssertionHandler currentHandler] place \
                                                  file:(NSString *)[NSString stringWithUTF8String:__FILE__] \
                                            lineNumber:__LINE__ \
                                           description:__VA_ARGS__]; \
        } \
    } while (0)
#define NSAssert(condition, ...) NS_ASSERT_((condition), handleFailureInMethod:_cmd object:self, __VA_ARGS__)
#define NSCAssert(condition, ...) \
    NS_ASSERT_((condition), handleFailureInFunction:(NSString *)[NSString stringWithUTF8String:__PRETTY_FUNCTION__], __VA_ARGS__)
#endif

#define NSParameterAssert(condition) NSAssert((condition), @"Invalid parameter not satisfying: %@", @#condition)
#define NSCParameterAssert(condition) NSCAssert((condition), @"Invalid parameter not satisfying: %@", @#condition)
#define NSAssert1 NSAssert
#define NSAssert2 NSAssert
#define NSAssert3 NSAssert
#define NSAssert4 NSAssert
#define NSAssert5 NSAssert
#define NSCAssert1 NSCAssert
#define NSCAssert2 NSCAssert
#define NSCAssert3 NSCAssert
#define NSCAssert4 NSCAssert
#define NSCAssert5 NSCAssert


#define NS_DURING @try {
#define NS_HANDLER } @catch (NSException *localException) {
#define NS_ENDHANDLER }
// clang-format on
#define NS_VALUERETURN(value, type) return (value)
#define NS_VOIDRETURN return

NS_ASSUME_NONNULL_END
