// Each way for a test to fail. Failing.out has the report, whose form is Xcode's.

#import <XCTest/XCTest.h>

@interface Failing : XCTestCase
@end

@implementation Failing

- (void)testAssertions {
    XCTAssertEqual(1 + 1, 3, @"of %d", 7);
    XCTAssertEqualObjects(@"你好", @"<&\"\x01>");
    XCTAssertEqualWithAccuracy(0.5, 1.0, 0.25);
    XCTAssertNil(@1);
    XCTAssertTrue(NO);
    XCTAssertThrows(@1);
    XCTAssertNoThrow([NSException raise:@"Boom" format:@"why"]);
    XCTFail(@"last");
}

- (void)testCrashes {
    raise(SIGKILL);
}

- (void)testExits {
    exit(0);
}

- (void)testHangs {
    pause();
}

- (void)testIssues {
    XCTSourceCodeLocation *location = [[XCTSourceCodeLocation alloc] initWithFilePath:@"Matcher.m"
                                                                           lineNumber:9];
    XCTMutableIssue *issue = [[XCTMutableIssue alloc] initWithType:XCTIssueTypeAssertionFailure
                                                compactDescription:@"no match"];
    issue.sourceCodeContext = [[XCTSourceCodeContext alloc] initWithLocation:location];
    [self recordIssue:issue];
}

- (void)testPasses {
}

- (void)testStopsEarly {
    self.continueAfterFailure = NO;
    XCTFail(@"first");
    XCTFail(@"second");
}

- (void)testThrows {
    [NSException raise:@"Boom" format:@"why"];
}

- (void)testTimesOut {
    [self expectationWithDescription:@"never"];
    [self waitForExpectationsWithTimeout:0.01 handler:nil];
}

- (void)testWaitsForNothing {
    [self expectationWithDescription:@"forgotten"];
}

@end
