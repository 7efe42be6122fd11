// Muddled patterns and text, and extreme values, give an answer or nil. The expected values are invariants.

#import <Foundation/Foundation.h>

#include "dates.h"

static NSString *Muddle(NSString *marks) {
    NSMutableString *text = [NSMutableString string];
    for (long count = RandomBelow(8); count--;) {
        NSString *mark = [marks substringWithRange:NSMakeRange(RandomBelow(marks.length), 1)];
        for (long width = RandomBelow(3) ? 1 : RandomBelow(8); width--;)
            [text appendString:mark];
    }
    return text;
}

static double ExtremeDouble(void) {
    double values[] = {0, -0.0, 1e-320, 1e300, -1e300, 1e13, -1e13, 999.9995, INFINITY, -INFINITY, NAN};
    return values[RandomBelow(sizeof values / sizeof *values)];
}

static NSInteger ExtremeInteger(void) {
    NSInteger values[] = {0, 1, -1, 5, 61, INT_MAX, INT_MIN, NSIntegerMin, NSIntegerMax - 1, NSIntegerMax};
    return values[RandomBelow(sizeof values / sizeof *values)];
}

static NSDate *ExtremeDate(void) {
    return [NSDate dateWithTimeIntervalSinceReferenceDate:ExtremeDouble()];
}

static void checkDateFormatter(void) {
    NSDateFormatter *formatter = [NSDateFormatter new];
    formatter.timeZone = [NSTimeZone timeZoneWithName:@"Europe/Paris"];
    for (int round = 0; round < 10000; round++) {
        formatter.dateFormat = Muddle(@"GyYuQqMLwWdDFgEecahHKkmsSAzZOvVxXj' -年");
        formatter.lenient = round % 2;
        NSString *text = [formatter stringFromDate:ExtremeDate()];
        CHECK(text);
        for (NSString *input in @[ text, Muddle(@"0199-+:/ ZGMTJanPé年−") ])
            CHECK(isfinite([formatter dateFromString:input].timeIntervalSince1970));
        CHECK([NSDateFormatter dateFormatFromTemplate:formatter.dateFormat options:0 locale:nil]);
        CHECK(LocaleNamed(Muddle(@"enZH_-@=;.é年")).decimalSeparator);
    }
}

static void checkNumberFormatter(void) {
    for (int round = 0; round < 5000; round++) {
        NSNumberFormatter *formatter = [NSNumberFormatter new];
        formatter.numberStyle = RandomBelow(11);
        if (RandomBelow(2))
            formatter.format = Muddle(@"#0@,.;E+-%‰¤'*5é");
        if (!RandomBelow(4))
            formatter.minimumFractionDigits = ExtremeInteger();
        if (!RandomBelow(4))
            formatter.groupingSize = ExtremeInteger();
        if (!RandomBelow(4))
            formatter.multiplier = @(ExtremeDouble());
        if (!RandomBelow(4))
            formatter.roundingIncrement = @(ExtremeDouble());
        NSString *text = [formatter stringFromNumber:@(ExtremeDouble())];
        CHECK(text && formatter.format);
        for (NSString *input in @[ text, Muddle(@"0199-+,.E%$ é") ]) {
            NSNumber *number = [formatter numberFromString:input];
            CHECK(!number || [formatter stringFromNumber:number]);
        }
    }
}

static void checkCalendar(void) {
    NSCalendar *calendar = GregorianIn(@"Pacific/Apia");
    for (int round = 0; round < 3000; round++) {
        NSCalendarUnit unit = 1 << RandomBelow(18), other = 1 << RandomBelow(18);
        NSDateComponents *components = [NSDateComponents new];
        [components setValue:ExtremeInteger() forComponent:unit];
        [components setValue:ExtremeInteger() forComponent:other];
        NSDate *date = ExtremeDate();
        CHECK(isfinite([calendar dateFromComponents:components].timeIntervalSince1970));
        CHECK([calendar dateByAddingComponents:components toDate:date options:round % 2]);
        CHECK([calendar components:unit | other fromDate:date toDate:ExtremeDate() options:0]);
        CHECK([calendar rangeOfUnit:unit inUnit:other forDate:date].length > 0);
        [calendar ordinalityOfUnit:unit inUnit:other forDate:date];
        if (round % 10 == 0) {
            NSDate *match = [calendar nextDateAfterDate:date matchingComponents:components
                                                options:NSCalendarMatchStrictly];
            CHECK(!match || fabs(match.timeIntervalSince1970) > 1e12 ||
                  [calendar date:match matchesComponents:components]);
        }
    }
}

int main(void) {
    @autoreleasepool {
        checkDateFormatter();
        checkNumberFormatter();
        checkCalendar();
    }
}
