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

static void check_names_that_are_not_ascii(void) {
    for (NSString *stem in @[ @"été", @"中文", @"😀" ]) {
        NSString *name = [stem stringByAppendingPathExtension:@"txt"];
        NSString *path = [stem stringByAppendingPathComponent:name];
        CHECK_OBJECTS(path.lastPathComponent, name);
        CHECK_OBJECTS(path.pathExtension, @"txt");
        CHECK_OBJECTS(path.pathComponents, @[ stem, name ]);
        CHECK_OBJECTS(path.stringByDeletingLastPathComponent, stem);
        CHECK_OBJECTS(name.stringByDeletingPathExtension, stem);
        CHECK_OBJECTS(path.stringByStandardizingPath, path);
        CHECK_OBJECTS(path.stringByResolvingSymlinksInPath, path);
        CHECK_OBJECTS(path.stringByExpandingTildeInPath, path);
        CHECK_OBJECTS(path.stringByAbbreviatingWithTildeInPath, path);
        CHECK_OBJECTS(([@[ path, stem ] pathsMatchingExtensions:@[ @"txt" ]]), @[ path ]);
    }
}

int main(void) {
    @autoreleasepool {
        check_components();
        check_folders();
        check_names_that_are_not_ascii();
    }
}
