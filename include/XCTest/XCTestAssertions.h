// The assertions. Each takes an optional format and its arguments last.

#pragma once

#import <Foundation/Foundation.h>

NS_ASSUME_NONNULL_BEGIN

/// The failures in the rest of the test, or in the block, are expected; having none is a failure.
FOUNDATION_EXPORT void XCTExpectFailure(NSString *_Nullable reason);
FOUNDATION_EXPORT void XCTExpectFailureInBlock(NSString *_Nullable reason, NS_NOESCAPE void (^block)(void));

// What the macros and `isakit test` call.
FOUNDATION_EXPORT void _XCTRecordFailure(const char *file, NSInteger line, const char *condition,
                                         NSString *problem, NSString *format, ...);
FOUNDATION_EXPORT void _XCTSkip(const char *file, NSInteger line, const char *cause, NSString *format, ...);
FOUNDATION_EXPORT NSString *_XCTDescribeThrown(id _Nullable thrown);
FOUNDATION_EXPORT NSString *_XCTDescribeValue(const void *value, const char *encoding);
FOUNDATION_EXPORT int _XCTestMain(void);

NS_ASSUME_NONNULL_END

// clang-format off

// Runs `check`, and then `caught` if that throws `_xct_thrown`. Either fails by setting `_xct_problem`.
#define _XCTRun(condition, check, caught, ...) \
    do { \
        NSString *_xct_problem = nil; \
        @try { \
            check; \
        } @catch (id _xct_thrown) { \
            caught; \
        } \
        if (_xct_problem) { \
            _XCTRecordFailure(__FILE__, __LINE__, condition, _xct_problem, @"" __VA_ARGS__); \
        } \
    } while (0)

#define _XCTCheck(condition, check, ...) \
    _XCTRun(condition, check, _xct_problem = _XCTDescribeThrown(_xct_thrown), __VA_ARGS__)

#define _XCTFailIf(fails, ...) _xct_problem = (fails) ? [NSString stringWithFormat:__VA_ARGS__] : nil
#define _XCTShow(value) _XCTDescribeValue((const void *)&value, @encode(__typeof__(value)))

#define _XCTCompare(condition, a, b, fails, verdict, ...) \
    _XCTCheck(condition, ({ \
        __typeof__(a) _xct_a = a; \
        __typeof__(b) _xct_b = b; \
        _XCTFailIf(fails, @"(\"%@\") " verdict " (\"%@\")", _XCTShow(_xct_a), _XCTShow(_xct_b)); \
    }), __VA_ARGS__)

#define _XCTCompareObjects(condition, a, b, fails, verdict, ...) \
    _XCTCheck(condition, ({ \
        id _xct_a = a; \
        id _xct_b = b; \
        _XCTFailIf(fails, @"(\"%@\") " verdict " (\"%@\")", _xct_a, _xct_b); \
    }), __VA_ARGS__)

#define _XCTCompareWithin(condition, a, b, accuracy, wanted, verdict, ...) \
    _XCTCheck(condition, ({ \
        __typeof__(a) _xct_a = a; \
        __typeof__(b) _xct_b = b; \
        __typeof__(accuracy) _xct_c = accuracy; \
        BOOL _xct_near = _xct_a == _xct_b || (_xct_a > _xct_b ? _xct_a - _xct_b : _xct_b - _xct_a) <= _xct_c; \
        _XCTFailIf(_xct_near != wanted, @"(\"%@\") " verdict " (\"%@\") +/- (\"%@\")", \
                   _XCTShow(_xct_a), _XCTShow(_xct_b), _XCTShow(_xct_c)); \
    }), __VA_ARGS__)

// Fails unless `expression` throws something of which `matches` holds, or if it does.
#define _XCTThrows(condition, expression, matches, ...) \
    _XCTRun(condition, ((void)expression, _xct_problem = @""), ({ \
        NSString *_xct_text = _XCTDescribeThrown(_xct_thrown); \
        _xct_problem = matches ? nil : _xct_text; \
    }), __VA_ARGS__)

#define _XCTDoesNotThrow(condition, expression, matches, ...) \
    _XCTRun(condition, (void)expression, ({ \
        NSString *_xct_text = _XCTDescribeThrown(_xct_thrown); \
        _xct_problem = matches ? _xct_text : nil; \
    }), __VA_ARGS__)

#define _XCTIsA(type) ([_xct_thrown isKindOfClass:[type class]])
#define _XCTIsNamed(type, text) (_XCTIsA(type) && [[(NSException *)_xct_thrown name] isEqualToString:text])

#define XCTFail(...) _XCTRecordFailure(__FILE__, __LINE__, "", @"", @"" __VA_ARGS__)

