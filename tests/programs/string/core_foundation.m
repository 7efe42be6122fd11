// Expected values are from Apple's documentation, and the GB 18030 standard.

#import <Foundation/Foundation.h>

#include "check.h"

static void check_strings(void) {
    CFStringEncoding chinese = kCFStringEncodingGB_18030_2000;
    CFStringRef string = CFStringCreateWithBytes(NULL,
                                                 (const UInt8 *)"\xd6\xd0"
                                                                "a",
                                                 3, chinese, false);
    CHECK_OBJECTS((__bridge id)string, @"中a");
    CHECK_EQUAL(CFGetTypeID(string), CFStringGetTypeID());
    CHECK_EQUAL(CFStringConvertEncodingToNSStringEncoding(chinese), 0x80000632);
    CHECK_EQUAL(CFStringConvertIANACharSetNameToEncoding(CFSTR("UTF-8")), kCFStringEncodingUTF8);
    CFIndex used;
    CHECK_EQUAL(CFStringGetBytes(string, CFRangeMake(0, 2), kCFStringEncodingUTF8, 0, false, NULL, 0, &used),
                2);
    CHECK_EQUAL(used, 4);
    CHECK_EQUAL(CFStringFind(string, CFSTR("A"), 0).location, kCFNotFound);
    CHECK_EQUAL(CFStringCompare(CFSTR("a10"), CFSTR("A9"), kCFCompareCaseInsensitive | kCFCompareNumerically),
                kCFCompareGreaterThan);
    CFMutableStringRef text = CFStringCreateMutableCopy(NULL, 0, string);
    CFStringAppendFormat(text, NULL, CFSTR("é%d"), 1);
    CHECK(CFStringTransform(text, NULL, kCFStringTransformStripDiacritics, false));
    CFStringUppercase(text, NULL);
    CHECK_OBJECTS(CFBridgingRelease(text), @"中AE1");
    CFRelease(string);
}

static void check_transforms(void) {
    CHECK_OBJECTS([@"ひらがな" stringByApplyingTransform:NSStringTransformHiraganaToKatakana reverse:NO],
                  @"ヒラガナ");
    CHECK_OBJECTS([@"a&#x4E2D;" stringByApplyingTransform:NSStringTransformToXMLHex reverse:YES], @"a中");
    CHECK_OBJECTS([@"a" stringByApplyingTransform:@"Unknown" reverse:NO], nil);
}

static void check_sets_and_urls(void) {
    CHECK(CFCharacterSetIsCharacterMember(CFCharacterSetGetPredefined(kCFCharacterSetNewline), '\r'));
    CHECK_OBJECTS(CFBridgingRelease(CFURLCreateStringByAddingPercentEscapes(
                      NULL, CFSTR("a b&[/"), CFSTR("["), CFSTR("&"), kCFStringEncodingUTF8)),
                  @"a%20b%26[/");
    CHECK_OBJECTS(
        CFBridgingRelease(CFURLCreateStringByReplacingPercentEscapes(NULL, CFSTR("%20%41%25"), CFSTR(" %"))),
        @"%20A%25");
    CHECK(!CFURLCreateWithString(NULL, CFSTR("a b"), NULL));
}

int main(void) {
    @autoreleasepool {
        check_strings();
        check_transforms();
        check_sets_and_urls();
    }
}
