// Dates, calendars and formatters.

#include "bench.h"

static NSDate *dateAtStep(long step) {
    return [NSDate dateWithTimeIntervalSince1970:1000000000 + step % 1000 * 777777];
}

static NSLocale *localeNamed(NSString *identifier) {
    return [[[NSLocale alloc] initWithLocaleIdentifier:identifier] autorelease];
}

static NSDateFormatter *newDateFormatter(NSString *format, NSString *locale) {
    NSDateFormatter *formatter = [NSDateFormatter new];
    [formatter setFormatterBehavior:NSDateFormatterBehavior10_4];
    [formatter setLocale:localeNamed(locale)];
    [formatter setTimeZone:[NSTimeZone timeZoneWithName:@"America/New_York"]];
    [formatter setDateFormat:format];
    return formatter;
}

static void timeWriting(NSString *format, NSString *locale) {
    NSDateFormatter *formatter = [newDateFormatter(format, locale) autorelease];
    EXPECT([[formatter stringFromDate:dateAtStep(0)] rangeOfString:@"2001"].length);
    TIMED {
        KEEP([formatter stringFromDate:dateAtStep(step)]);
    }
}

static void timeReading(NSString *format, NSString *locale) {
    NSDateFormatter *formatter = [newDateFormatter(format, locale) autorelease];
    NSString *text = [formatter stringFromDate:dateAtStep(0)];
    EXPECT([[formatter dateFromString:text] isEqual:dateAtStep(0)]);
    TIMED {
        KEEP([formatter dateFromString:text]);
    }
}

static NSCalendar *gregorian(void) {
    NSCalendar *calendar = [[NSCalendar alloc] initWithCalendarIdentifier:NSGregorianCalendar];
    [calendar setTimeZone:[NSTimeZone timeZoneWithName:@"America/New_York"]];
    return [calendar autorelease];
}

static NSNumberFormatter *decimalFormatter(void) {
    NSNumberFormatter *formatter = [[NSNumberFormatter new] autorelease];
    [formatter setFormatterBehavior:NSNumberFormatterBehavior10_4];
    [formatter setLocale:localeNamed(@"en_US")];
    [formatter setNumberStyle:NSNumberFormatterDecimalStyle];
    return formatter;
}

BENCH("format a date, ISO 8601") {
    timeWriting(@"yyyy-MM-dd'T'HH:mm:ssZ", @"en_US_POSIX");
}

BENCH("format a date, Chinese") {
    timeWriting(@"yyyy年M月d日 EEEE ah:mm:ss", @"zh_CN");
}

BENCH("parse a date, ISO 8601") {
    timeReading(@"yyyy-MM-dd'T'HH:mm:ssZ", @"en_US_POSIX");
}

BENCH("parse a date, with names") {
    timeReading(@"EEE, dd MMM yyyy HH:mm:ss zzz", @"en_US_POSIX");
}

BENCH("parse a date, Chinese") {
    timeReading(@"yyyy年M月d日 EEEE ah:mm:ss", @"zh_CN");
}

BENCH("make a date formatter and use it once") {
    TIMED {
        NSDateFormatter *formatter = newDateFormatter(@"yyyy-MM-dd HH:mm", @"en_US");
        KEEP([formatter stringFromDate:dateAtStep(step)]);
        [formatter release];
    }
}

BENCH("describe a date") {
    TIMED {
        KEEP([dateAtStep(step) description]);
    }
}

BENCH("date to components and back") {
    NSCalendar *calendar = gregorian();
    NSCalendarUnit units = NSYearCalendarUnit | NSMonthCalendarUnit | NSDayCalendarUnit | NSHourCalendarUnit;
    TIMED {
        KEEP([calendar dateFromComponents:[calendar components:units fromDate:dateAtStep(step)]]);
    }
}

BENCH("add %ld days to a date", .sizes = {1, 10000}) {
    NSCalendar *calendar = gregorian();
    NSDateComponents *days = [[NSDateComponents new] autorelease];
    [days setDay:size];
    TIMED {
        KEEP([calendar dateByAddingComponents:days toDate:dateAtStep(step) options:0]);
    }
}

BENCH("format a decimal number") {
    NSNumberFormatter *formatter = decimalFormatter();
    EXPECT([[formatter stringFromNumber:[NSNumber numberWithDouble:1234.5]] hasPrefix:@"1,23"]);
    TIMED {
        KEEP([formatter stringFromNumber:[NSNumber numberWithDouble:1000 + step * 1.37]]);
    }
}

BENCH("parse a decimal number") {
    NSNumberFormatter *formatter = decimalFormatter();
    EXPECT([[formatter numberFromString:@"1,234,567.5"] doubleValue] == 1234567.5);
    TIMED {
        KEEP([formatter numberFromString:@"1,234,567.5"]);
    }
}