#define XCTAssert(expression, ...) \
    _XCTCheck("(" #expression ") is true", _xct_problem = !(expression) ? @"" : nil, __VA_ARGS__)
#define XCTAssertTrue(expression, ...) \
    _XCTCheck("(" #expression ") is true", _xct_problem = !(expression) ? @"" : nil, __VA_ARGS__)
#define XCTAssertFalse(expression, ...) \
    _XCTCheck("(" #expression ") is false", _xct_problem = (expression) ? @"" : nil, __VA_ARGS__)
#define XCTAssertNotNil(expression, ...) \
    _XCTCheck("(" #expression ") != nil", _xct_problem = !(expression) ? @"" : nil, __VA_ARGS__)
#define XCTAssertNil(expression, ...) \
    _XCTCheck("(" #expression ") == nil", ({ \
        id _xct_a = (expression); \
        _XCTFailIf(_xct_a != nil, @"\"%@\"", _xct_a); \
    }), __VA_ARGS__)

#define XCTAssertEqual(a, b, ...) \
    _XCTCompare("(" #a ") equal to (" #b ")", (a), (b), \
                _xct_a != _xct_b, "is not equal to", __VA_ARGS__)
#define XCTAssertNotEqual(a, b, ...) \
    _XCTCompare("(" #a ") not equal to (" #b ")", (a), (b), \
                _xct_a == _xct_b, "is equal to", __VA_ARGS__)
#define XCTAssertGreaterThan(a, b, ...) \
    _XCTCompare("(" #a ") greater than (" #b ")", (a), (b), \
                !(_xct_a > _xct_b), "is not greater than", __VA_ARGS__)
#define XCTAssertGreaterThanOrEqual(a, b, ...) \
    _XCTCompare("(" #a ") greater than or equal to (" #b ")", (a), (b), \
                !(_xct_a >= _xct_b), "is less than", __VA_ARGS__)
#define XCTAssertLessThan(a, b, ...) \
    _XCTCompare("(" #a ") less than (" #b ")", (a), (b), \
                !(_xct_a < _xct_b), "is not less than", __VA_ARGS__)
#define XCTAssertLessThanOrEqual(a, b, ...) \
    _XCTCompare("(" #a ") less than or equal to (" #b ")", (a), (b), \
                !(_xct_a <= _xct_b), "is greater than", __VA_ARGS__)

#define XCTAssertEqualObjects(a, b, ...) \
    _XCTCompareObjects("(" #a ") equal to (" #b ")", (a), (b), \
                       (_xct_a != _xct_b && ![_xct_a isEqual:_xct_b]), "is not equal to", __VA_ARGS__)
#define XCTAssertNotEqualObjects(a, b, ...) \
    _XCTCompareObjects("(" #a ") not equal to (" #b ")", (a), (b), \
                       (_xct_a == _xct_b || [_xct_a isEqual:_xct_b]), "is equal to", __VA_ARGS__)
#define XCTAssertIdentical(a, b, ...) \
    _XCTCompareObjects("(" #a ") identical to (" #b ")", (a), (b), \
                       _xct_a != _xct_b, "is not identical to", __VA_ARGS__)
#define XCTAssertNotIdentical(a, b, ...) \
    _XCTCompareObjects("(" #a ") not identical to (" #b ")", (a), (b), \
                       _xct_a == _xct_b, "is identical to", __VA_ARGS__)

#define XCTAssertEqualWithAccuracy(a, b, accuracy, ...) \
    _XCTCompareWithin("(" #a ") equal to (" #b ") +/- (" #accuracy ")", (a), (b), (accuracy), \
                      YES, "is not equal to", __VA_ARGS__)
#define XCTAssertNotEqualWithAccuracy(a, b, accuracy, ...) \
    _XCTCompareWithin("(" #a ") not equal to (" #b ") +/- (" #accuracy ")", (a), (b), (accuracy), \
                      NO, "is equal to", __VA_ARGS__)

#define XCTAssertThrows(expression, ...) \
    _XCTThrows("(" #expression ") throws", (expression), YES, __VA_ARGS__)
#define XCTAssertThrowsSpecific(expression, type, ...) \
    _XCTThrows("(" #expression ") throws <" #type ">", (expression), _XCTIsA(type), __VA_ARGS__)
#define XCTAssertThrowsSpecificNamed(expression, type, name, ...) \
    _XCTThrows("(" #expression ") throws <" #type ", " #name ">", (expression), \
               _XCTIsNamed(type, (name)), __VA_ARGS__)
#define XCTAssertNoThrow(expression, ...) \
    _XCTDoesNotThrow("(" #expression ") does not throw", (expression), YES, __VA_ARGS__)
#define XCTAssertNoThrowSpecific(expression, type, ...) \
    _XCTDoesNotThrow("(" #expression ") does not throw <" #type ">", (expression), _XCTIsA(type), __VA_ARGS__)
#define XCTAssertNoThrowSpecificNamed(expression, type, name, ...) \
    _XCTDoesNotThrow("(" #expression ") does not throw <" #type ", " #name ">", (expression), \
                     _XCTIsNamed(type, (name)), __VA_ARGS__)

#define XCTSkip(...) _XCTSkip(__FILE__, __LINE__, "", @"" __VA_ARGS__)
#define XCTSkipIf(expression, ...) \
    ((expression) ? _XCTSkip(__FILE__, __LINE__, ": (" #expression ") is true", @"" __VA_ARGS__) : (void)0)
#define XCTSkipUnless(expression, ...) \
    ((expression) ? (void)0 : _XCTSkip(__FILE__, __LINE__, ": (" #expression ") is false", @"" __VA_ARGS__))

// What libraries' own assertion macros are built on. A failure goes to the test that is running.
#define _XCTPrimitiveFail(test, ...) XCTFail(__VA_ARGS__)
#define _XCTPrimitiveAssertTrue(test, expression, text, ...) XCTAssertTrue(expression, __VA_ARGS__)
#define _XCTPrimitiveAssertFalse(test, expression, text, ...) XCTAssertFalse(expression, __VA_ARGS__)
#define _XCTPrimitiveAssertNil(test, expression, text, ...) XCTAssertNil(expression, __VA_ARGS__)
#define _XCTPrimitiveAssertNotNil(test, expression, text, ...) XCTAssertNotNil(expression, __VA_ARGS__)
#define _XCTPrimitiveAssertEqual(test, a, aText, b, bText, ...) XCTAssertEqual(a, b, __VA_ARGS__)
#define _XCTPrimitiveAssertEqualObjects(test, a, aText, b, bText, ...) XCTAssertEqualObjects(a, b, __VA_ARGS__)
#define _XCTRegisterFailure(test, condition, ...) \
    _XCTRecordFailure(__FILE__, __LINE__, "", condition, @"" __VA_ARGS__)

// clang-format on
