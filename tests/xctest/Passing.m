// Every assertion holding, and the order of set-up and teardown.

@import XCTest;

static NSMutableArray *steps;

@interface XCTestObservationCenter (Private)
- (void)_suspendObservationForBlock:(void (^)(void))block;
@end

@interface Passing : XCTestCase
@end

@implementation Passing

- (void)testAssertions {
    XCTAssert(1);
    XCTAssertTrue(YES, @"with %@", @"a message");
    XCTAssertFalse(NO);
    XCTAssertNil(nil);
    XCTAssertNotNil(self);
    XCTAssertEqual(1, 1.0);
    XCTAssertNotEqual([NSObject class], [NSString class]);
    XCTAssertEqualObjects((@[ @1, @2 ]), (@[ @1, @2 ]));
    XCTAssertEqualObjects(nil, nil);
    XCTAssertNotEqualObjects(@"a", nil);
    XCTAssertIdentical(self, self);
    XCTAssertNotIdentical([NSObject new], self);
    XCTAssertEqualWithAccuracy(1u, 2u, 1u);
    XCTAssertNotEqualWithAccuracy(1.0, NAN, 9.0);
    XCTAssertGreaterThan(2, 1);
    XCTAssertGreaterThanOrEqual(2, 2);
    XCTAssertLessThan(1, 2);
    XCTAssertLessThanOrEqual(2, 2);
    XCTAssertThrows(@[][0]);
    XCTAssertThrowsSpecific(@[][0], NSException);
    XCTAssertThrowsSpecificNamed(@[][0], NSException, NSRangeException);
    XCTAssertNoThrow(@[].count);
    XCTAssertNoThrowSpecific(@[][0], NSString);
    XCTAssertNoThrowSpecificNamed(@[][0], NSException, NSGenericException);
}

- (void)testSkips {
    XCTSkipUnless(YES);
    XCTSkipIf(1 + 1 == 2, @"arithmetic works");
    XCTFail();
}

- (void)testExpectsAFailure {
    XCTExpectFailureInBlock(@"known", ^{
        XCTFail();
    });
    XCTAssertTrue(self.testRun.hasSucceeded);
}

- (void)testMeasures {
    __block int runs = 0;
    [self measureBlock:^{
        runs++;
    }];
    XCTAssertEqual(runs, 10);
}

- (void)testKnowsThatItIsATest {
    XCTAssertNotNil(NSClassFromString(@"XCTestCase"));
}

- (void)testWaits {
    XCTAssertTrue(@(__FILE__).isAbsolutePath);
    XCTestExpectation *twice = [self expectationWithDescription:@"twice"];
    twice.expectedFulfillmentCount = 2;
    dispatch_async(dispatch_get_main_queue(), ^{
        [twice fulfill];
    });
    dispatch_async(dispatch_get_global_queue(0, 0), ^{
        [twice fulfill];
    });
    NSMutableDictionary *state = [NSMutableDictionary dictionary];
    [self keyValueObservingExpectationForObject:state keyPath:@"done" expectedValue:@YES];
    [self expectationForNotification:@"Done" object:nil handler:nil];
    [self expectationForPredicate:[NSPredicate predicateWithFormat:@"done == YES"] evaluatedWithObject:state
                          handler:nil];
    [NSTimer scheduledTimerWithTimeInterval:0.01 repeats:NO block:^(NSTimer *timer) {
        state[@"done"] = @YES;
        [NSNotificationCenter.defaultCenter postNotificationName:@"Done" object:nil];
    }];
    [self waitForExpectationsWithTimeout:30 handler:^(NSError *error) {
        XCTAssertNil(error);
    }];
}

- (void)testWaiterResults {
    XCTestExpectation *first = [[XCTestExpectation alloc] initWithDescription:@"first"];
    XCTestExpectation *second = [[XCTestExpectation alloc] initWithDescription:@"second"];
    XCTestExpectation *never = [[XCTestExpectation alloc] initWithDescription:@"never"];
    XCTAssertEqual([XCTWaiter waitForExpectations:@[ never ] timeout:0.01], XCTWaiterResultTimedOut);
    never.inverted = YES;
    XCTAssertEqual([XCTWaiter waitForExpectations:@[ never ] timeout:0.01], XCTWaiterResultCompleted);
    [never fulfill];
    XCTAssertEqual([XCTWaiter waitForExpectations:@[ never ] timeout:30], XCTWaiterResultInvertedFulfillment);
    [second fulfill];
    [first fulfill];
    XCTAssertEqual(([XCTWaiter waitForExpectations:@[ first, second ] timeout:30 enforceOrder:YES]),
                   XCTWaiterResultIncorrectOrder);
}

- (void)testRunsAnotherTest {
    XCTestSuite *suite = [XCTestSuite testSuiteWithName:@"inner"];
    [suite addTest:[Passing testCaseWithSelector:@selector(failTwice)]];
    [suite addTest:[Passing testCaseWithSelector:@selector(testSkips)]];
    id center = XCTestObservationCenter.sharedTestObservationCenter;
    [center _suspendObservationForBlock:^{
        [suite runTest];
    }];
    XCTestSuiteRun *run = (XCTestSuiteRun *)suite.testRun;
    XCTAssertEqualObjects(
        (@[ @(run.executionCount), @(run.failureCount), @(run.unexpectedExceptionCount), @(run.skipCount) ]),
        (@[ @2, @1, @1, @1 ]));
    XCTAssertTrue([run.testRuns[0] isKindOfClass:XCTestCaseRun.class]);
    XCTAssertTrue(self.testRun.hasSucceeded);
}

- (void)failTwice {
    [XCTContext runActivityNamed:@"failing" block:^(id<XCTActivity> activity) {
        XCTAssertNotEqualObjects(activity.name, @"failing");
    }];
    (void)@[][0];
}

- (int)testReturnsSomething {
    abort();
}

@end

@interface OlderOverride : XCTestCase
@property NSString *heard;
@end

@implementation OlderOverride

- (void)recordFailureWithDescription:(NSString *)text
                              inFile:(NSString *)path
                              atLine:(NSUInteger)line
                            expected:(BOOL)expected {
    if (self.heard) {
        [super recordFailureWithDescription:text inFile:path atLine:line expected:expected];
    }
    self.heard = text;
}

- (void)testHearsOfFailures {
    XCTFail(@"swallowed");
    NSAssert([self.heard isEqual:@"failed - swallowed"], @"heard %@", self.heard);
    XCTExpectFailure(@"passed on");
    XCTFail();
}

@end

@interface Observer : NSObject <XCTestObservation>
@end

@implementation Observer

+ (void)load {
    [XCTestObservationCenter.sharedTestObservationCenter addTestObserver:[self new]];
}

- (void)testSuiteDidFinish:(XCTestSuite *)suite {
    printf("observed %s: %d\n", suite.name.UTF8String, (int)suite.testRun.executionCount);
}

@end

@interface Steps : XCTestCase
@end

@implementation Steps

+ (void)setUp {
    steps = [NSMutableArray arrayWithObject:@"+setUp"];
}

- (BOOL)setUpWithError:(NSError **)error {
    [steps addObject:@"setUpWithError"];
    return YES;
}

- (void)setUp {
    [steps addObject:@"setUp"];
}

- (void)testOrder {
    for (NSString *name in @[ @"block1", @"block2" ]) {
        [self addTeardownBlock:^{
            [steps addObject:name];
        }];
    }
}

- (void)tearDown {
    [steps addObject:@"tearDown"];
}

+ (void)tearDown {
    puts([steps componentsJoinedByString:@" "].UTF8String);
}

@end
