// Expected values are from UTS #35, the CLDR, and known Mac output.

#import <Foundation/Foundation.h>

#include "dates.h"

static NSDate *sample;

static NSDateFormatter *Formatter(NSString *format, NSString *locale, NSString *zone) {
    NSDateFormatter *formatter = [NSDateFormatter new];
    formatter.dateFormat = format;
    formatter.locale = LocaleNamed(locale);
    formatter.timeZone = [NSTimeZone timeZoneWithName:zone];
    return formatter;
}

static NSString *Write(NSString *format) {
    return [Formatter(format, @"en_US", @"America/New_York") stringFromDate:sample];
}

static NSDate *Read(NSString *format, NSString *text) {
    return [Formatter(format, @"en_US_POSIX", @"UTC") dateFromString:text];
}

static NSString *Styled(NSString *locale, NSDateFormatterStyle dateStyle, NSDateFormatterStyle timeStyle) {
    NSDateFormatter *formatter = Formatter(nil, locale, @"America/New_York");
    formatter.dateStyle = dateStyle;
    formatter.timeStyle = timeStyle;
    return [formatter stringFromDate:sample];
}

static void checkFields(void) {
    CHECK_OBJECTS(Write(@"G GGGG y yy yyyyy Q QQQ QQQQ"), @"AD Anno Domini 2024 24 02024 3 Q3 3rd quarter");
    CHECK_OBJECTS(Write(@"M MM MMM MMMM MMMMM d D F w W"), @"7 07 Jul July J 4 186 1 27 1");
    CHECK_OBJECTS(Write(@"E EEEE EEEEE EEEEEE e"), @"Thu Thursday T Th 5");
    CHECK_OBJECTS(Write(@"h hh H K k a m ss S SSS SSSSSS"), @"3 03 15 3 15 PM 5 09 2 250 250000");
    CHECK_OBJECTS(Write(@"z zzzz v Z ZZZZ ZZZZZ X O VV"),
                  @"EDT Eastern Daylight Time ET -0400 GMT-04:00 -04:00 -04 GMT-4 America/New_York");
    CHECK_OBJECTS(Write(@"h 'o''clock' ''yy年"), @"3 o'clock '24年");
    CHECK_OBJECTS([Formatter(@"YYYY yyyy", @"en_US", @"UTC") stringFromDate:UTC("2024-12-30")], @"2025 2024");
    CHECK_OBJECTS([Formatter(@"d MMMM, LLLL", @"ru_RU", @"UTC") stringFromDate:sample], @"4 июля, июль");
}

static void checkStyles(void) {
    CHECK_OBJECTS(Styled(@"en_US", NSDateFormatterShortStyle, NSDateFormatterShortStyle),
                  @"7/4/24, 3:05\u202fPM");
    CHECK_OBJECTS(Styled(@"en_US", NSDateFormatterMediumStyle, NSDateFormatterMediumStyle),
                  @"Jul 4, 2024 at 3:05:09\u202fPM");
    CHECK_OBJECTS(Styled(@"en_GB", NSDateFormatterShortStyle, NSDateFormatterNoStyle), @"04/07/2024");
    CHECK_OBJECTS(Styled(@"de_DE", NSDateFormatterFullStyle, NSDateFormatterShortStyle),
                  @"Donnerstag, 4. Juli 2024 um 15:05");
    CHECK_OBJECTS(Styled(@"ja_JP", NSDateFormatterLongStyle, NSDateFormatterNoStyle), @"2024年7月4日");
    CHECK_OBJECTS(Styled(@"en_US", NSDateFormatterNoStyle, NSDateFormatterNoStyle), @"");
    NSDateFormatter *relative = Formatter(nil, @"fr_FR", @"UTC");
    relative.dateStyle = NSDateFormatterLongStyle;
    relative.doesRelativeDateFormatting = YES;
    NSString *name = [relative stringFromDate:[NSDate dateWithTimeIntervalSinceNow:86400]];
    CHECK([name isEqual:@"Demain"] || [name isEqual:@"Aujourd’hui"]);
    CHECK_OBJECTS([relative stringFromDate:sample], @"4 juillet 2024");
}

static NSString *Template(NSString *fields, NSString *locale) {
    return [NSDateFormatter dateFormatFromTemplate:fields options:0 locale:LocaleNamed(locale)];
}

