// Expected values are from the time zone database, the CLDR, and known Mac output.
// env: TZ=Asia/Tokyo
// env: LC_ALL=en_US.UTF-8

#import <Foundation/Foundation.h>

#include "dates.h"

static NSTimeZone *Zone(NSString *name) {
    return [NSTimeZone timeZoneWithName:name];
}

static void checkNames(void) {
    CHECK_OBJECTS(Zone(@"UTC").name, @"GMT");
    CHECK_OBJECTS(Zone(@"GMT+8").name, @"GMT+0800");
    CHECK_EQUAL(Zone(@"UTC-03:30").secondsFromGMT, -12600);
    CHECK_OBJECTS([NSTimeZone timeZoneForSecondsFromGMT:19800].description,
                  @"GMT+0530 (GMT+5:30) offset 19800");
    CHECK_OBJECTS([NSTimeZone timeZoneWithAbbreviation:@"PST"].name, @"America/Los_Angeles");
    for (NSString *name in @[ @"", @"Mars/Olympus", @"../../etc/passwd", @"GMT+25", @"GMT+８" ])
        CHECK_OBJECTS(Zone(name), nil);
    CHECK_OBJECTS([NSTimeZone timeZoneForSecondsFromGMT:NSIntegerMin], nil);
    CHECK([NSTimeZone.knownTimeZoneNames containsObject:@"Europe/Paris"]);
    CHECK_OBJECTS([Zone(@"Europe/Paris") localizedName:NSTimeZoneNameStyleDaylightSaving
                                                locale:LocaleNamed(@"de_DE")],
                  @"Mitteleuropäische Sommerzeit");
}

static void checkDaylightSaving(void) {
    NSDate *winter = UTC("2024-01-15"), *summer = UTC("2024-07-15");
    NSTimeZone *newYork = Zone(@"America/New_York");
    CHECK_EQUAL([newYork secondsFromGMTForDate:summer], -4 * 3600);
    CHECK_OBJECTS([newYork abbreviationForDate:winter], @"EST");
    CHECK_OBJECTS([newYork abbreviationForDate:summer], @"EDT");
    CHECK_OBJECTS([newYork nextDaylightSavingTimeTransitionAfterDate:winter], UTC("2024-03-10 07:00:00"));
    CHECK([newYork isDaylightSavingTimeForDate:UTC("2024-03-10 07:00:00")]);
    CHECK(![newYork isDaylightSavingTimeForDate:UTC("2024-03-10 06:59:59")]);
    CHECK_EQUAL([Zone(@"Australia/Lord_Howe") daylightSavingTimeOffsetForDate:winter], 1800);
    CHECK([Zone(@"Europe/Dublin") isDaylightSavingTimeForDate:summer]);
    CHECK(![Zone(@"Europe/Dublin") isDaylightSavingTimeForDate:winter]);
    CHECK(![Zone(@"Asia/Shanghai") isDaylightSavingTimeForDate:summer]);
    CHECK_OBJECTS([Zone(@"Asia/Shanghai") nextDaylightSavingTimeTransitionAfterDate:winter], nil);
}

static void checkDefaultZone(void) {
    NSTimeZone *local = NSTimeZone.localTimeZone;
    CHECK_OBJECTS(local.description, @"Local Time Zone (Asia/Tokyo (GMT+9) offset 32400)");
    NSTimeZone.defaultTimeZone = Zone(@"Europe/Rome");
    CHECK_OBJECTS(local.name, @"Europe/Rome");
    CHECK_OBJECTS(NSCalendar.currentCalendar.timeZone, Zone(@"Europe/Rome"));
    CHECK_OBJECTS(NSTimeZone.systemTimeZone.name, @"Asia/Tokyo");
}

static void checkIdentifiers(void) {
    CHECK_OBJECTS(NSLocale.currentLocale.localeIdentifier, @"en_US");
    NSString *identifier = @"zh_Hant_TW@calendar=iso8601";
    NSDictionary *parts = [NSLocale componentsFromLocaleIdentifier:identifier];
    CHECK_OBJECTS(parts, @{
        NSLocaleLanguageCode : @"zh",
        NSLocaleScriptCode : @"Hant",
        NSLocaleCountryCode : @"TW",
        @"calendar" : @"iso8601"
    });
    CHECK_OBJECTS([NSLocale localeIdentifierFromComponents:parts], identifier);
    CHECK_OBJECTS(LocaleNamed(@"en_US_POSIX").variantCode, @"POSIX");
    CHECK_OBJECTS(LocaleNamed(@"PT_br").localeIdentifier, @"pt_BR");
    CHECK_OBJECTS(LocaleNamed(@"fr").countryCode, nil);
    CHECK_OBJECTS(NSLocale.systemLocale.localeIdentifier, @"");
    CHECK_EQUAL([NSLocale characterDirectionForLanguage:@"ar_EG"], NSLocaleLanguageDirectionRightToLeft);
}

static void checkConventions(void) {
    NSLocale *german = LocaleNamed(@"de_DE");
    CHECK_OBJECTS([german objectForKey:NSLocaleGroupingSeparator], @".");
    CHECK_OBJECTS(german.currencySymbol, @"€");
    CHECK_OBJECTS(german.quotationBeginDelimiter, @"„");
    CHECK(german.usesMetricSystem && !NSLocale.currentLocale.usesMetricSystem);
    CHECK_OBJECTS([german localizedStringForLocaleIdentifier:@"fr_CH"], @"Französisch (Schweiz)");
    CHECK_OBJECTS([LocaleNamed(@"zh_CN") displayNameForKey:NSLocaleCountryCode value:@"JP"], @"日本");
    CHECK_EQUAL([[german objectForKey:NSLocaleCalendar] firstWeekday], 2);
}

static void checkLocalesWithoutData(void) {
    CHECK_OBJECTS(LocaleNamed(@"de_AT").decimalSeparator, @",");
    CHECK_OBJECTS(LocaleNamed(@"th_TH").decimalSeparator, @".");
    CHECK_OBJECTS(LocaleNamed(@"th_TH").currencyCode, @"THB");
}

int main(void) {
    @autoreleasepool {
        checkNames();
        checkDaylightSaving();
        checkDefaultZone();
        checkIdentifiers();
        checkConventions();
        checkLocalesWithoutData();
    }
}
