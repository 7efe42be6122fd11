// Expected values are from Apple's documentation, and from the C library as a model.
// env: TZ=America/Los_Angeles

#import <Foundation/Foundation.h>

#include "dates.h"

static NSCalendar *utc, *pacific;
static const NSCalendarUnit DateAndTime = NSCalendarUnitYear | NSCalendarUnitMonth | NSCalendarUnitDay |
                                          NSCalendarUnitHour | NSCalendarUnitMinute | NSCalendarUnitSecond;

static NSDateComponents *Day(NSInteger year, NSInteger month, NSInteger day) {
    NSDateComponents *components = [NSDateComponents new];
    components.year = year;
    components.month = month;
    components.day = day;
    return components;
}

static NSDate *RandomDate(void) {
    return [NSDate dateWithTimeIntervalSince1970:RandomBelow(8000000000) - 4000000000];
}

static void checkAgainstTheCLibrary(void) {
    NSCalendar *iso = [NSCalendar calendarWithIdentifier:NSCalendarIdentifierISO8601];
    for (int round = 0; round < 3000; round++) {
        NSDate *date = RandomDate();
        time_t seconds = date.timeIntervalSince1970;
        char expected[64], actual[64];
        strftime(expected, sizeof expected, "%F %T %w %j %G %V", localtime(&seconds));
        NSDateComponents *c = [iso componentsInTimeZone:pacific.timeZone fromDate:date];
        snprintf(actual, sizeof actual, "%ld-%02ld-%02ld %02ld:%02ld:%02ld %ld %03ld %ld %02ld", c.year,
                 c.month, c.day, c.hour, c.minute, c.second, c.weekday - 1, c.dayOfYear, c.yearForWeekOfYear,
                 c.weekOfYear);
        CHECK_STRING(actual, expected);
        CHECK_OBJECTS([utc dateFromComponents:[utc components:DateAndTime fromDate:date]], date);
        c.day = c.dayOfYear = NSDateComponentUndefined;
        CHECK([iso isDate:c.date inSameDayAsDate:date]);
    }
}

static void checkOverflowAndValidity(void) {
    CHECK_OBJECTS([utc dateFromComponents:Day(2023, 14, 0)], UTC("2024-01-31"));
    CHECK_OBJECTS([utc dateFromComponents:[NSDateComponents new]], NSDate.distantPast);
    CHECK([Day(2024, 2, 29) isValidDateInCalendar:utc] && ![Day(2023, 2, 29) isValidDateInCalendar:utc]);
    NSDateComponents *thanksgiving = Day(2024, 11, NSDateComponentUndefined);
    thanksgiving.weekday = 5;
    thanksgiving.weekdayOrdinal = 4;
    CHECK_OBJECTS([utc dateFromComponents:thanksgiving], UTC("2024-11-28"));
    thanksgiving.weekdayOrdinal = -2;
    CHECK_OBJECTS([utc dateFromComponents:thanksgiving], UTC("2024-11-21"));
    CHECK([[utc dateFromComponents:Day(NSIntegerMin, NSIntegerMin, 1)] compare:NSDate.distantPast] < 0);
}

static void checkJulianDates(void) {
    NSDate *last = [utc dateFromComponents:Day(1582, 10, 4)];
    CHECK_OBJECTS([last dateByAddingTimeInterval:86400], UTC("1582-10-15"));
    CHECK([Day(1500, 2, 29) isValidDateInCalendar:utc]);
    NSDateComponents *before = [utc componentsInTimeZone:utc.timeZone
                                                fromDate:[NSDate.distantPast dateByAddingTimeInterval:-1]];
    CHECK(before.era == 0 && before.year == 1 && before.month == 12 && before.day == 31);
}

