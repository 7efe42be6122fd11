// CFArray, CFDictionary and CFSet. Expected values are from Apple's documentation.

#import <Foundation/Foundation.h>

#include "check.h"

static int held;

static const void *hold(CFAllocatorRef allocator, const void *value) {
    held++;
    return value;
}

static void letGo(CFAllocatorRef allocator, const void *value) {
    held--;
}

static void addUp(const void *key, const void *value, void *sum) {
    *(long *)sum += (long)value;
}

static void checkWords(void) {
    CFDictionaryValueCallBacks counting = {0, hold, letGo, NULL, NULL};
    CFMutableDictionaryRef dictionary = CFDictionaryCreateMutable(NULL, 0, NULL, &counting);
    for (long word = 0; word < 20; word++) {
        CFDictionarySetValue(dictionary, (void *)word, (void *)(word * 2));
    }
    CFDictionaryAddValue(dictionary, (void *)4, NULL);
    CFDictionaryRemoveValue(dictionary, (void *)10);
    CHECK(CFDictionaryContainsKey(dictionary, NULL));
    CHECK_EQUAL(CFDictionaryGetValue(dictionary, (void *)4), (void *)8);
    long sum = 0;
    CFDictionaryApplyFunction(dictionary, addUp, &sum);
    CHECK(sum == 360 && held == 19);
    CFRelease(dictionary);
    CHECK_EQUAL(held, 0);

    const void *words[] = {(void *)2, NULL, (void *)2};
    CFArrayRef array = CFArrayCreate(NULL, words, 3, NULL);
    CHECK_EQUAL(CFArrayGetFirstIndexOfValue(array, CFRangeMake(1, 2), (void *)2), 2);
    CFRelease(array);
    CFSetRef set = CFSetCreate(NULL, words, 3, NULL);
    CHECK(CFSetGetCount(set) == 2 && CFSetContainsValue(set, NULL));
    CFRelease(set);
}

static void checkBridging(void) {
    CFMutableArrayRef array = CFArrayCreateMutable(NULL, 0, &kCFTypeArrayCallBacks);
    CFArrayAppendValue(array, (__bridge void *)@[ @1 ]);
    [(__bridge NSMutableArray *)array addObject:@2];
    CHECK_OBJECTS(CFBridgingRelease(array), @[ @[ @1 ], @2 ]);

    NSDictionary *dictionary = @{@"a" : @1, @"b" : @2};
    CFDictionaryRef bridged = (__bridge CFDictionaryRef)dictionary;
    CHECK_EQUAL(CFGetTypeID(bridged), CFDictionaryGetTypeID());
    CHECK_OBJECTS((__bridge id)CFDictionaryGetValue(bridged, (__bridge void *)@"b"), @2);
    CHECK_OBJECTS(CFBridgingRelease(CFDictionaryCreateCopy(NULL, bridged)), dictionary);
}

static void checkRearranging(void) {
    NSMutableArray *words = [NSMutableArray arrayWithObject:@"d"];
    CFMutableArrayRef array = (__bridge CFMutableArrayRef)words;
    CFArrayAppendArray(array, (__bridge CFArrayRef) @[ @"x", @"c", @"a", @"b" ], CFRangeMake(1, 3));
    CFArraySortValues(array, CFRangeMake(1, 3), (CFComparatorFunction)(void *)CFStringCompare, NULL);
    CFArrayExchangeValuesAtIndices(array, 0, 3);
    CHECK_OBJECTS(words, @[ @"c", @"a", @"b", @"d" ]);
}

int main(void) {
    @autoreleasepool {
        checkWords();
        checkBridging();
        checkRearranging();
    }
}
