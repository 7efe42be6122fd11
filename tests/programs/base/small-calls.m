// Expected values: the Mac's manual pages, and the texts of assertion failures known from Macs.
//
// stderr: \*\*\* Assertion failure in -\[Checker check:\], .*small-calls.m:\d+$
// stderr: \] \[net\] up at 100%\{x\} 7$

#import <Foundation/Foundation.h>
#include <libunwind.h>
#include <mach-o/dyld.h>
#import <os/log.h>

#include "check.h"

@interface Checker : NSAssertionHandler
@property NSString *heard;
@end

@implementation Checker
- (void)check:(int)number {
    NSAssert(number > 0, @"%d is too small", number);
}
- (void)handleFailureInFunction:(NSString *)function
                           file:(NSString *)file
                     lineNumber:(NSInteger)line
                    description:(NSString *)format, ... {
    self.heard = function;
}
@end

static void assertions_raise_or_go_to_the_threads_handler(void) {
    Checker *checker = [Checker new];
    [checker check:1];
    @try {
        [checker check:0];
        CHECK_FAIL("nothing was raised");
    } @catch (NSException *exception) {
        CHECK_OBJECTS(exception.name, NSInternalInconsistencyException);
        CHECK_OBJECTS(exception.reason, @"0 is too small");
    }
    NSThread.currentThread.threadDictionary[NSAssertionHandlerKey] = checker;
    NSCParameterAssert(NO);
    CHECK([checker.heard containsString:@"assertions_raise_or_go"]);
}

static void blocks_sort_and_search(void) {
    int (^compare)(const void *, const void *) = ^(const void *first, const void *second) {
        return *(const int *)first - *(const int *)second;
    };
    int numbers[] = {5, 1, 4}, present = 5, absent = 2;
    qsort_b(numbers, 3, sizeof(int), compare);
    CHECK(numbers[0] == 1 && numbers[1] == 4);
    CHECK_EQUAL(bsearch_b(&present, numbers, 3, sizeof(int), compare), (void *)&numbers[2]);
    CHECK(!bsearch_b(&absent, numbers, 3, sizeof(int), compare));

    char *text = reallocf(strdup("kept"), 1000);
    CHECK_STRING(text, "kept");
    free(text);
}

static void type_codes_are_quoted(void) {
    CHECK_OBJECTS(NSFileTypeForHFSTypeCode(0x54455854), @"'TEXT'");
    CHECK_EQUAL(NSHFSTypeCodeFromFileType(@"'TEXT'"), 0x54455854u);
    CHECK_EQUAL(NSHFSTypeCodeFromFileType(@"TEXT"), 0u);
}

static void an_attributed_string_is_one_run(void) {
    NSAttributedString *text = [[NSAttributedString alloc] initWithString:@"你好" attributes:@{@"k" : @1}];
    NSRange range;
    CHECK_OBJECTS([text attributesAtIndex:1 effectiveRange:&range], @{@"k" : @1});
    CHECK(range.length == 2 && [text isEqual:text.copy]);
    CHECK(![text isEqual:[[NSAttributedString alloc] initWithString:text.string]]);
    CHECK_THROWS(NSRangeException, [text attributesAtIndex:2 effectiveRange:NULL]);
}

static void objects_compare(void) {
    CHECK([@1 isLessThan:@2] && [@"b" isGreaterThanOrEqualTo:@"b"] && ![@2 isLessThanOrEqualTo:@1]);
    CHECK([@[] isEqualTo:@[]] && [@1 isNotEqualTo:nil]);
    // OCMock's tests, which pass on a Mac, expect this.
    CHECK_OBJECTS([NSValue value:&(int){42} withObjCType:@encode(int)], @42);
}

static void zones_are_the_heap(void) {
    char *memory = NSZoneRealloc(NULL, NSZoneCalloc(NSDefaultMallocZone(), 2, 8), 64);
    CHECK_EQUAL(memory[15], 0);
    NSZoneFree(NULL, memory);
    CHECK_EQUAL(NSRoundUpToMultipleOfPageSize(1), (NSUInteger)getpagesize());
    CHECK(NSFoundationVersionNumber > NSFoundationVersionNumber10_11_Max);
}

static void transforms_map_the_plane(void) {
    CGAffineTransform map = CGAffineTransformScale(CGAffineTransformMakeTranslation(1, 2), 2, -4);
    CHECK(
        CGRectEqualToRect(CGRectApplyAffineTransform(CGRectMake(1, 1, 1, 1), map), CGRectMake(3, -6, 2, 4)));
    CHECK(CGAffineTransformIsIdentity(CGAffineTransformConcat(map, CGAffineTransformInvert(map))));
}

static void os_log_writes_to_standard_error(void) {
    CHECK(!os_log_type_enabled(OS_LOG_DISABLED, OS_LOG_TYPE_FAULT));
    os_log_error(os_log_create("org.example", "net"), "%{public}@ at 100%%{x} %{private}d", @"up", 7);
}

static void the_program_is_the_first_image(void) {
    char path[PATH_MAX];
    uint32_t size = 1;
    CHECK_EQUAL(_NSGetExecutablePath(path, &size), -1);
    CHECK_EQUAL(_NSGetExecutablePath(path, &size), 0);
    CHECK_STRING(_dyld_get_image_name(0), path);
    CHECK(_dyld_get_image_name(_dyld_image_count()) == NULL);
}

static void a_port_says_once_that_it_is_invalid(void) {
    NSMutableArray *heard = [NSMutableArray array];
    NSPort *port = [NSPort port];
    [NSNotificationCenter.defaultCenter addObserver:heard selector:@selector(addObject:)
                                               name:NSPortDidBecomeInvalidNotification
                                             object:port];
    [port invalidate];
    [port invalidate];
    CHECK_EQUAL(heard.count, 1);
}

static void a_cursor_steps_to_the_caller(void) {
    unw_context_t context;
    unw_cursor_t cursor;
    unw_word_t address = 0;
    unw_getcontext(&context);
    unw_init_local(&cursor, &context);
    while (address != (unw_word_t)__builtin_return_address(0)) {
        CHECK(unw_step(&cursor) > 0);
        unw_get_reg(&cursor, UNW_REG_IP, &address);
    }
}

int main(void) {
    @autoreleasepool {
        assertions_raise_or_go_to_the_threads_handler();
        blocks_sort_and_search();
        type_codes_are_quoted();
        an_attributed_string_is_one_run();
        objects_compare();
        zones_are_the_heap();
        transforms_map_the_plane();
        os_log_writes_to_standard_error();
        the_program_is_the_first_image();
        a_port_says_once_that_it_is_invalid();
        a_cursor_steps_to_the_caller();
    }
}
