// No change to the user's defaults is lost. Expected values: POSIX, and docs/foundation.md.

#import <Foundation/Foundation.h>
#include <fcntl.h>
#include <sys/stat.h>

#include "child.h"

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

static NSUserDefaults *startOver(void) {
    unlink(stored(@"plist").UTF8String);
    unlink(stored(@"journal").UTF8String);
    NSUserDefaults *defaults = [[NSUserDefaults alloc] initWithSuiteName:@"suite"];
    for (NSString *key in @[ @"a", @"b", @"c" ]) {
        [defaults setObject:key forKey:key];
    }
    return defaults;
}

static NSArray *storedKeys(void) {
    return [list().allKeys sortedArrayUsingSelector:@selector(compare:)];
}

static void aFailedSaveIsTriedAgain(void) {
    const char *place = folder.UTF8String, *away = [folder stringByAppendingString:@".away"].UTF8String;
    CHECK_SAYS("Could not save the defaults in .*suite.plist: Not a directory", {
        NSUserDefaults *defaults = startOver();
        CHECK([defaults synchronize]);
        CHECK(rename(place, away) == 0 && symlink("/dev/null", place) == 0);
        [defaults setInteger:1 forKey:@"d"];
        [defaults removeObjectForKey:@"a"];
        CHECK(![defaults synchronize]);
        CHECK_EQUAL([defaults integerForKey:@"d"], 1);
        CHECK(unlink(place) == 0 && rename(away, place) == 0);
        exit(0);
    });
    CHECK_OBJECTS(storedKeys(), @[ @"b", @"c", @"d" ]);
}

static void aChildLeavesUnsavedChangesToItsParent(void) {
    const char *place = folder.UTF8String, *away = [folder stringByAppendingString:@".away"].UTF8String;
    CHECK_SAYS("Could not save", {
        NSUserDefaults *defaults = startOver();
        CHECK([defaults synchronize] && rename(place, away) == 0 && symlink("/dev/null", place) == 0);
        [defaults setObject:@"old" forKey:@"a"];
        CHECK(unlink(place) == 0 && rename(away, place) == 0);
        CHECK([@{@"a" : @"new"} writeToFile:stored(@"plist") atomically:YES]);
        finish(start(exit, ^(NSUserDefaults *unused){
                     }));
    });
    CHECK_OBJECTS(list(), @{@"a" : @"new"});
}

static void aValueLeavesRoomForItsDomain(void) {
    finish(start(exit, ^(NSUserDefaults *defaults) {
        id value = @1;
        for (int depth = 0; depth < 511; depth++) {
            value = @[ value ];
        }
        CHECK_THROWS(NSInvalidArgumentException, [defaults setObject:@[ value ] forKey:@"deep"]);
        [defaults setObject:value forKey:@"deep"];
        CHECK([defaults synchronize]);
    }));
}

static void aDamagedListIsSetAside(void) {
    NSData *damage = [NSData dataWithBytes:"<plist><dict>" length:13];
    CHECK_SAYS("not a property list.*kept in .*suite.plist.damaged-", {
        startOver();
        [damage writeToFile:stored(@"plist") atomically:NO];
        exit(0);
    });
    CHECK_OBJECTS(storedKeys(), @[ @"a", @"b", @"c" ]);
    NSString *place = stored(@"plist").stringByDeletingLastPathComponent;
    NSArray *kept = [[NSFileManager.defaultManager contentsOfDirectoryAtPath:place error:NULL]
        filteredArrayUsingPredicate:[NSPredicate predicateWithFormat:@"SELF CONTAINS 'plist.damaged'"]];
    CHECK_OBJECTS([NSData dataWithContentsOfFile:[place stringByAppendingPathComponent:kept[0]]], damage);

    [damage writeToFile:stored(@"plist") atomically:NO];
    CHECK_SAYS("Could not read the defaults",
               CHECK(![NSUserDefaults.standardUserDefaults persistentDomainForName:@"suite"]));
    CHECK_OBJECTS([NSData dataWithContentsOfFile:stored(@"plist")], damage);
}

