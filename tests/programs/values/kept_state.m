// What Foundation keeps for later is never stale. Expected values: POSIX, and docs/foundation.md.

#import <Foundation/Foundation.h>

#include "check.h"

/// A folder's layout is remembered only once it has been still for three seconds.
static void aBundleFollowsItsFolder(void) {
    NSString *folder = [NSTemporaryDirectory() stringByAppendingPathComponent:[NSUUID UUID].UUIDString];
    [NSFileManager.defaultManager createDirectoryAtPath:folder withIntermediateDirectories:NO attributes:nil
                                                  error:NULL];
    [NSData.data writeToFile:[folder stringByAppendingPathComponent:@"own"] atomically:NO];
    NSBundle *bundle = [NSBundle bundleWithPath:folder];
    usleep(3100000);
    CHECK(![bundle pathForResource:@"late" ofType:@"txt"]);
    CHECK([bundle pathForResource:@"own" ofType:nil]);
    NSString *base = [folder stringByAppendingPathComponent:@"Base.lproj"];
    [NSFileManager.defaultManager createDirectoryAtPath:base withIntermediateDirectories:NO attributes:nil
                                                  error:NULL];
    [NSData.data writeToFile:[base stringByAppendingPathComponent:@"late.txt"] atomically:NO];
    CHECK([[bundle pathForResource:@"late" ofType:@"txt"] hasSuffix:@"/Base.lproj/late.txt"]);
    CHECK([NSFileManager.defaultManager removeItemAtPath:folder error:NULL]);
}

static void theEnvironmentFollowsChanges(void) {
    NSProcessInfo *process = NSProcessInfo.processInfo;
    static char entry[] = "KEPT_STATE=1";
    CHECK(!process.environment[@"KEPT_STATE"]);
    putenv(entry);
    CHECK_OBJECTS(process.environment[@"KEPT_STATE"], @"1");
    entry[11] = '2';
    CHECK_OBJECTS(process.environment[@"KEPT_STATE"], @"2");
    unsetenv("KEPT_STATE");
    CHECK(!process.environment[@"KEPT_STATE"]);
}

static void uniqueStringsStartWithUUIDsOfTheirOwn(void) {
    NSMutableSet *seen = [NSMutableSet set];
    for (int index = 0; index < 1000; index++) {
        NSString *text = NSProcessInfo.processInfo.globallyUniqueString;
        NSString *form = [NSString
            stringWithFormat:@"^\\w{8}-\\w{4}-4\\w{3}-[89AB]\\w{3}-\\w{12}-%d-[0-9A-F]{16}$", getpid()];
        CHECK([text rangeOfString:form options:NSRegularExpressionSearch].length);
        [seen addObject:[text substringToIndex:13]];
    }
    CHECK_EQUAL(seen.count, 1000);
}

static void equalDataHasEqualHashes(void) {
    char bytes[] = "some bytes";
    NSData *lent = [NSData dataWithBytesNoCopy:bytes length:10 freeWhenDone:NO];
    NSMutableData *changing = [lent mutableCopy];
    CHECK_EQUAL(lent.hash, changing.hash);
    bytes[0] = 'S';
    [changing replaceBytesInRange:NSMakeRange(0, 1) withBytes:"S"];
    for (NSData *twin in @[ lent, [lent copy], [@"Some bytes" dataUsingEncoding:NSUTF8StringEncoding] ]) {
        CHECK_EQUAL(twin.hash, changing.hash);
    }
}

int main(void) {
    @autoreleasepool {
        aBundleFollowsItsFolder();
        theEnvironmentFollowsChanges();
        uniqueStringsStartWithUUIDsOfTheirOwn();
        equalDataHasEqualHashes();
    }
}