static void checkTemplates(void) {
    CHECK_OBJECTS(Template(@"yMMMMd", @"en_US"), @"MMMM d, y");
    CHECK_OBJECTS(Template(@"ddMMyyyy", @"en_US"), @"MM/dd/yyyy");
    CHECK_OBJECTS(Template(@"EEEEdMMM", @"de_DE"), @"EEEE, d. MMM");
    CHECK_OBJECTS(Template(@"yMMMd", @"zh_CN"), @"y年M月d日");
    CHECK_OBJECTS(Template(@"yMMMMEEEEd", @"ja_JP"), @"y年M月d日EEEE");
    CHECK_OBJECTS(Template(@"HmsSSS", @"de_DE"), @"HH:mm:ss,SSS");
    CHECK_OBJECTS(Template(@"jmm", @"en_GB"), @"HH:mm");
    CHECK_OBJECTS(Template(@"MMMdjmz", @"en_US"), @"MMM d 'at' h:mm\u202fa z");
}

static void checkReading(void) {
    CHECK_OBJECTS(Read(@"EEE MMM dd HH:mm:ss Z yyyy", @"Fri Sep 04 00:12:21 +0800 2015"),
                  UTC("2015-09-03 16:12:21"));
    CHECK_OBJECTS(Read(@"yyyy-MM-dd'T'HH:mm:ssZ", @"2014-01-20T12:24:48Z"), UTC("2014-01-20 12:24:48"));
    CHECK_OBJECTS(Read(@"yyyy-MM-dd'T'HH:mm:ssZ", @"2014-01-20T12:24:48+05:30"), UTC("2014-01-20 06:54:48"));
    CHECK_OBJECTS(Read(@"d MMM yyyy HH:mm zzz", @"4 JULY 2024 12:00 PDT"), UTC("2024-07-04 19:00:00"));
    CHECK_OBJECTS(Read(@"yyyyMMddHHmmss", @"20240704150509"), UTC("2024-07-04 15:05:09"));
    CHECK_OBJECTS(Read(@"yyyy-MM-dd", @" 2024/7/4 "), UTC("2024-07-04"));
    CHECK_OBJECTS(Read(@"h:mm\u202fa", @"12:30 am"), UTC("2000-01-01 00:30:00"));
    CHECK_OBJECTS(Read(@"dd.MM.yy", @"01.02.50"), UTC("1950-02-01"));
    CHECK_OBJECTS(Read(@"dd.MM.yy", @"01.02.49"), UTC("2049-02-01"));
    CHECK_OBJECTS(Read(@"YYYY-ww-EEE", @"2025-01-Mon"), UTC("2024-12-30"));
    CHECK_EQUAL([Read(@"ss.SSSSSS", @"00.125999") timeIntervalSinceDate:UTC("2000-01-01")], 0.125);
}

static void checkStrictAndLenient(void) {
    for (NSString *text in
         @[ @"", @"soon", @"2024-13-01", @"2023-02-29", @"2024-01", @"2024-01-01x", @"99999999999-01-01" ])
        CHECK_OBJECTS(Read(@"yyyy-MM-dd", text), nil);
    CHECK_OBJECTS(Read(@"hh:mm", @"13:00"), nil);
    CHECK_OBJECTS(Read(@"yyyy-DDD", @"2023-366"), nil);
    CHECK_OBJECTS(Read(@"yyyy", @"0000"), nil);
    CHECK_OBJECTS(Read(@"HH:mm a", @"03:30 PM"), UTC("2000-01-01 12:30:00"));
    NSDateFormatter *formatter = Formatter(@"yyyy-MM-dd HH:mm", @"en_US", @"America/New_York");
    CHECK_OBJECTS([formatter dateFromString:@"2024-03-10 02:30"], nil);
    formatter.lenient = YES;
    CHECK_OBJECTS([formatter dateFromString:@"2024-03-10 02:30"], UTC("2024-03-10 07:30:00"));
    CHECK_OBJECTS([formatter dateFromString:@"2023-02-29 25:00"], UTC("2023-03-02 06:00:00"));
}