static void checkAdding(void) {
    CHECK_OBJECTS([utc dateByAddingUnit:NSCalendarUnitMonth value:1 toDate:UTC("2024-01-31") options:0],
                  UTC("2024-02-29"));
    CHECK_OBJECTS([utc dateByAddingComponents:Day(1, 0, -1) toDate:UTC("2024-02-29") options:0],
                  UTC("2025-02-27"));
    CHECK_OBJECTS([utc dateByAddingUnit:NSCalendarUnitDay value:3 toDate:UTC("2024-02-28")
                                options:NSCalendarWrapComponents],
                  UTC("2024-02-02"));
    NSDate *eve = UTC("2024-03-09 20:00:00");
    CHECK_EQUAL([[pacific dateByAddingUnit:NSCalendarUnitDay value:1 toDate:eve
                                   options:0] timeIntervalSinceDate:eve],
                23 * 3600);
    NSDate *fractional = [NSDate dateWithTimeIntervalSinceReferenceDate:1.0 / 3];
    CHECK_OBJECTS([utc dateByAddingComponents:Day(0, 0, 0) toDate:fractional options:0], fractional);
}

static void checkDifferences(void) {
    NSCalendarUnit units = NSCalendarUnitYear | NSCalendarUnitMonth | NSCalendarUnitDay;
    CHECK_OBJECTS([utc components:units fromDate:UTC("1990-05-20") toDate:UTC("2024-05-19") options:0],
                  Day(33, 11, 29));
    CHECK_EQUAL([utc components:NSCalendarUnitDay fromDate:UTC("2024-03-01") toDate:UTC("2024-02-01 00:00:01")
                        options:0]
                    .day,
                -28);
    for (int round = 0; round < 1000; round++) {
        NSDate *start = RandomDate(), *end = RandomDate();
        NSDateComponents *difference = [pacific components:DateAndTime fromDate:start toDate:end options:0];
        CHECK_OBJECTS([pacific dateByAddingComponents:difference toDate:start options:0], end);
        CHECK(labs(difference.month) < 12 && labs(difference.day) < 31 && labs(difference.hour) < 25);
    }
}

static void checkRanges(void) {
    NSDate *date = UTC("2024-02-14 10:30:00"), *start;
    NSTimeInterval length;
    CHECK(NSEqualRanges([utc rangeOfUnit:NSCalendarUnitDay inUnit:NSCalendarUnitMonth forDate:date],
                        NSMakeRange(1, 29)));
    CHECK(NSEqualRanges([utc rangeOfUnit:NSCalendarUnitWeekOfMonth inUnit:NSCalendarUnitMonth forDate:date],
                        NSMakeRange(1, 5)));
    CHECK_EQUAL([utc rangeOfUnit:NSCalendarUnitYear inUnit:NSCalendarUnitDay forDate:date].location,
                NSNotFound);
    CHECK_EQUAL([utc ordinalityOfUnit:NSCalendarUnitDay inUnit:NSCalendarUnitYear forDate:date], 45);
    CHECK_EQUAL([utc ordinalityOfUnit:NSCalendarUnitMinute inUnit:NSCalendarUnitDay forDate:date], 631);
    NSCalendar *german = [utc copy];
    german.locale = LocaleNamed(@"de_DE");
    CHECK([german rangeOfUnit:NSCalendarUnitWeekOfYear startDate:&start interval:NULL forDate:date]);
    CHECK_OBJECTS(start, UTC("2024-02-12"));
    CHECK_OBJECTS(german.monthSymbols[2], @"März");
    CHECK([pacific rangeOfUnit:NSCalendarUnitDay startDate:NULL interval:&length
                       forDate:UTC("2024-11-03 20:00:00")]);
    CHECK_EQUAL(length, 25 * 3600);
    CHECK_OBJECTS([GregorianIn(@"America/Sao_Paulo") startOfDayForDate:UTC("2017-10-15 12:00:00")],
                  UTC("2017-10-15 03:00:00"));
    CHECK([utc nextWeekendStartDate:&start interval:&length options:0 afterDate:UTC("2024-02-17")]);
    CHECK_OBJECTS(start, UTC("2024-02-24"));
    CHECK([utc nextWeekendStartDate:&start interval:&length options:0 afterDate:UTC("2024-02-16")]);
    CHECK_OBJECTS(start, UTC("2024-02-17"));
    CHECK([utc isDate:date equalToDate:UTC("2024-02-01") toUnitGranularity:NSCalendarUnitMonth]);
    CHECK([utc isDateInWeekend:UTC("2024-02-18")] && ![utc isDateInToday:date]);
}

