// The record of one run of a test. A suite's counts take in those of its tests.

#pragma once

#import <XCTest/XCTIssue.h>

@class XCTest;

NS_ASSUME_NONNULL_BEGIN

@interface XCTestRun : NSObject

+ (instancetype)testRunWithTest:(XCTest *)test;
- (instancetype)initWithTest:(XCTest *)test;
@property (readonly, strong) XCTest *test;

- (void)start;
- (void)stop;
@property (readonly, copy, nullable) NSDate *startDate;
@property (readonly, copy, nullable) NSDate *stopDate;
@property (readonly) NSTimeInterval totalDuration;
@property (readonly) NSTimeInterval testDuration;

@property (readonly) NSUInteger testCaseCount;
@property (readonly) NSUInteger executionCount;
@property (readonly) NSUInteger skipCount;
@property (readonly) NSUInteger failureCount;
@property (readonly) NSUInteger unexpectedExceptionCount;
@property (readonly) NSUInteger totalFailureCount;
@property (readonly) BOOL hasSucceeded;
@property (readonly) BOOL hasBeenSkipped;

- (void)recordIssue:(XCTIssue *)issue;
- (void)recordFailureWithDescription:(NSString *)description
                              inFile:(nullable NSString *)path
                              atLine:(NSUInteger)line
                            expected:(BOOL)expected;

@end

@interface XCTestCaseRun : XCTestRun
@end

@interface XCTestSuiteRun : XCTestRun
@property (readonly, copy) NSArray<XCTestRun *> *testRuns;
- (void)addTestRun:(XCTestRun *)run;
@end

NS_ASSUME_NONNULL_END
