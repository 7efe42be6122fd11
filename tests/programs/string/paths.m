// Expected values are from Apple's documentation.

#import <Foundation/Foundation.h>

#include "check.h"

static void check_components(void) {
    CHECK_OBJECTS(@"/tmp/a/".pathComponents, @[ @"/", @"tmp", @"a", @"/" ]);
    CHECK_OBJECTS(([NSString pathWithComponents:@[ @"/", @"tmp", @"a" ]]), @"/tmp/a");
    CHECK_OBJECTS(@"scratch///".lastPathComponent, @"scratch");
    CHECK_OBJECTS(@"/".lastPathComponent, @"/");
    CHECK_OBJECTS(@"/tmp/".stringByDeletingLastPathComponent, @"/");
    CHECK_OBJECTS([@"" stringByAppendingPathComponent:@"a"], @"a");
    CHECK_OBJECTS([@"/tmp/" stringByAppendingPathComponent:@"/a/"], @"/tmp/a");
    CHECK_OBJECTS(@"/a.b/c..tiff".pathExtension, @"tiff");
    CHECK_OBJECTS(@".tiff".stringByDeletingPathExtension, @".tiff");
    CHECK_OBJECTS(@"a.bundle/".stringByDeletingPathExtension, @"a");
    CHECK_OBJECTS([@"/tmp/" stringByAppendingPathExtension:@"tiff"], @"/tmp.tiff");
    CHECK_OBJECTS(@"/none/./a/..//b/".stringByStandardizingPath, @"/none/b");
}

static void check_folders(void) {
    setenv("HOME", "/home/ann", 1);
    CHECK_OBJECTS(@"~/a".stringByExpandingTildeInPath, @"/home/ann/a");
    CHECK_OBJECTS(@"/home/ann/a".stringByAbbreviatingWithTildeInPath, @"~/a");
    CHECK_OBJECTS(@"/home/anna".stringByAbbreviatingWithTildeInPath, @"/home/anna");
    CHECK_OBJECTS(NSSearchPathForDirectoriesInDomains(NSCachesDirectory, NSUserDomainMask, YES),
                  @[ @"/home/ann/Library/Caches" ]);
    CHECK([NSTemporaryDirectory() hasSuffix:@"/"]);
}

int main(void) {
    @autoreleasepool {
        check_components();
        check_folders();
    }
}
