// Expected values are from UTS #35, the CLDR, Apple's documentation, and `printf` as a model.
// env: LC_ALL=en_US.UTF-8

#import <Foundation/Foundation.h>

#include "dates.h"

static NSNumberFormatter *Styled(NSNumberFormatterStyle style, NSString *locale) {
    NSNumberFormatter *formatter = [NSNumberFormatter new];
    formatter.numberStyle = style;
    formatter.locale = LocaleNamed(locale);
    return formatter;
}

static NSString *Write(NSNumberFormatterStyle style, NSString *locale, NSNumber *number) {
    return [Styled(style, locale) stringFromNumber:number];
}

static NSString *ByPattern(NSString *pattern, NSNumber *number) {
    NSNumberFormatter *formatter = [NSNumberFormatter new];
    formatter.positiveFormat = pattern;
    return [formatter stringFromNumber:number];
}

static void checkStyles(void) {
    CHECK_OBJECTS(Write(NSNumberFormatterNoStyle, @"en_US", @1234.5678), @"1235");
    CHECK_OBJECTS(Write(NSNumberFormatterDecimalStyle, @"en_US", @1234.5678), @"1,234.568");
    CHECK_OBJECTS(Write(NSNumberFormatterDecimalStyle, @"fr_FR", @-1234567.5), @"-1\u202f234\u202f567,5");
    CHECK_OBJECTS(Write(NSNumberFormatterDecimalStyle, @"en_IN", @123456789), @"12,34,56,789");
    CHECK_OBJECTS(Write(NSNumberFormatterDecimalStyle, @"en_US", @(ULLONG_MAX)),
                  @"18,446,744,073,709,551,615");
    CHECK_OBJECTS(Write(NSNumberFormatterDecimalStyle, @"en_US", @(-INFINITY)), @"-∞");
    CHECK_OBJECTS(Write(NSNumberFormatterPercentStyle, @"en_US", @0.123), @"12%");
    CHECK_OBJECTS(Write(NSNumberFormatterScientificStyle, @"en_US", @1234.5678), @"1.2345678E3");
    CHECK_OBJECTS(Write(NSNumberFormatterSpellOutStyle, @"en_US", @-1021.05),
                  @"minus one thousand twenty-one point zero five");
    CHECK_OBJECTS(Write(NSNumberFormatterOrdinalStyle, @"en_US", @1023), @"1,023rd");
    CHECK_OBJECTS(Write(NSNumberFormatterOrdinalStyle, @"en_US", @112), @"112th");
    CHECK_OBJECTS(Write(NSNumberFormatterOrdinalStyle, @"zh_CN", @3), @"第3");
}

static void checkCurrencies(void) {
    CHECK_OBJECTS(Write(NSNumberFormatterCurrencyStyle, @"en_US", @-1234.5678), @"-$1,234.57");
    CHECK_OBJECTS(Write(NSNumberFormatterCurrencyStyle, @"de_DE", @1234.5), @"1.234,50\u00a0€");
    CHECK_OBJECTS(Write(NSNumberFormatterCurrencyStyle, @"ja_JP", @1234.5), @"￥1,234");
    CHECK_OBJECTS(Write(NSNumberFormatterCurrencyISOCodeStyle, @"en_US", @5), @"USD\u00a05.00");
    CHECK_OBJECTS(Write(NSNumberFormatterCurrencyAccountingStyle, @"en_US", @-5), @"($5.00)");
    NSNumberFormatter *formatter = Styled(NSNumberFormatterCurrencyStyle, @"en_US");
    CHECK_OBJECTS(formatter.positiveFormat, @"¤#,##0.00");
    formatter.currencyCode = @"KRW";
    CHECK_OBJECTS([formatter stringFromNumber:@1500.25], @"₩1,500");
}

