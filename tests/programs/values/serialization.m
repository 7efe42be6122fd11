// Expected values: remembered Mac output, and round trips.

#import <Foundation/Foundation.h>

#include "check.h"

static NSData *utf8(NSString *text) {
    return [text dataUsingEncoding:NSUTF8StringEncoding];
}

static id json(NSData *data) {
    return [NSJSONSerialization JSONObjectWithData:data options:0 error:NULL];
}

static id plist(NSData *data) {
    return [NSPropertyListSerialization propertyListWithData:data options:0 format:NULL error:NULL];
}

static id randomObject(int depth) {
    NSArray *leaves = @[
        @(mrand48()), @(drand48() * 1e6), @YES, @(ULLONG_MAX), @"", @"a/<&>\"\\\n long enough", @"汉字😀"
    ];
    if (depth == 0) {
        return leaves[lrand48() % leaves.count];
    }
    NSMutableDictionary *members = [NSMutableDictionary dictionary];
    for (long count = lrand48() % 12; count > 0; count--) {
        members[[randomObject(0) description]] = randomObject(lrand48() % depth);
    }
    return lrand48() % 2 ? members : members.allValues;
}

static void roundTripsAndSurvivesDamage(void) {
    srand48(1);
    for (int round = 0; round < 200; round++) {
        id object = randomObject(4);
        CHECK_OBJECTS(json([NSJSONSerialization dataWithJSONObject:object options:round % 4 error:NULL]),
                      object);
        NSPropertyListFormat format =
            round % 2 ? NSPropertyListXMLFormat_v1_0 : NSPropertyListBinaryFormat_v1_0;
        NSMutableData *data = [[NSPropertyListSerialization dataWithPropertyList:object format:format
                                                                         options:0
                                                                           error:NULL] mutableCopy];
        CHECK_OBJECTS(plist(data), object);
        data.length = data.length / 2;
        CHECK(plist(data) == nil);
    }
}

static void writesAndRefusesAsAMacDoes(void) {
    NSData *written = [NSJSONSerialization dataWithJSONObject:@{
        @"a/" : @[ @0.1 ]
    }
                                                      options:NSJSONWritingPrettyPrinted
                                                        error:NULL];
    CHECK_OBJECTS(written, utf8(@"{\n  \"a\\/\" : [\n    0.10000000000000001\n  ]\n}"));
    NSError *error;
    CHECK(![NSJSONSerialization JSONObjectWithData:utf8(@"[\n x]") options:0 error:&error]);
    CHECK_OBJECTS(error.userInfo[NSDebugDescriptionErrorKey], @"Invalid value around line 2, column 1.");
    CHECK(plist(utf8(@"<plist><data/></plist>")) == nil);
    CHECK_OBJECTS(plist(utf8(@"<plist><data></data></plist>")), [NSData data]);
    CHECK(json(utf8([@"" stringByPaddingToLength:100000 withString:@"[" startingAtIndex:0])) == nil);
    CHECK_OBJECTS([json(utf8(@"[123456789012345678901234]"))[0] stringValue], @"123456789012345678901234");
    CHECK_THROWS(NSInvalidArgumentException, [NSJSONSerialization dataWithJSONObject:@[ @(NAN) ] options:0
                                                                               error:NULL]);
}

static void readsTextAsPeopleSaveIt(void) {
    NSStringEncoding encodings[] = {NSUTF8StringEncoding, NSUTF16StringEncoding,
                                    NSUTF16BigEndianStringEncoding, NSUTF32LittleEndianStringEncoding};
    for (int index = 0; index < 4; index++) {
        CHECK_OBJECTS(json([@"{\r\n\"k\": \"é\"}" dataUsingEncoding:encodings[index]]), @{@"k" : @"é"});
        CHECK_OBJECTS(plist([@"/* c */\r\nk = \"é\";" dataUsingEncoding:encodings[index]]), @{@"k" : @"é"});
    }
    CHECK_OBJECTS(json([NSData dataWithBytes:"\xef\xbb\xbf[1]" length:6]), @[ @1 ]);
}

/// RFC 8259 and the JSON5 specification give the meanings.
static void readsEscapes(void) {
    CHECK_OBJECTS(json(utf8(@"[\"\\\"\\\\\\/\\b\\t\\n\\f\\r a\\u4E2d\\u00e9é\\ud83d\\uDE00\\u0041z\"]")),
                  @[ @"\"\\/\b\t\n\f\r a中éé😀Az" ]);
    CHECK_OBJECTS([NSJSONSerialization JSONObjectWithData:utf8(@"['\\'\\x41\\v\\\r\n\"']")
                                                  options:NSJSONReadingJSON5Allowed
                                                    error:NULL],
                  @[ @"'A\v\"" ]);
    NSDictionary *problems = @{
        @"[\"\\u12g4\"]" : @"Invalid hex digit in unicode escape sequence around line 1, column 6.",
        @"[\"\\u12" : @"Invalid hex digit in unicode escape sequence around line 1, column 6.",
        @"[\"\\ud83d!\"]" : @"Missing low code point in surrogate pair around line 1, column 8.",
        @"[\"a\\x41\"]" : @"Invalid escape sequence around line 1, column 3.",
        @"[\"\\n\t\"]" : @"Unescaped control character around line 1, column 4.",
        @"[\"\\nabc" : @"Unterminated string around line 1, column 1.",
    };
    for (NSString *text in problems) {
        NSError *error;
        CHECK(![NSJSONSerialization JSONObjectWithData:utf8(text) options:0 error:&error]);
        CHECK_OBJECTS(error.userInfo[NSDebugDescriptionErrorKey], problems[text]);
    }
    CHECK_OBJECTS(plist(utf8(@"(\"\\1011\\U4e2d5\\U41!\", <0aF1>)")),
                  @[ @"A1中5A!", [NSData dataWithBytes:"\x0a\xf1" length:2] ]);
}

int main(void) {
    @autoreleasepool {
        roundTripsAndSurvivesDamage();
        writesAndRefusesAsAMacDoes();
        readsTextAsPeopleSaveIt();
        readsEscapes();
    }
}
