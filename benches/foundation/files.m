// Files, streams, defaults, bundles and the process.

#include "cell.h"
#include "samples.h"

/// A path in a folder that the cases share, under the build's own.
static NSString *scratch(NSString *name) {
    NSFileManager *manager = [NSFileManager defaultManager];
    NSString *folder =
        [[manager currentDirectoryPath] stringByAppendingPathComponent:@"target/tmp/bench/scratch"];
    EXPECT([manager createDirectoryAtPath:folder withIntermediateDirectories:YES attributes:nil error:NULL]);
    return [folder stringByAppendingPathComponent:name];
}

/// isakit saves each change, so it is kept out of the user's own settings. GNUstep saves only later.
static NSUserDefaults *scratchDefaults(void) {
    NSString *folder = scratch(@"settings");
    [[NSFileManager defaultManager] removeItemAtPath:folder error:NULL];
    setenv("XDG_CONFIG_HOME", [folder UTF8String], 1);
    return [NSUserDefaults standardUserDefaults];
}

BENCH("file: write %ld bytes", .sizes = {10000}) {
    NSString *path = scratch(@"file");
    NSData *data = noise(size);
    TIMED {
        EXPECT([data writeToFile:path atomically:NO]);
    }
}

BENCH("file: write %ld bytes atomically", .sizes = {10, 10000}) {
    NSString *path = scratch(@"file");
    NSData *data = noise(size);
    TIMED {
        EXPECT([data writeToFile:path atomically:YES]);
    }
}

BENCH("file: read %ld bytes", .sizes = {1000}) {
    NSString *path = scratch(@"file");
    [noise(size) writeToFile:path atomically:NO];
    TIMED {
        EXPECT([NSData dataWithContentsOfFile:path]);
    }
}

BENCH("file: size from attributes") {
    TIMED {
        KEEP([[[NSFileManager defaultManager] attributesOfItemAtPath:@"/usr/include/stdio.h"
                                                               error:NULL] fileSize]);
    }
}

BENCH("file: list a folder") {
    TIMED {
        KEEP([[NSFileManager defaultManager] contentsOfDirectoryAtPath:@"/usr/include" error:NULL]);
    }
}

BENCH("file: walk a tree") {
    TIMED {
        for (NSString *path in [[NSFileManager defaultManager] enumeratorAtPath:@"/usr/include/linux"]) {
            KEEP(path);
        }
    }
}

BENCH("file: seek and read from a handle") {
    NSFileHandle *handle = [NSFileHandle fileHandleForReadingAtPath:@"/usr/include/stdio.h"];
    TIMED {
        [handle seekToFileOffset:step];
        KEEP([handle readDataOfLength:64]);
    }
}

BENCH("stream: write %ld times to memory", .sizes = {1000}) {
    TIMED_PER(size) {
        NSOutputStream *stream = [NSOutputStream outputStreamToMemory];
        [stream open];
        for (long index = 0; index < size; index++) {
            [stream write:(uint8_t *)&index maxLength:8];
        }
        [stream close];
    }
}

BENCH("defaults: read") {
    NSUserDefaults *defaults = scratchDefaults();
    [defaults registerDefaults:[NSDictionary dictionaryWithObject:boxed(5) forKey:@"volume"]];
    TIMED {
        EXPECT([defaults integerForKey:@"volume"] == 5);
    }
}

BENCH("defaults: write among %ld", .sizes = {10, 1000}) {
    NSUserDefaults *defaults = scratchDefaults();
    for (id key in words(size / 10)) {
        [defaults setInteger:1 forKey:key];
    }
    TIMED {
        [defaults setInteger:step forKey:@"count"];
    }
}

BENCH("process: environment") {
    TIMED {
        KEEP([[[NSProcessInfo processInfo] environment] objectForKey:@"HOME"]);
    }
}

BENCH("process: arguments") {
    TIMED {
        KEEP([[NSProcessInfo processInfo] arguments]);
    }
}

BENCH("process: a unique string") {
    TIMED {
        KEEP([[NSProcessInfo processInfo] globallyUniqueString]);
    }
}

BENCH("process: processor count") {
    TIMED {
        KEEP([[NSProcessInfo processInfo] activeProcessorCount]);
    }
}

BENCH("bundle: for a class") {
    TIMED {
        KEEP([NSBundle bundleForClass:[Cell class]]);
    }
}

BENCH("process: the current folder") {
    TIMED {
        KEEP([[NSFileManager defaultManager] currentDirectoryPath]);
    }
}

BENCH("process: name") {
    TIMED {
        KEEP([[NSProcessInfo processInfo] processName]);
    }
}

BENCH("process: host name") {
    TIMED {
        KEEP([[NSProcessInfo processInfo] hostName]);
    }
}

BENCH("process: user name") {
    TIMED {
        KEEP(NSUserName());
    }
}

BENCH("bundle: path") {
    TIMED {
        KEEP([[NSBundle mainBundle] bundlePath]);
    }
}

BENCH("bundle: a missing resource") {
    TIMED {
        KEEP([[NSBundle mainBundle] pathForResource:@"missing" ofType:@"txt"]);
    }
}
