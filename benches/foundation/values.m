// Numbers and JSON.

#include "samples.h"

BENCH("box and unbox a long") {
    TIMED {
        KEEP([[NSNumber numberWithLong:step] longValue]);
    }
}

BENCH("box and unbox a double: a half") {
    TIMED {
        KEEP((long)[[NSNumber numberWithDouble:step + 0.5] doubleValue]);
    }
}

BENCH("box and unbox a double: any") {
    TIMED {
        KEEP((long)[[NSNumber numberWithDouble:step * 0.37] doubleValue]);
    }
}

BENCH("parse JSON of %ld records", .sizes = {10, 10000}, .goal = 5) {
    NSData *data = [NSJSONSerialization dataWithJSONObject:records(size) options:0 error:NULL];
    TIMED {
        EXPECT([[NSJSONSerialization JSONObjectWithData:data options:0 error:NULL] count] == size);
    }
}

BENCH("write JSON of %ld records", .sizes = {10, 10000}, .goal = 5) {
    NSArray *array = records(size);
    TIMED {
        EXPECT([NSJSONSerialization dataWithJSONObject:array options:0 error:NULL] != nil);
    }
}

BENCH("sort %ld doubles", .sizes = {10, 10000}) {
    NSArray *scores = [records(size) valueForKey:@"score"];
    TIMED {
        KEEP([scores sortedArrayUsingSelector:@selector(compare:)]);
    }
}
