// Test cases. A test is a method that starts with `test`, and takes and returns nothing.

#pragma once

#import <XCTest/XCTestSuite.h>

NS_ASSUME_NONNULL_BEGIN

typedef NSString *XCTPerformanceMetric;
FOUNDATION_EXPORT XCTPerformanceMetric const XCTPerformanceMetric_WallClockTime;

@interface XCTestCase : XCTest

// These run once around all of a class's tests.
+ (void)setUp;
+ (void)tearDown;

/// The blocks run after the test and before -tearDown, last first.
- (void)addTeardownBlock:(void (^)(void))block;
@property BOOL continueAfterFailure;

- (void)recordIssue:(XCTIssue *)issue;
- (void)recordFailureWithDescription:(NSString *)description
                              inFile:(NSString *)path
                              atLine:(NSUInteger)line
                            expected:(BOOL)expected;

/// Runs the block ten times, and prints the times.
- (void)measureBlock:(NS_NOESCAPE void (^)(void))block;
- (void)measureMetrics:(NSArray<XCTPerformanceMetric> *)metrics
    automaticallyStartMeasuring:(BOOL)automatically
                       forBlock:(NS_NOESCAPE void (^)(void))block;
- (void)startMeasuring;
- (void)stopMeasuring;
@property (class, readonly, copy) NSArray<XCTPerformanceMetric> *defaultPerformanceMetrics;

// For classes that make their tests at run time.
+ (instancetype)testCaseWithInvocation:(nullable NSInvocation *)invocation;
+ (nullable instancetype)testCaseWithSelector:(SEL)selector;
- (instancetype)initWithInvocation:(nullable NSInvocation *)invocation;
- (instancetype)initWithSelector:(SEL)selector;
@property (class, readonly, copy) NSArray<NSInvocation *> *testInvocations;
@property (class, readonly) XCTestSuite *defaultTestSuite;
@property (strong, nullable) NSInvocation *invocation;
- (void)invokeTest;
/// Private on a Mac. Test frameworks replace it to hide their own base classes.
+ (NSArray<Class> *)allSubclasses;

@end

NS_ASSUME_NONNULL_END
