// Expected values are from the encodings' standards, and Apple's documentation of errors.

#import <Foundation/Foundation.h>

#include "check.h"

#define BYTES(text) [NSData dataWithBytes:text length:sizeof text - 1]

static void round_trip(NSString *text, NSStringEncoding encoding, NSData *bytes) {
    CHECK_OBJECTS([text dataUsingEncoding:encoding], bytes);
    CHECK_OBJECTS([[NSString alloc] initWithData:bytes encoding:encoding], text);
}

static void check_round_trips(void) {
    round_trip(@"é", NSISOLatin1StringEncoding, BYTES("\xe9"));
    round_trip(@"é", NSMacOSRomanStringEncoding, BYTES("\x8e"));
    round_trip(@"€", NSWindowsCP1252StringEncoding, BYTES("\x80"));
    round_trip(@"あ", NSShiftJISStringEncoding, BYTES("\x82\xa0"));
    round_trip(@"中", NSUnicodeStringEncoding, BYTES("\xff\xfe\x2d\x4e"));
    round_trip(@"中", NSUTF16BigEndianStringEncoding, BYTES("\x4e\x2d"));
    round_trip(@"😀", NSUTF32BigEndianStringEncoding, BYTES("\0\x01\xf6\0"));
    round_trip(@"é中\\", NSNonLossyASCIIStringEncoding, BYTES("\\351\\u4e2d\\\\"));
}

static void check_what_does_not_fit(void) {
    CHECK_OBJECTS([@"é" dataUsingEncoding:NSASCIIStringEncoding], nil);
    CHECK_OBJECTS([@"é中" dataUsingEncoding:NSASCIIStringEncoding allowLossyConversion:YES], BYTES("e?"));
    CHECK_OBJECTS([NSString stringWithUTF8String:"\xc3("], nil);
    CHECK_STRING([@"😀" substringToIndex:1].UTF8String, NULL);
    char buffer[6];
    CHECK(![@"中文" getCString:buffer maxLength:6 encoding:NSUTF8StringEncoding]);
    NSUInteger used;
    NSRange rest;
    CHECK([@"中😀" getBytes:buffer maxLength:6 usedLength:&used encoding:NSUTF8StringEncoding options:0
                      range:NSMakeRange(0, 3)
             remainingRange:&rest]);
    CHECK_EQUAL(used, 3);
    CHECK_RANGE(rest, 1, 2);
}

static void check_files(void) {
    NSString *path = [NSTemporaryDirectory() stringByAppendingFormat:@"文本-%d.txt", getpid()];
    NSStringEncoding used;
    NSError *error;
    for (NSData *saved in @[
             BYTES("\xef\xbb\xbf\xe4\xb8\xad\r\n"), BYTES("\xff\xfe\x2d\x4e\r\0\n\0"),
             BYTES("\xfe\xff\x4e\x2d\0\r\0\n")
         ]) {
        CHECK([saved writeToFile:path atomically:NO]);
        CHECK_OBJECTS([NSString stringWithContentsOfURL:[NSURL fileURLWithPath:path] usedEncoding:&used
                                                  error:NULL],
                      @"中\r\n");
    }
    CHECK_EQUAL(used, NSUTF16StringEncoding);
    CHECK_OBJECTS([NSString stringWithContentsOfFile:path encoding:NSUTF8StringEncoding error:&error], nil);
    CHECK_EQUAL(error.code, 261);
    CHECK(![@"中" writeToFile:path atomically:YES encoding:NSASCIIStringEncoding error:&error]);
    CHECK_EQUAL(error.code, 517);
    unlink(path.fileSystemRepresentation);
    CHECK_OBJECTS([NSString stringWithContentsOfFile:path encoding:NSUTF8StringEncoding error:&error], nil);
    CHECK_EQUAL(error.code, 260);
}

int main(void) {
    @autoreleasepool {
        check_round_trips();
        check_what_does_not_fit();
        check_files();
    }
}
