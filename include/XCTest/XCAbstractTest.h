// What test cases and suites have in common.

#pragma once

#import <XCTest/XCTestRun.h>

NS_ASSUME_NONNULL_BEGIN

@interface XCTest : NSObject
@property (readonly, copy) NSString *name;
@property (readonly) NSUInteger testCaseCount;
@property (readonly, nullable) XCTestRun *testRun;
@property (readonly, nullable) Class testRunClass;
- (void)runTest;
- (void)performTest:(XCTestRun *)run;

// These run around each test, in this order.
- (BOOL)setUpWithError:(NSError **)error;
- (void)setUp;
- (void)tearDown;
- (BOOL)tearDownWithError:(NSError **)error;
@end

NS_ASSUME_NONNULL_END
