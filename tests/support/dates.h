// Short ways to name moments and to show them, by the C library and not by the classes under test.

#ifndef DATES_H
#define DATES_H

#include "check.h"

/// The moment of "2024-03-10 09:30:00" in UTC. The time may be left out.
static inline NSDate *UTC(const char *text) {
    struct tm parts = {};
    CHECK(sscanf(text, "%d-%d-%d %d:%d:%d", &parts.tm_year, &parts.tm_mon, &parts.tm_mday, &parts.tm_hour,
                 &parts.tm_min, &parts.tm_sec) >= 3);
    parts.tm_year -= 1900;
    parts.tm_mon -= 1;
    return [NSDate dateWithTimeIntervalSince1970:timegm(&parts)];
}

static inline NSLocale *LocaleNamed(NSString *identifier) {
    return [NSLocale localeWithLocaleIdentifier:identifier];
}

static inline NSCalendar *GregorianIn(NSString *zone) {
    NSCalendar *calendar = [NSCalendar calendarWithIdentifier:NSCalendarIdentifierGregorian];
    calendar.timeZone = [NSTimeZone timeZoneWithName:zone];
    return calendar;
}

/// A number below the limit, from a sequence that is the same in every run.
static inline long RandomBelow(long limit) {
    static unsigned long long state = 2027;
    state = state * 6364136223846793005ULL + 1442695040888963407ULL;
    return (long)(state >> 20) % limit;
}

#endif
