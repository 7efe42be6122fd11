// Data.

#include "samples.h"

BENCH("data: append %ld times", .sizes = {1000}) {
    TIMED_PER(size) {
        NSMutableData *data = [NSMutableData data];
        for (long index = 0; index < size; index++) {
            [data appendBytes:&index length:4];
        }
    }
}

BENCH("data: overwrite four of %ld", .sizes = {10, 10000}) {
    NSMutableData *data = [noise(size) mutableCopy];
    TIMED {
        [data replaceBytesInRange:NSMakeRange(2, 4) withBytes:&step];
    }
}

BENCH("data: drop the front of %ld and append", .sizes = {10, 10000}) {
    NSMutableData *data = [noise(size) mutableCopy];
    TIMED {
        [data replaceBytesInRange:NSMakeRange(0, 4) withBytes:NULL length:0];
        [data appendBytes:&step length:4];
    }
}

BENCH("data: half of %ld", .sizes = {10000}) {
    NSData *data = noise(size);
    TIMED {
        KEEP([data subdataWithRange:NSMakeRange(1, size / 2)]);
    }
}

BENCH("data: search in %ld", .sizes = {1000}, .goal = 5) {
    NSData *data = noise(size);
    NSData *part = noise(4);
    TIMED {
        KEEP([data rangeOfData:part options:0 range:NSMakeRange(0, size)].location);
    }
}

BENCH("data: base64 of %ld", .sizes = {1000}) {
    NSData *data = noise(size);
    TIMED {
        KEEP([data base64EncodedStringWithOptions:0]);
    }
}

BENCH("data: from base64 of %ld", .sizes = {1000}) {
    NSString *text = [noise(size) base64EncodedStringWithOptions:0];
    TIMED {
        [[[NSData alloc] initWithBase64EncodedString:text options:0] release];
    }
}

BENCH("data: dataWithData: of %ld", .sizes = {10000}) {
    NSData *data = noise(size);
    TIMED {
        KEEP([NSData dataWithData:data]);
    }
}

BENCH("data: search with a moving range in %ld", .sizes = {1000}, .goal = 5) {
    NSData *data = [english(size) dataUsingEncoding:NSUTF8StringEncoding];
    NSData *part = [NSData dataWithBytes:",j" length:2];
    TIMED {
        for (NSUInteger start = 0; start < size; start++) {
            start = [data rangeOfData:part options:0 range:NSMakeRange(start, size - start)].location;
            if (start == NSNotFound) {
                break;
            }
        }
    }
}

BENCH("data: hash a fresh %ld", .sizes = {10000}) {
    NSData *data = [noise(size) mutableCopy];
    TIMED {
        KEEP([data hash]);
    }
}
