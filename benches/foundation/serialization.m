// Property lists, and JSON of many shapes.

#include "samples.h"

static NSData *plist(id object, NSPropertyListFormat format) {
    return [NSPropertyListSerialization dataWithPropertyList:object format:format options:0 error:NULL];
}

static NSData *json(id object) {
    return [NSJSONSerialization dataWithJSONObject:object options:0 error:NULL];
}

static id parsed(NSData *data) {
    return [NSJSONSerialization JSONObjectWithData:data options:0 error:NULL];
}

BENCH("plist: write %ld records as binary", .sizes = {1000}) {
    NSArray *array = records(size);
    TIMED_PER(size) {
        KEEP(plist(array, NSPropertyListBinaryFormat_v1_0));
    }
}

BENCH("plist: write %ld records as XML", .sizes = {1000}) {
    NSArray *array = records(size);
    TIMED_PER(size) {
        KEEP(plist(array, NSPropertyListXMLFormat_v1_0));
    }
}

BENCH("plist: read %ld records of binary", .sizes = {1000}) {
    NSData *data = plist(records(size), NSPropertyListBinaryFormat_v1_0);
    TIMED_PER(size) {
        EXPECT([NSPropertyListSerialization propertyListWithData:data options:0 format:NULL error:NULL]);
    }
}

BENCH("plist: read %ld records of XML", .sizes = {1000}) {
    NSData *data = plist(records(size), NSPropertyListXMLFormat_v1_0);
    TIMED_PER(size) {
        EXPECT([NSPropertyListSerialization propertyListWithData:data options:0 format:NULL error:NULL]);
    }
}

BENCH("JSON: write %ld records prettily", .sizes = {1000}, .goal = 5) {
    NSArray *array = records(size);
    TIMED_PER(size) {
        KEEP([NSJSONSerialization dataWithJSONObject:array options:NSJSONWritingPrettyPrinted error:NULL]);
    }
}

BENCH("JSON: parse %ld fractions", .sizes = {1000}, .goal = 5) {
    NSData *data = json([records(size) valueForKey:@"score"]);
    TIMED_PER(size) {
        EXPECT(parsed(data));
    }
}

BENCH("JSON: write %ld fractions", .sizes = {1000}, .goal = 5) {
    NSArray *array = [records(size) valueForKey:@"score"];
    TIMED_PER(size) {
        EXPECT(json(array));
    }
}

TEXT_BENCH("JSON: parse text of %ld", .sizes = {1000}, .goal = 5) {
    NSData *data = json([NSArray arrayWithObject:text]);
    TIMED {
        EXPECT(parsed(data));
    }
}

BENCH("JSON: parse %ld escapes", .sizes = {1000}, .goal = 5) {
    NSData *data = [[NSString stringWithFormat:@"[\"%@\"]", repeated("\\u4e2d\\n", 8 * size)]
        dataUsingEncoding:NSUTF8StringEncoding];
    TIMED_PER(size) {
        EXPECT(parsed(data));
    }
}

BENCH("JSON: parse and write 100 levels", .goal = 5) {
    NSData *data = [[repeated("[", 100) stringByAppendingString:repeated("]", 100)]
        dataUsingEncoding:NSUTF8StringEncoding];
    TIMED {
        EXPECT(json(parsed(data)));
    }
}
