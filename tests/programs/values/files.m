// Expected values: Apple's documentation.

#import <Foundation/Foundation.h>

#include "check.h"

static NSString *folder;

static NSString *at(NSString *name) {
    return [folder stringByAppendingPathComponent:name];
}

static void managesItems(void) {
    folder = [NSTemporaryDirectory() stringByAppendingPathComponent:[NSUUID UUID].UUIDString];
    NSFileManager *manager = NSFileManager.defaultManager;
    NSError *error;
    CHECK([manager createDirectoryAtPath:at(@"a/en.lproj") withIntermediateDirectories:YES attributes:nil
                                   error:NULL]);
    CHECK([manager createFileAtPath:at(@"a/Info.plist") contents:nil attributes:@{
        NSFilePosixPermissions : @0640
    }]);
    CHECK([@{@"CFBundleIdentifier" : @"x"} writeToFile:at(@"a/Info.plist") atomically:YES]);
    CHECK_EQUAL([manager attributesOfItemAtPath:at(@"a/Info.plist") error:NULL].filePosixPermissions, 0640);
    CHECK([manager copyItemAtPath:at(@"a") toPath:at(@"b") error:NULL]);
    CHECK_OBJECTS([manager enumeratorAtPath:at(@"b")].allObjects, @[ @"Info.plist", @"en.lproj" ]);
    CHECK(![manager moveItemAtPath:at(@"a") toPath:at(@"b") error:&error]);
    CHECK_EQUAL(error.code, NSFileWriteFileExistsError);
    CHECK(![NSData dataWithContentsOfFile:at(@"none") options:0 error:&error]);
    CHECK_EQUAL(error.code, NSFileReadNoSuchFileError);
    [NSMutableDictionary dictionaryWithContentsOfFile:at(@"b/Info.plist")][@"k"] = @1;
}

static void streamsAndPipes(void) {
    NSOutputStream *output = [NSOutputStream outputStreamToFileAtPath:at(@"a/en.lproj/Localizable.strings")
                                                               append:NO];
    [output open];
    CHECK_EQUAL([output write:(const uint8_t *)"k = v;" maxLength:6], 6);
    [output close];
    NSPipe *pipe = [NSPipe pipe];
    [pipe.fileHandleForWriting writeData:[NSData dataWithBytes:"[1]" length:3]];
    [pipe.fileHandleForWriting closeFile];
    NSInputStream *input =
        [NSInputStream inputStreamWithData:[pipe.fileHandleForReading readDataToEndOfFile]];
    [input open];
    CHECK_OBJECTS([NSJSONSerialization JSONObjectWithStream:input options:0 error:NULL], @[ @1 ]);
}

static void bundlesAndDefaults(void) {
    NSBundle *bundle = [NSBundle bundleWithPath:at(@"a")];
    CHECK_OBJECTS(bundle.bundleIdentifier, @"x");
    CHECK_OBJECTS([bundle localizedStringForKey:@"k" value:nil table:nil], @"v");
    setenv("XDG_CONFIG_HOME", folder.UTF8String, 1);
    CHECK_OBJECTS(NSProcessInfo.processInfo.environment[@"XDG_CONFIG_HOME"], folder);
    NSMutableArray *heard = [NSMutableArray array];
    [NSNotificationCenter.defaultCenter addObserver:heard selector:@selector(addObject:)
                                               name:NSUserDefaultsDidChangeNotification
                                             object:nil];
    [NSUserDefaults.standardUserDefaults setInteger:3 forKey:@"k"];
    CHECK_EQUAL(heard.count, 1);
    CHECK_OBJECTS(bundle.preferredLocalizations, @[ @"en" ]);
    CHECK([NSUserDefaults.standardUserDefaults synchronize]);
    CHECK_OBJECTS([NSUserDefaults.standardUserDefaults stringForKey:@"k"], @"3");
    CHECK([NSFileManager.defaultManager removeItemAtPath:folder error:NULL]);
}

int main(void) {
    @autoreleasepool {
        managesItems();
        streamsAndPipes();
        bundlesAndDefaults();
    }
}
