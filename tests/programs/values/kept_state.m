// What Foundation keeps for later is never stale, and no change to the defaults is lost.
// Expected values: POSIX, and docs/foundation.md.

#import <Foundation/Foundation.h>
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

static void defaultsSurviveAnAbruptEnd(void) {
    finish(start(_exit, ^(NSUserDefaults *defaults) {
        [defaults setInteger:1 forKey:@"gone"];
        [defaults setObject:@[ @"天" ] forKey:@"kept"];
        [defaults removeObjectForKey:@"gone"];
    }));
    NSFileHandle *journal = [NSFileHandle fileHandleForWritingAtPath:stored(@"journal")];
    [journal seekToEndOfFile];
    [journal writeData:[NSData dataWithBytes:"\x40\0\0\0\0\0\0\0bplist" length:14]];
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
        CHECK([NSFileManager.defaultManager removeItemAtPath:folder error:NULL]);
        theEnvironmentFollowsChanges();
        equalDataHasEqualHashes();
    }
}