static void checkPatterns(void) {
    CHECK_OBJECTS(ByPattern(@"#,##0.00", @-1234.5), @"-1,234.50");
    CHECK_OBJECTS(ByPattern(@"#.##", @0.5), @"0.5");
    CHECK_OBJECTS(ByPattern(@"#.00", @0.5), @".50");
    CHECK_OBJECTS(ByPattern(@"'#'000 'o''k'", @7), @"#007 o'k");
    CHECK_OBJECTS(ByPattern(@"0.0‰", @0.01234), @"12.3‰");
    CHECK_OBJECTS(ByPattern(@"@@#", @0.0012345), @"0.00123");
    CHECK_OBJECTS(ByPattern(@"@@@", @12), @"12.0");
    CHECK_OBJECTS(ByPattern(@"0.00E+00", @99999), @"1.00E+05");
    CHECK_OBJECTS(ByPattern(@"##0.####E0", @12345), @"12.345E3");
    CHECK_OBJECTS(ByPattern(@".##", @0), @".0");
    CHECK_OBJECTS(ByPattern(@"@@E0", @0.378), @"3.8E-1");
    CHECK_OBJECTS(ByPattern(@"0.05", @1.234), @"1.25");
    CHECK_OBJECTS(ByPattern(@"$*x#,##0.00", @123), @"$xx123.00");
    NSNumberFormatter *formatter = [NSNumberFormatter new];
    formatter.format = @"0.0;none;(0.0)";
    CHECK_OBJECTS([formatter stringFromNumber:@0], @"none");
    CHECK_OBJECTS([formatter stringFromNumber:@-2], @"(2.0)");
}

static void checkRounding(void) {
    NSNumberFormatter *formatter = [NSNumberFormatter new];
    NSArray *byMode =
        @[ @"3 -2 4 1", @"2 -3 3 0", @"2 -2 3 0", @"3 -3 4 1", @"2 -2 4 0", @"2 -2 3 0", @"3 -3 4 0" ];
    for (NSUInteger mode = 0; mode < byMode.count; mode++) {
        formatter.roundingMode = mode;
        NSMutableArray *texts = [NSMutableArray array];
        for (NSNumber *number in @[ @2.5, @-2.5, @3.5, @0.001 ])
            [texts addObject:[formatter stringFromNumber:number]];
        CHECK_OBJECTS([texts componentsJoinedByString:@" "], byMode[mode]);
    }
    formatter.roundingMode = NSNumberFormatterRoundHalfEven;
    for (int round = 0; round < 3000; round++) {
        // These are exact in few digits, so `printf` rounds the same digits.
        double value = (RandomBelow(2000000000) - 1000000000) / (double)(1 << RandomBelow(8));
        int places = (int)RandomBelow(7);
        char expected[64];
        snprintf(expected, sizeof expected, "%.*f", places, value);
        formatter.minimumFractionDigits = formatter.maximumFractionDigits = places;
        CHECK_STRING([formatter stringFromNumber:@(value)].UTF8String, expected);
        CHECK_EQUAL([formatter numberFromString:@(expected)].doubleValue, atof(expected));
    }
}

static void checkProperties(void) {
    NSNumberFormatter *formatter = Styled(NSNumberFormatterDecimalStyle, @"en_US");
    formatter.minimumFractionDigits = 4;
    CHECK_EQUAL(formatter.maximumFractionDigits, 4);
    formatter.groupingSeparator = @"_";
    formatter.groupingSize = 4;
    formatter.positivePrefix = formatter.plusSign;
    formatter.multiplier = @1000;
    formatter.formatWidth = 14;
    formatter.paddingCharacter = @"*";
    CHECK_OBJECTS([[formatter copy] stringFromNumber:@12.34], @"**+1_2340.0000");
    CHECK_OBJECTS([formatter numberFromString:@"**+1_2340.0000"], @12.34);
    CHECK_OBJECTS([formatter stringForObjectValue:nil], @"");
    CHECK_OBJECTS([formatter stringForObjectValue:@"12"], nil);
}

