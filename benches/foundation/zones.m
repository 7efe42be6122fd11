// Dates as values, time zones and locales.

#include "samples.h"

BENCH("date: now") {
    TIMED {
        KEEP([NSDate date]);
    }
}

BENCH("date: from and to 1970") {
    TIMED {
        KEEP((long)[[NSDate dateWithTimeIntervalSince1970:1.7e9 + step] timeIntervalSince1970]);
    }
}

BENCH("date: compare:") {
    NSDate *date = [NSDate date];
    NSDate *other = [date dateByAddingTimeInterval:5];
    TIMED {
        KEEP([date compare:other]);
    }
}

BENCH("date: a time zone's offset") {
    NSTimeZone *zone = [NSTimeZone timeZoneWithName:@"America/New_York"];
    NSDate *date = [NSDate date];
    TIMED {
        KEEP([zone secondsFromGMTForDate:date]);
    }
}

BENCH("date: distantFuture") {
    TIMED {
        KEEP([NSDate distantFuture]);
    }
}

BENCH("date: earlierDate:") {
    NSDate *date = [NSDate date];
    NSDate *other = [date dateByAddingTimeInterval:5];
    TIMED {
        KEEP([date earlierDate:other]);
    }
}

BENCH("date: hash and isEqual:") {
    NSDate *date = [NSDate date];
    NSDate *other = [date dateByAddingTimeInterval:5];
    TIMED {
        KEEP([date hash]);
        KEEP([date isEqual:other]);
    }
}

BENCH("date: a zone by offset") {
    TIMED {
        KEEP([NSTimeZone timeZoneForSecondsFromGMT:3600]);
    }
}

BENCH("date: zone name") {
    NSTimeZone *zone = [NSTimeZone timeZoneWithName:@"America/New_York"];
    TIMED {
        KEEP([zone name]);
    }
}

BENCH("date: zone abbreviation") {
    NSTimeZone *zone = [NSTimeZone timeZoneWithName:@"America/New_York"];
    NSDate *date = [NSDate date];
    TIMED {
        KEEP([zone abbreviationForDate:date]);
    }
}

BENCH("date: is daylight saving") {
    NSTimeZone *zone = [NSTimeZone timeZoneWithName:@"America/New_York"];
    NSDate *date = [NSDate date];
    TIMED {
        KEEP([zone isDaylightSavingTimeForDate:date]);
    }
}

BENCH("locale: identifier") {
    NSLocale *locale = [NSLocale localeWithLocaleIdentifier:@"en_US"];
    TIMED {
        KEEP([locale localeIdentifier]);
    }
}

BENCH("locale: decimal separator") {
    NSLocale *locale = [NSLocale localeWithLocaleIdentifier:@"en_US"];
    TIMED {
        KEEP([locale objectForKey:NSLocaleDecimalSeparator]);
    }
}
