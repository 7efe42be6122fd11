// Expected values are from RFC 3986 and Apple's documentation.

#import <Foundation/Foundation.h>

#include "check.h"

static void check_parts(void) {
    NSURL *url = [NSURL URLWithString:@"https://ann:pw@example.com:8080/a%20b/c.txt/?q=%20#top"];
    CHECK_OBJECTS(
        (@[ url.scheme, url.user, url.password, url.host, url.port, url.path, url.query, url.fragment ]),
        @[ @"https", @"ann", @"pw", @"example.com", @8080, @"/a b/c.txt", @"q=%20", @"top" ]);
    CHECK_OBJECTS(url.pathComponents, @[ @"/", @"a b", @"c.txt" ]);
    CHECK_OBJECTS([NSURL URLWithString:@"http://[::1]:80"].host, @"::1");
    CHECK_OBJECTS([NSURL URLWithString:@"mailto:a@b.c"].resourceSpecifier, @"a@b.c");
    CHECK_OBJECTS([NSURL URLWithString:@"http://a/中"].absoluteString, @"http://a/%E4%B8%AD");
    CHECK_OBJECTS([NSURL URLWithString:@"http://a/中" encodingInvalidCharacters:NO], nil);
    CHECK_OBJECTS([NSURL URLWithString:@"http://a b/"], nil);
}

static void check_resolving(void) {
    NSURL *base = [NSURL URLWithString:@"http://a/b/c/d;p?q"];
    NSDictionary *cases = @{
        @"g" : @"http://a/b/c/g",
        @"//g" : @"http://g",
        @"?y" : @"http://a/b/c/d;p?y",
        @"#s" : @"http://a/b/c/d;p?q#s",
        @".." : @"http://a/b/",
        @"../../g" : @"http://a/g",
        @"g:h" : @"g:h"
    };
    for (NSString *reference in cases) {
        CHECK_OBJECTS([NSURL URLWithString:reference relativeToURL:base].absoluteString, cases[reference]);
    }
}

static void check_files(void) {
    NSURL *url = [[NSURL fileURLWithPath:@"/"] URLByAppendingPathComponent:@"tmp"];
    CHECK_OBJECTS(url.absoluteString, @"file:///tmp/");
    url = [[url URLByAppendingPathComponent:@"a b?"] URLByAppendingPathExtension:@"txt"];
    CHECK_OBJECTS(url.description, @"file:///tmp/a%20b%3F.txt");
    CHECK_OBJECTS(url.URLByDeletingPathExtension.path, @"/tmp/a b?");
    CHECK_OBJECTS(url.URLByDeletingLastPathComponent, [NSURL fileURLWithPath:@"/tmp"]);
    CHECK([NSURL fileURLWithPath:@"relative"].path.absolutePath);
}

static void check_components(void) {
    NSURLComponents *components = [NSURLComponents componentsWithString:@"http://a/?x=1%202&flag"];
    CHECK_OBJECTS(components.queryItems, @[
        [NSURLQueryItem queryItemWithName:@"x" value:@"1 2"], [NSURLQueryItem queryItemWithName:@"flag"
                                                                                          value:nil]
    ]);
    components.queryItems = @[ [NSURLQueryItem queryItemWithName:@"q" value:@"a&b=+"] ];
    components.port = @81;
    CHECK_OBJECTS(components.URL.absoluteString, @"http://a:81/?q=a%26b%3D+");
    components.path = @"relative";
    CHECK_OBJECTS(components.URL, nil);
    CHECK_THROWS(NSInvalidArgumentException, components.percentEncodedQuery = @"a b");
}

static void check_escapes(void) {
    CHECK_OBJECTS(
        [@"a 中&%"
            stringByAddingPercentEncodingWithAllowedCharacters:NSCharacterSet.URLQueryAllowedCharacterSet],
        @"a%20%E4%B8%AD&%25");
    CHECK_OBJECTS(@"%e4%b8%AD+".stringByRemovingPercentEncoding, @"中+");
    CHECK_OBJECTS(@"100%".stringByRemovingPercentEncoding, nil);
    CHECK_OBJECTS([@"é%E9" stringByReplacingPercentEscapesUsingEncoding:NSISOLatin1StringEncoding], @"éé");
}

static void check_resource_values(void) {
    NSURL *file = [NSURL fileURLWithPath:@"tests/support/check.h"];
    NSArray *keys = @[ NSURLNameKey, NSURLIsDirectoryKey, NSURLFileSizeKey ];
    CHECK_OBJECTS(
        [file resourceValuesForKeys:keys error:NULL], @{
            NSURLNameKey : @"check.h",
            NSURLIsDirectoryKey : @NO,
            NSURLFileSizeKey : @([NSData dataWithContentsOfURL:file].length)
        });
    CHECK_OBJECTS(
        [file.URLByDeletingLastPathComponent resourceValuesForKeys:keys error:NULL],
        @{NSURLNameKey : @"support",
          NSURLIsDirectoryKey : @YES});
    id value;
    NSError *error;
    CHECK(![[NSURL fileURLWithPath:@"absent"] getResourceValue:&value forKey:NSURLNameKey error:&error]);
    CHECK_EQUAL(error.code, NSFileReadNoSuchFileError);
}

static void check_answers_that_are_kept(void) {
    NSURLComponents *parts = [NSURLComponents componentsWithString:@"https://example.com/a%20b"];
    CHECK_OBJECTS((@[ parts.host, parts.path ]), @[ @"example.com", @"/a b" ]);
    parts.percentEncodedHost = @"example.org";
    parts.path = @"/c";
    CHECK_OBJECTS((@[ parts.host, parts.path ]), @[ @"example.org", @"/c" ]);
    NSURL *base = [NSURL URLWithString:@"FILE:///usr/"];
    CHECK([NSURL URLWithString:@"share" relativeToURL:base].isFileURL);
    CHECK(![NSURL URLWithString:@"https://example.com" relativeToURL:base].isFileURL);
}

int main(void) {
    @autoreleasepool {
        check_parts();
        check_resolving();
        check_files();
        check_components();
        check_escapes();
        check_resource_values();
        check_answers_that_are_kept();
    }
}
