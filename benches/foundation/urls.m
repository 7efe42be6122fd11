// URLs and their components.

#include "samples.h"

BENCH("URL: scheme and query") {
    NSURL *url = [NSURL URLWithString:@"https://example.com/a/b?q=1"];
    TIMED {
        KEEP([url scheme]);
        KEEP([url query]);
    }
}

BENCH("URL: absoluteString") {
    NSURL *url = [NSURL URLWithString:@"https://example.com/a/b?q=1"];
    TIMED {
        KEEP([url absoluteString]);
    }
}

BENCH("URL: lastPathComponent") {
    NSURL *url = [NSURL URLWithString:@"https://example.com/a/b?q=1"];
    TIMED {
        KEEP([url lastPathComponent]);
    }
}

BENCH("URL: hash and isEqual:") {
    NSURL *url = [NSURL URLWithString:@"https://example.com/a/b?q=1"];
    NSURL *twin = [NSURL URLWithString:utf8("https://example.com/a/b?q=1")];
    TIMED {
        KEEP([url hash]);
        EXPECT([url isEqual:twin]);
    }
}

BENCH("URL: resolve") {
    NSURL *url = [NSURL URLWithString:@"https://example.com/a/b?q=1"];
    TIMED {
        KEEP([[NSURL URLWithString:@"../c/d.html" relativeToURL:url] absoluteString]);
    }
}

BENCH("URL: of a file") {
    TIMED {
        KEEP([[NSURL fileURLWithPath:@"/usr/share/read me.txt" isDirectory:NO] path]);
    }
}

BENCH("URL: build from components") {
    NSArray *items = [NSArray arrayWithObject:[NSURLQueryItem queryItemWithName:@"q" value:@"a b"]];
    TIMED {
        NSURLComponents *parts = [NSURLComponents new];
        [parts setScheme:@"https"];
        [parts setHost:@"example.com"];
        [parts setPath:@"/a/b"];
        [parts setQueryItems:items];
        KEEP([parts URL]);
        [parts release];
    }
}

BENCH("URL: isFileURL") {
    NSURL *url = [NSURL fileURLWithPath:@"/usr/share"];
    TIMED {
        KEEP([url isFileURL]);
    }
}

BENCH("URL: query item") {
    NSURLQueryItem *item = [NSURLQueryItem queryItemWithName:@"q" value:@"a b"];
    TIMED {
        KEEP([item name]);
        KEEP([item value]);
    }
}

BENCH("URL: components' host") {
    NSURLComponents *parts = [NSURLComponents componentsWithString:@"https://example.com/a/b?q=1&r=two"];
    TIMED {
        KEEP([parts host]);
    }
}
