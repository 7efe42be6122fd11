// What Foundation keeps for later is never stale, and no change to the defaults is lost.
// Expected values: POSIX, and docs/foundation.md.

#import <Foundation/Foundation.h>
#include <fcntl.h>
#include <sys/wait.h>

#include "check.h"

static NSString *folder;

static NSString *stored(NSString *extension) {
    return [NSString stringWithFormat:@"%@/isakit/preferences/suite.%@", folder, extension];
}

static NSDictionary *list(void) {
    return [NSDictionary dictionaryWithContentsOfFile:stored(@"plist")];
}

static pid_t start(void (*end)(int), void (^work)(NSUserDefaults *)) {
    pid_t child = fork();
    if (child == 0) {
        work([[NSUserDefaults alloc] initWithSuiteName:@"suite"]);
        end(0);
    }
    return child;
}

static void finish(pid_t child) {
    int status;
    CHECK(waitpid(child, &status, 0) == child && status == 0);
}

static void tearTheJournal(void) {
    NSFileHandle *journal = [NSFileHandle fileHandleForWritingAtPath:stored(@"journal")];
    [journal seekToEndOfFile];
    [journal writeData:[NSData dataWithBytes:"\x40\0\0\0\0\0\0\0bplist" length:14]];
}

static void defaultsSurviveAnAbruptEnd(void) {
    finish(start(_exit, ^(NSUserDefaults *defaults) {
        [defaults setInteger:1 forKey:@"gone"];
        [defaults setObject:@[ @"天" ] forKey:@"kept"];
        [defaults removeObjectForKey:@"gone"];
    }));
    tearTheJournal();
    finish(start(exit, ^(NSUserDefaults *defaults) {
        CHECK_OBJECTS([defaults persistentDomainForName:@"suite"], @{@"kept" : @[ @"天" ]});
        [defaults setInteger:2 forKey:@"first"];
        [defaults setInteger:3 forKey:@"second"];
    }));
    CHECK_OBJECTS(list(), @{@"kept" : @[ @"天" ], @"first" : @2, @"second" : @3});
    CHECK(![NSFileManager.defaultManager fileExistsAtPath:stored(@"journal")]);
}

static void defaultsAreSharedByProcesses(void) {
    finish(start(_exit, ^(NSUserDefaults *defaults) {
        [defaults setInteger:4 forKey:@"first"];
        [defaults setInteger:5 forKey:@"second"];
        [defaults removePersistentDomainForName:@"suite"];
    }));
    pid_t children[3];
    for (int number = 0; number < 3; number++) {
        children[number] = start(exit, ^(NSUserDefaults *defaults) {
            for (int index = 0; index < 200; index++) {
                [defaults setObject:[NSMutableData dataWithLength:1000]
                             forKey:@(3 * index + number).stringValue];
                CHECK(index % 70 || [defaults synchronize]);
            }
        });
    }
    for (int number = 0; number < 3; number++) {
        finish(children[number]);
    }
    CHECK_EQUAL(list().count, 600);
}

static void aJournalBelongsToItsList(void) {
    void (^write)(NSUserDefaults *) = ^(NSUserDefaults *defaults) {
        [defaults setInteger:1 forKey:@"a"];
        [defaults setInteger:2 forKey:@"b"];
    };
    finish(start(_exit, write));
    CHECK([@{@"b" : @7} writeToFile:stored(@"plist") atomically:NO]);
    finish(start(_exit, ^(NSUserDefaults *defaults) {
        CHECK_EQUAL([defaults integerForKey:@"b"], 7);
        write(defaults);
    }));
    unlink(stored(@"plist").UTF8String);
    finish(start(exit, ^(NSUserDefaults *defaults) {
        CHECK(![defaults objectForKey:@"b"]);
        write(defaults);
        unlink(stored(@"plist").UTF8String);
        [defaults setInteger:3 forKey:@"c"];
        [defaults setInteger:4 forKey:@"d"];
        tearTheJournal();
        [defaults setInteger:5 forKey:@"e"];
    }));
    CHECK_OBJECTS(list(), @{@"c" : @3, @"d" : @4, @"e" : @5});
}

static void defaultsLeaveDescriptorsAlone(void) {
    finish(start(exit, ^(NSUserDefaults *defaults) {
        [defaults setInteger:1 forKey:@"a"];
        [defaults setInteger:2 forKey:@"b"];
        int own = open([folder stringByAppendingString:@"/own"].UTF8String, O_RDWR | O_CREAT, 0600);
        for (int number = 3; number < 32; number++) {
            dup2(own, number);
        }
        [defaults setInteger:9 forKey:@"z"];
        for (int number = 3; number < 32; number++) {
            CHECK_EQUAL(lseek(number, 0, SEEK_END), 0);
        }
    }));
    CHECK_OBJECTS(list()[@"z"], @9);
}

/// A folder's layout is remembered only once it has been still for three seconds.
static void aBundleFollowsItsFolder(void) {
    NSBundle *bundle = [NSBundle bundleWithPath:folder];
    usleep(3100000);
    CHECK(![bundle pathForResource:@"late" ofType:@"txt"]);
    CHECK([bundle pathForResource:@"own" ofType:nil]);
    NSString *base = [folder stringByAppendingPathComponent:@"Base.lproj"];
    [NSFileManager.defaultManager createDirectoryAtPath:base withIntermediateDirectories:NO attributes:nil
                                                  error:NULL];
    [NSData.data writeToFile:[base stringByAppendingPathComponent:@"late.txt"] atomically:NO];
    CHECK([[bundle pathForResource:@"late" ofType:@"txt"] hasSuffix:@"/Base.lproj/late.txt"]);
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
        folder = [NSTemporaryDirectory() stringByAppendingPathComponent:[NSUUID UUID].UUIDString];
        setenv("XDG_CONFIG_HOME", folder.UTF8String, 1);
        defaultsSurviveAnAbruptEnd();
        defaultsAreSharedByProcesses();
        aJournalBelongsToItsList();
        defaultsLeaveDescriptorsAlone();
        aBundleFollowsItsFolder();
        CHECK([NSFileManager.defaultManager removeItemAtPath:folder error:NULL]);
        theEnvironmentFollowsChanges();
        uniqueStringsStartWithUUIDsOfTheirOwn();
        equalDataHasEqualHashes();
    }
}
