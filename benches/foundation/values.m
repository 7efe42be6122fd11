// Numbers and JSON.

#include "bench.h"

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

static NSArray *records(long count) {
    NSMutableArray *array = [NSMutableArray array];
    while (count--) {
        [array addObject:[NSDictionary
                             dictionaryWithObjectsAndKeys:[NSNumber numberWithLong:count], @"id",
                                                          [NSString stringWithFormat:@"user number %u",
                                                                                     bench_random()],
                                                          @"display_name",
                                                          [NSNumber numberWithDouble:bench_random() / 1000.0],
                                                          @"score", nil]];
    }
    return array;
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