static void checkReading(void) {
    NSNumberFormatter *formatter = Styled(NSNumberFormatterDecimalStyle, @"en_US");
    CHECK_OBJECTS([formatter numberFromString:@" -1,234.5 "], @-1234.5);
    CHECK_OBJECTS([formatter numberFromString:@"1.5e3"], @1500);
    CHECK_EQUAL([formatter numberFromString:@"9007199254740993"].longLongValue, 9007199254740993);
    for (NSString *text in @[ @"", @"-", @".", @"abc", @"12abc", @"1,23", @"1.2.3", @"$5" ])
        CHECK_OBJECTS([formatter numberFromString:text], nil);
    formatter.maximum = @10;
    formatter.allowsFloats = NO;
    CHECK(![formatter numberFromString:@"11"] && ![formatter numberFromString:@"1.5"] &&
          [formatter numberFromString:@"10"]);
    formatter = Styled(NSNumberFormatterCurrencyStyle, @"fr_FR");
    CHECK_OBJECTS([formatter numberFromString:@"1 234,50 €"], @1234.5);
    CHECK_OBJECTS([formatter numberFromString:@"12,5"], nil);
    formatter.lenient = YES;
    CHECK_OBJECTS([formatter numberFromString:@"12,5"], @12.5);
}

static void checkRoundTripsInEveryLocale(void) {
    NSNumberFormatterStyle styles[] = {0, 1, 2, 3, 4, 5, 6, 8, 10};
    for (NSString *locale in NSLocale.availableLocaleIdentifiers) {
        for (int round = 0; round < 90; round++) {
            NSNumberFormatter *formatter = Styled(styles[round % 9], locale);
            // The scientific style of en_US_POSIX keeps only seven digits.
            NSNumber *number = @((RandomBelow(18000000) - 9000000) >> RandomBelow(24));
            NSString *text = [formatter stringFromNumber:number];
            if (![[formatter numberFromString:text] isEqual:number])
                CHECK_FAIL("%s does not read back in %s", text.UTF8String, locale.UTF8String);
        }
    }
}

static void checkDecimalsAreExact(void) {
    NSNumberFormatter *formatter = Styled(NSNumberFormatterDecimalStyle, @"en_US");
    formatter.maximumFractionDigits = 20;
    formatter.generatesDecimalNumbers = YES;
    NSString *text = @"123,456,789,012,345,678.123456789012345678";
    NSNumber *number = [formatter numberFromString:text];
    CHECK([number isKindOfClass:NSDecimalNumber.class]);
    CHECK_OBJECTS([formatter stringFromNumber:number], text);
    CHECK_OBJECTS([formatter stringFromNumber:NSDecimalNumber.notANumber], @"NaN");
}

static void checkByteCounts(void) {
    NSByteCountFormatter *formatter = [NSByteCountFormatter new];
    NSDictionary *sizes = @{
        @0 : @"Zero KB",
        @1 : @"1 byte",
        @999 : @"999 bytes",
        @1500 : @"2 KB",
        @999999 : @"1 MB",
        @1234567 : @"1.2 MB",
        @1234567890 : @"1.23 GB",
        @(LLONG_MIN) : @"-9.22 EB"
    };
    for (NSNumber *size in sizes)
        CHECK_OBJECTS([formatter stringForObjectValue:size], sizes[size]);
    CHECK_OBJECTS([NSByteCountFormatter stringFromByteCount:1023
                                                 countStyle:NSByteCountFormatterCountStyleMemory],
                  @"1,023 bytes");
    formatter.allowedUnits = NSByteCountFormatterUseKB;
    formatter.includesActualByteCount = YES;
    CHECK_OBJECTS([formatter stringFromByteCount:5000000], @"5,000 KB (5,000,000 bytes)");
}

int main(void) {
    @autoreleasepool {
        checkStyles();
        checkCurrencies();
        checkPatterns();
        checkRounding();
        checkProperties();
        checkReading();
        checkRoundTripsInEveryLocale();
        checkDecimalsAreExact();
        checkByteCounts();
    }
}