static void checkSettings(void) {
    NSDateFormatter *formatter = Formatter(@"HH:mm", @"en_US", @"UTC");
    formatter.defaultDate = UTC("2024-07-04 01:02:03");
    CHECK_OBJECTS([formatter dateFromString:@"10:20"], UTC("2024-07-04 10:20:03"));
    formatter.dateFormat = @"EEE a";
    formatter.PMSymbol = @"late";
    formatter.shortWeekdaySymbols = @[ @"1", @"2", @"3", @"4", @"fifth", @"6", @"7" ];
    CHECK_OBJECTS([[formatter copy] stringFromDate:sample], @"fifth late");
    formatter.shortWeekdaySymbols = nil;
    CHECK_OBJECTS([formatter stringForObjectValue:sample], @"Thu late");
    CHECK_OBJECTS([formatter stringForObjectValue:@"text"], nil);

    id date;
    NSError *error;
    NSRange range = NSMakeRange(2, 12);
    formatter = Formatter(@"yyyy-MM-dd", @"en_US", @"UTC");
    CHECK([formatter getObjectValue:&date forString:@"在 2024-07-04 见" range:&range error:&error]);
    CHECK(range.length == 10 && [date isEqual:UTC("2024-07-04")]);
    CHECK(![formatter getObjectValue:&date forString:@"never" range:NULL error:&error] && error.code == 2048);
}

static void checkRoundTripsInEveryLocale(void) {
    for (NSString *locale in NSLocale.availableLocaleIdentifiers) {
        NSDateFormatter *formatter = Formatter(nil, locale, @"Europe/Berlin");
        for (int round = 0; round < 100; round++) {
            formatter.dateStyle = NSDateFormatterShortStyle + RandomBelow(4);
            formatter.timeStyle = NSDateFormatterLongStyle + RandomBelow(2);
            NSDate *date = [NSDate dateWithTimeIntervalSince1970:RandomBelow(2000000000)];
            NSString *text = [formatter stringFromDate:date];
            if (![[formatter dateFromString:text] isEqual:date])
                CHECK_FAIL("%s does not read back in %s", text.UTF8String, locale.UTF8String);
        }
    }
}

static void checkSharingBetweenThreads(void) {
    NSDateFormatter *formatter = Formatter(@"yyyy-MM-dd HH:mm:ss Z", @"en_US", @"UTC");
    dispatch_apply(2000, dispatch_get_global_queue(0, 0), ^(size_t index) {
        formatter.timeZone = [NSTimeZone timeZoneForSecondsFromGMT:index % 12 * 3600];
        formatter.locale = LocaleNamed(index % 2 ? @"fr_FR" : @"ko_KR");
        NSDate *date = [NSDate dateWithTimeIntervalSince1970:index * 100003];
        CHECK_OBJECTS([formatter dateFromString:[formatter stringFromDate:date]], date);
    });
}

static void checkISO8601(void) {
    NSISO8601DateFormatter *formatter = [NSISO8601DateFormatter new];
    CHECK_OBJECTS([formatter stringFromDate:sample], @"2024-07-04T19:05:09Z");
    CHECK_OBJECTS([formatter dateFromString:@"2024-07-04T19:05:09.250Z"], nil);
    formatter.formatOptions |= NSISO8601DateFormatWithFractionalSeconds;
    CHECK_OBJECTS([formatter dateFromString:@"2024-07-05T03:05:09.250+08:00"], sample);
    formatter.timeZone = [NSTimeZone timeZoneWithName:@"Asia/Kolkata"];
    CHECK_OBJECTS([formatter stringFromDate:sample], @"2024-07-05T00:35:09.250+05:30");
    formatter.formatOptions = NSISO8601DateFormatWithYear | NSISO8601DateFormatWithWeekOfYear |
                              NSISO8601DateFormatWithDay | NSISO8601DateFormatWithDashSeparatorInDate;
    CHECK_OBJECTS([formatter stringFromDate:UTC("2021-01-03")], @"2020-W53-07");
    CHECK_OBJECTS([formatter dateFromString:@"2020-W53-07"], UTC("2021-01-02 18:30:00"));
}

int main(void) {
    @autoreleasepool {
        sample = [UTC("2024-07-04 19:05:09") dateByAddingTimeInterval:0.25];
        checkFields();
        checkStyles();
        checkTemplates();
        checkReading();
        checkStrictAndLenient();
        checkSettings();
        checkRoundTripsInEveryLocale();
        checkSharingBetweenThreads();
        checkISO8601();
    }
}
