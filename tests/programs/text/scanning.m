// Expected values are from Apple's documentation, and for edited sets from an array of flags.

#import <Foundation/Foundation.h>

#include "check.h"

static void check_named_sets(void) {
    CHECK([NSCharacterSet.letterCharacterSet characterIsMember:0x4e2d]);
    CHECK([NSCharacterSet.symbolCharacterSet longCharacterIsMember:0x1f600]);
    CHECK([NSCharacterSet.alphanumericCharacterSet isSupersetOfSet:NSCharacterSet.decimalDigitCharacterSet]);
    NSMutableCharacterSet *set = NSMutableCharacterSet.alphanumericCharacterSet;
    [set addCharactersInString:@"_"];
    CHECK_RANGE([@"a_中。" rangeOfCharacterFromSet:set.invertedSet], 3, 1);
    CHECK(![NSCharacterSet.alphanumericCharacterSet characterIsMember:'_']);
    NSCharacterSet *few = [NSCharacterSet characterSetWithCharactersInString:@"a😀"];
    CHECK_OBJECTS([NSCharacterSet characterSetWithBitmapRepresentation:few.bitmapRepresentation], few);
}

static void check_edits_against_a_model(void) {
    NSMutableCharacterSet *set = [NSMutableCharacterSet new];
    BOOL model[300] = {0};
    srandom(3);
    for (int step = 0; step < 1000; step++) {
        NSRange range = NSMakeRange(random() % 280, random() % 20);
        BOOL adds = random() % 2;
        adds ? [set addCharactersInRange:range] : [set removeCharactersInRange:range];
        memset(model + range.location, adds, range.length);
        [set invert];
        for (unichar unit = 0; unit < 300; unit++) {
            model[unit] = !model[unit];
            CHECK_EQUAL([set characterIsMember:unit], model[unit]);
        }
    }
}

static void check_scanner(void) {
    NSScanner *scanner = [NSScanner scannerWithString:@" Price: -1.5e1 0xFF 99999999999 名字;x \n"];
    NSString *text;
    double real;
    unsigned hex;
    int whole;
    CHECK(![scanner scanInt:&whole] && scanner.scanLocation == 0);
    CHECK([scanner scanString:@"PRICE:" intoString:&text]);
    CHECK_OBJECTS(text, @"Price:");
    CHECK([scanner scanDouble:&real] && real == -15);
    CHECK([scanner scanHexInt:&hex] && hex == 255);
    CHECK([scanner scanInt:&whole] && whole == INT_MAX);
    CHECK([scanner scanUpToString:@";" intoString:&text]);
    CHECK_OBJECTS(text, @"名字");
    CHECK(![scanner scanCharactersFromSet:NSCharacterSet.letterCharacterSet intoString:NULL]);
    CHECK([scanner scanUpToCharactersFromSet:NSCharacterSet.whitespaceCharacterSet intoString:NULL] &&
          scanner.atEnd);
    NSDecimal decimal;
    CHECK([[NSScanner scannerWithString:@" 0.10x"] scanDecimal:&decimal]);
    CHECK_OBJECTS([NSDecimalNumber decimalNumberWithDecimal:decimal].stringValue, @"0.1");
    CHECK_THROWS(NSRangeException, scanner.scanLocation = 99);
}

static void check_scattered_edits(void) {
    enum {
        END = 0x110000,
        SPAN = 3000
    };
    for (NSUInteger base = 0; base < END; base += END - SPAN) {
        NSMutableCharacterSet *set = [NSMutableCharacterSet new];
        BOOL model[SPAN] = {0};
        for (int step = 1; step <= 1000; step++) {
            NSUInteger start = random() % SPAN, length = random() % (step % 20 ? 4 : 200);
            NSRange range = NSMakeRange(base + start, MIN(length, SPAN - start));
            BOOL adds = random() % 2;
            NSCharacterSet *before = step % 100 ? nil : [set copy];
            BOOL was_member = model[start];
            adds ? [set addCharactersInRange:range] : [set removeCharactersInRange:range];
            memset(model + start, adds, range.length);
            if (!before) {
                continue;
            }
            CHECK_EQUAL([before longCharacterIsMember:base + start], was_member);
            NSCharacterSet *inverse = set.invertedSet;
            NSCharacterSet *twin =
                [NSCharacterSet characterSetWithBitmapRepresentation:set.bitmapRepresentation];
            CHECK([set isEqual:twin] && set.hash == twin.hash);
            for (UTF32Char index = 0; index < SPAN; index++) {
                CHECK_EQUAL([set longCharacterIsMember:base + index], model[index]);
                CHECK_EQUAL([twin longCharacterIsMember:base + index], model[index]);
                CHECK_EQUAL([inverse longCharacterIsMember:base + index], !model[index]);
            }
        }
    }
}

int main(void) {
    @autoreleasepool {
        check_named_sets();
        check_edits_against_a_model();
        check_scanner();
        check_scattered_edits();
    }
}
