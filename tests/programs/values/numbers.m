// Expected values: Apple's documentation, remembered Mac output, and printf as a model.

#import <Foundation/Foundation.h>

#include "check.h"

static void typesAndOrder(void) {
    CHECK_OBJECTS(NSStringFromClass([@1 class]), @"__NSCFNumber");
    CHECK((__bridge CFBooleanRef) @YES == kCFBooleanTrue);
    CHECK_STRING([@((unsigned char)200) objCType], "s");
    CHECK_STRING([@2.0f objCType], "f");
    CHECK_STRING([@(ULLONG_MAX) objCType], "Q");
    CHECK_OBJECTS(@1, @1.0);
    CHECK_EQUAL([@YES hash], [@1.0 hash]);
    CHECK_EQUAL([@(LLONG_MAX) compare:@0x1p63], NSOrderedAscending);
    CHECK_EQUAL([@(LLONG_MIN) longLongValue], LLONG_MIN);
}

static void describesAsPrintfDoes(void) {
    srand48(1);
    for (int round = 0; round < 20000; round++) {
        double value = (drand48() - 0.5) * pow(10, lrand48() % 50 - 25);
        char expected[40];
        snprintf(expected, sizeof expected, "%.16g", value);
        CHECK_STRING([@(value) stringValue].UTF8String, expected);
    }
}

static NSDecimalNumber *decimal(NSString *text) {
    return [NSDecimalNumber decimalNumberWithString:text];
}

static void decimals(void) {
    CHECK_OBJECTS([decimal(@"0.1") decimalNumberByAdding:decimal(@"0.2")].stringValue, @"0.3");
    CHECK_OBJECTS([decimal(@"1.5") decimalNumberByRaisingToPower:3], @3.375);
    CHECK_OBJECTS([decimal(@"-1") decimalNumberByDividingBy:decimal(@"8")].stringValue, @"-0.125");
    CHECK_OBJECTS(decimal(@"x"), NSDecimalNumber.notANumber);
    CHECK_THROWS(NSDecimalNumberDivideByZeroException,
                 [decimal(@"1") decimalNumberByDividingBy:decimal(@"0")]);
    NSDecimal value = decimal(@"1.25").decimalValue;
    NSDecimalRound(&value, &value, 1, NSRoundBankers);
    CHECK_OBJECTS(NSDecimalString(&value, nil), @"1.2");
}

static void boxesDataAndErrors(void) {
    CHECK_OBJECTS([@(CGRectMake(1, 2, 3, 4.5)) description], @"NSRect: {{1, 2}, {3, 4.5}}");
    CHECK_EQUAL([NSValue valueWithRange:NSMakeRange(1, 2)].rangeValue.length, 2);
    NSMutableData *data = [NSMutableData dataWithBytes:"ab" length:2];
    [data appendData:data];
    [data replaceBytesInRange:NSMakeRange(1, 2) withBytes:"c" length:1];
    CHECK_OBJECTS(data.description, @"{length = 3, bytes = 0x616362}");
    CHECK_OBJECTS([[NSData alloc] initWithBase64EncodedString:@"YWNi" options:0], data);
    CHECK_THROWS(NSRangeException, [data subdataWithRange:NSMakeRange(2, 2)]);
    CHECK_OBJECTS([NSError errorWithDomain:@"D" code:1 userInfo:nil].description,
                  @"Error Domain=D Code=1 \"(null)\"");
    NSUUID *identifier = [NSUUID UUID];
    CHECK_OBJECTS([[NSUUID alloc] initWithUUIDString:identifier.UUIDString], identifier);
}

int main(void) {
    @autoreleasepool {
        typesAndOrder();
        describesAsPrintfDoes();
        decimals();
        boxesDataAndErrors();
    }
}