static void checkMissingAndRepeatedTimes(void) {
    NSDate *spring = UTC("2024-03-10 08:00:00"), *autumn = UTC("2024-11-03 07:00:00");
    NSDate * (^next)(NSDate *, NSInteger, NSCalendarOptions) =
        ^(NSDate *date, NSInteger hour, NSCalendarOptions options) {
            return [pacific nextDateAfterDate:date matchingHour:hour minute:37 second:0 options:options];
        };
    CHECK_OBJECTS(next(spring, 2, NSCalendarMatchNextTime), UTC("2024-03-10 10:00:00"));
    CHECK_OBJECTS(next(spring, 2, NSCalendarMatchNextTimePreservingSmallerUnits), UTC("2024-03-10 10:37:00"));
    CHECK_OBJECTS(next(spring, 2, NSCalendarMatchPreviousTimePreservingSmallerUnits),
                  UTC("2024-03-10 09:37:00"));
    CHECK_OBJECTS(next(spring, 2, NSCalendarMatchStrictly), UTC("2024-03-11 09:37:00"));
    CHECK_OBJECTS(next(autumn, 1, NSCalendarMatchNextTime), UTC("2024-11-03 08:37:00"));
    CHECK_OBJECTS(next(autumn, 1, NSCalendarMatchNextTime | NSCalendarMatchLast), UTC("2024-11-03 09:37:00"));
    CHECK_OBJECTS([pacific nextDateAfterDate:UTC("2024-11-03 08:30:00") matchingUnit:NSCalendarUnitMinute
                                       value:30
                                     options:NSCalendarMatchNextTime],
                  UTC("2024-11-03 09:30:00"));
}

static void checkMatching(void) {
    NSDate *date = UTC("2025-01-15 12:00:00");
    NSDateComponents *leapDay = Day(NSDateComponentUndefined, 2, 29);
    CHECK_OBJECTS([utc nextDateAfterDate:date matchingComponents:leapDay options:NSCalendarMatchStrictly],
                  UTC("2028-02-29"));
    CHECK_OBJECTS([utc nextDateAfterDate:date matchingComponents:leapDay options:NSCalendarMatchNextTime],
                  UTC("2025-03-01"));
    CHECK_OBJECTS([utc nextDateAfterDate:date matchingComponents:leapDay
                                 options:NSCalendarMatchStrictly | NSCalendarSearchBackwards],
                  UTC("2024-02-29"));
    leapDay.day = 30;
    CHECK_OBJECTS([utc nextDateAfterDate:date matchingComponents:leapDay options:NSCalendarMatchStrictly],
                  nil);
    CHECK_OBJECTS([utc dateBySettingHour:0 minute:0 second:0 ofDate:date options:0], UTC("2025-01-15"));
    CHECK_OBJECTS([utc dateBySettingUnit:NSCalendarUnitMonth value:4 ofDate:date options:0],
                  UTC("2025-04-01"));

    NSDateComponents *unlucky = Day(NSDateComponentUndefined, NSDateComponentUndefined, 13);
    unlucky.weekday = 6;
    NSMutableArray *found = [NSMutableArray array];
    [utc enumerateDatesStartingAfterDate:date matchingComponents:unlucky options:NSCalendarMatchNextTime
                              usingBlock:^(NSDate *match, BOOL isExact, BOOL *stop) {
                                  CHECK(isExact);
                                  [found addObject:match];
                                  *stop = found.count == 3;
                              }];
    CHECK_OBJECTS(found, @[ UTC("2025-06-13"), UTC("2026-02-13"), UTC("2026-03-13") ]);
}

int main(void) {
    @autoreleasepool {
        utc = GregorianIn(@"UTC");
        pacific = GregorianIn(@"America/Los_Angeles");
        checkAgainstTheCLibrary();
        checkOverflowAndValidity();
        checkJulianDates();
        checkAdding();
        checkDifferences();
        checkRanges();
        checkMissingAndRepeatedTimes();
        checkMatching();
    }
}