static void aDamagedRecordCostsNoOther(void) {
    CHECK_SAYS("^$", startOver());
    NSFileHandle *journal = [NSFileHandle fileHandleForWritingAtPath:stored(@"journal")];
    [journal seekToFileOffset:16];
    [journal writeData:[NSData dataWithBytes:"!" length:1]];
    CHECK_SAYS("damaged changes in its journal: 1",
               [[[NSUserDefaults alloc] initWithSuiteName:@"suite"] setInteger:1 forKey:@"d"]);
    CHECK_OBJECTS(storedKeys(), @[ @"a", @"c", @"d" ]);
}

static void aJournalIsAsOpenAsItsList(void) {
    uid_t owner = geteuid() ?: 1;
    CHECK(chown(stored(@"plist").UTF8String, owner, -1) == 0 || (owner = 0, errno == EINVAL));
    CHECK_EQUAL(chmod(stored(@"plist").UTF8String, 0660), 0);
    finish(start(_exit, ^(NSUserDefaults *defaults) {
        [defaults setInteger:1 forKey:@"a"];
        [defaults setInteger:2 forKey:@"b"];
    }));
    struct stat status;
    CHECK_EQUAL(stat(stored(@"journal").UTF8String, &status), 0);
    CHECK_EQUAL(status.st_uid, owner);
    CHECK_EQUAL(status.st_mode & 0777, 0660);
}

static void manyDomainsTakeFewDescriptors(void) {
    finish(start(exit, ^(NSUserDefaults *unused) {
        int before = dup(0);
        for (int number = 0; number < 40; number++) {
            NSUserDefaults *defaults = [[NSUserDefaults alloc] initWithSuiteName:@(number).stringValue];
            [defaults setInteger:1 forKey:@"a"];
            [defaults setInteger:3 forKey:@"b"];
            [defaults setInteger:2 forKey:@"b"];
        }
        CHECK(dup(0) < before + 20);
    }));
    for (int number = 0; number < 40; number++) {
        NSString *path = [NSString stringWithFormat:@"%@/isakit/preferences/%d.plist", folder, number];
        CHECK_OBJECTS([NSDictionary dictionaryWithContentsOfFile:path], @{@"a" : @1, @"b" : @2});
    }
}

/// The children are forked while another thread saves, and outlive the saving.
static void aForkKeepsNoLock(void) {
    finish(start(exit, ^(NSUserDefaults *defaults) {
        alarm(30);
        int ends[2];
        CHECK_EQUAL(pipe(ends), 0);
        dispatch_group_t saving = dispatch_group_create();
        dispatch_group_async(saving, dispatch_get_global_queue(0, 0), ^{
            for (int turn = 0; turn < 20; turn++) {
                [defaults setInteger:turn forKey:@"a"];
                CHECK([defaults synchronize]);
            }
        });
        for (int count = 0; count < 20; count++) {
            usleep(200);
            if (fork() == 0) {
                close(ends[1]);
                _exit(read(ends[0], &count, 1));
            }
        }
        dispatch_group_wait(saving, DISPATCH_TIME_FOREVER);
    }));
    CHECK_OBJECTS(list()[@"a"], @19);
}

int main(void) {
    @autoreleasepool {
        folder = [NSTemporaryDirectory() stringByAppendingPathComponent:[NSUUID UUID].UUIDString];
        setenv("XDG_CONFIG_HOME", folder.UTF8String, 1);
        defaultsSurviveAnAbruptEnd();
        defaultsAreSharedByProcesses();
        aJournalBelongsToItsList();
        defaultsLeaveDescriptorsAlone();
        aFailedSaveIsTriedAgain();
        aChildLeavesUnsavedChangesToItsParent();
        aValueLeavesRoomForItsDomain();
        aDamagedListIsSetAside();
        aDamagedRecordCostsNoOther();
        aJournalIsAsOpenAsItsList();
        manyDomainsTakeFewDescriptors();
        aForkKeepsNoLock();
        CHECK([NSFileManager.defaultManager removeItemAtPath:folder error:NULL]);
    }
}
