// Following the tests as they run. Add an observer in +load to hear of all of them.

#pragma once

#import <XCTest/XCTestCase.h>

NS_ASSUME_NONNULL_BEGIN

@protocol XCTestObservation <NSObject>
@optional
- (void)testBundleWillStart:(NSBundle *)bundle;
- (void)testBundleDidFinish:(NSBundle *)bundle;
- (void)testSuiteWillStart:(XCTestSuite *)suite;
- (void)testSuiteDidFinish:(XCTestSuite *)suite;
- (void)testCaseWillStart:(XCTestCase *)testCase;
- (void)testCaseDidFinish:(XCTestCase *)testCase;
- (void)testCase:(XCTestCase *)testCase didRecordIssue:(XCTIssue *)issue;
- (void)testCase:(XCTestCase *)testCase
    didFailWithDescription:(NSString *)description
                    inFile:(nullable NSString *)path
                    atLine:(NSUInteger)line;
@end

@interface XCTestObservationCenter : NSObject
@property (class, readonly) XCTestObservationCenter *sharedTestObservationCenter;
- (void)addTestObserver:(id<XCTestObservation>)observer;
- (void)removeTestObserver:(id<XCTestObservation>)observer;
@end

NS_ASSUME_NONNULL_END
