// Expected values are from Apple's documentation and known Mac output.

#import <Foundation/Foundation.h>

#include "dates.h"

@interface Epoch : NSDate
@end

@implementation Epoch
- (NSTimeInterval)timeIntervalSinceReferenceDate {
    return -NSTimeIntervalSince1970;
}
@end

static void checkDescriptions(void) {
    CHECK_OBJECTS(UTC("2024-02-29 23:59:58").description, @"2024-02-29 23:59:58 +0000");
    CHECK_OBJECTS(NSDate.distantPast.description, @"0001-01-01 00:00:00 +0000");
    CHECK_OBJECTS(NSDate.distantFuture.description, @"4001-01-01 00:00:00 +0000");
    CHECK_OBJECTS([NSDate dateWithTimeIntervalSince1970:-0.5].description, @"1969-12-31 23:59:59 +0000");
    NSTimeZone.defaultTimeZone = [NSTimeZone timeZoneWithName:@"Asia/Shanghai"];
    CHECK_OBJECTS([UTC("2024-02-29") descriptionWithLocale:LocaleNamed(@"zh_CN")],
                  @"2024年2月29日星期四 中国标准时间 08:00:00");
}

static void checkOrder(void) {
    NSDate *early = UTC("2020-01-01"), *late = [early dateByAddingTimeInterval:90.5];
    CHECK_EQUAL([late timeIntervalSinceDate:early], 90.5);
    CHECK_EQUAL([early compare:late], NSOrderedAscending);
    CHECK_OBJECTS([late earlierDate:early], early);
    CHECK_OBJECTS([early laterDate:late], late);
    CHECK([late isEqualToDate:[[NSDate alloc] initWithTimeInterval:90.5 sinceDate:early]]);
    CHECK(fabs([NSDate dateWithTimeIntervalSinceNow:100].timeIntervalSinceNow - 100) < 30);
    CHECK(fabs(NSDate.now.timeIntervalSince1970 - time(NULL)) < 30);
}

static void checkSubclass(void) {
    CHECK_OBJECTS([Epoch new], UTC("1970-01-01"));
    CHECK_EQUAL([Epoch new].hash, UTC("1970-01-01").hash);
    CHECK_OBJECTS([Epoch new].description, @"1970-01-01 00:00:00 +0000");
    CHECK_OBJECTS([[Epoch new] dateByAddingTimeInterval:60], UTC("1970-01-01 00:01:00"));
}

static void checkIntervals(void) {
    NSDateInterval *january = [[NSDateInterval alloc] initWithStartDate:UTC("2024-01-01")
                                                                endDate:UTC("2024-02-01")];
    NSDateInterval *week = [[NSDateInterval alloc] initWithStartDate:UTC("2024-01-30") duration:7 * 86400];
    CHECK([january containsDate:january.endDate] && ![january containsDate:week.endDate]);
    CHECK_EQUAL([january intersectionWithDateInterval:week].duration, 2 * 86400);
    CHECK_EQUAL([january compare:week], NSOrderedAscending);
    CHECK(![january intersectsDateInterval:[NSDateInterval new]]);
    CHECK_THROWS(NSGenericException, (void)[[NSDateInterval alloc] initWithStartDate:week.endDate
                                                                             endDate:week.startDate]);
}

static void checkCoreFoundation(void) {
    CHECK(fabs(CFAbsoluteTimeGetCurrent() + kCFAbsoluteTimeIntervalSince1970 - time(NULL)) < 30);
    NSDate *date = CFBridgingRelease(CFDateCreate(NULL, 60));
    CHECK_OBJECTS(date, UTC("2001-01-01 00:01:00"));
    CHECK_EQUAL(CFGetTypeID((__bridge CFTypeRef)date), CFDateGetTypeID());
    CFTimeZoneRef zone = CFTimeZoneCreateWithName(NULL, (__bridge CFStringRef) @"JST", true);
    CHECK_EQUAL(CFTimeZoneGetSecondsFromGMT(zone, 0), 9 * 3600);
    CFRelease(zone);
    CFLocaleRef locale = CFLocaleCreate(NULL, (__bridge CFStringRef) @"de_DE");
    CHECK_OBJECTS((__bridge id)CFLocaleGetValue(locale, kCFLocaleDecimalSeparator), @",");
    CFRelease(locale);
}

int main(void) {
    @autoreleasepool {
        checkDescriptions();
        checkOrder();
        checkSubclass();
        checkIntervals();
        checkCoreFoundation();
    }
}
