// Character sets, attributed strings, scanners and regular expressions.

#include "samples.h"

TEXT_BENCH("character set: is a letter, in %ld", .sizes = {10, 10000}) {
    NSCharacterSet *set = [NSCharacterSet letterCharacterSet];
    unichar first = [text characterAtIndex:0];
    TIMED {
        KEEP([set characterIsMember:first + (step & 15)]);
    }
}

TEXT_BENCH("character set: is a digit, in %ld", .sizes = {10, 10000}) {
    NSCharacterSet *set = [NSCharacterSet decimalDigitCharacterSet];
    unichar first = [text characterAtIndex:0];
    TIMED {
        KEEP([set characterIsMember:first + (step & 15)]);
    }
}

TEXT_BENCH("character set: is a member of one of %ld", .sizes = {10, 10000}) {
    NSCharacterSet *set = [NSCharacterSet characterSetWithCharactersInString:text];
    unichar first = [text characterAtIndex:0];
    TIMED {
        KEEP([set characterIsMember:first + (step & 15)]);
    }
}

BENCH("character set: invert") {
    TIMED {
        KEEP([[NSCharacterSet letterCharacterSet] invertedSet]);
    }
}

BENCH("character set: union") {
    TIMED {
        NSMutableCharacterSet *set = [[NSCharacterSet whitespaceCharacterSet] mutableCopy];
        [set formUnionWithCharacterSet:[NSCharacterSet punctuationCharacterSet]];
        [set release];
    }
}

BENCH("character set: add %ld ranges", .sizes = {10000}) {
    TIMED_PER(size) {
        NSMutableCharacterSet *set = [NSMutableCharacterSet new];
        for (long index = 0; index < size; index++) {
            [set addCharactersInRange:NSMakeRange(index * 7919 % 50000, 1)];
        }
        [set release];
    }
}

BENCH("attributed string: read attributes") {
    NSAttributedString *text = [[NSAttributedString alloc] initWithString:english(20) attributes:table(3)];
    NSRange range;
    TIMED {
        KEEP([text attributesAtIndex:5 effectiveRange:&range]);
    }
}

TEXT_BENCH("scanner: fields of %ld", .sizes = {1000}) {
    TIMED {
        NSScanner *scanner = [NSScanner scannerWithString:text];
        while (![scanner isAtEnd]) {
            NSString *field;
            [scanner scanUpToString:@"," intoString:&field];
            [scanner scanString:@"," intoString:NULL];
        }
    }
}

TEXT_BENCH("scanner: words of %ld", .sizes = {10000}) {
    NSCharacterSet *letters = [NSCharacterSet letterCharacterSet];
    TIMED {
        NSScanner *scanner = [NSScanner scannerWithString:text];
        while (![scanner isAtEnd]) {
            NSString *word;
            [scanner scanCharactersFromSet:letters intoString:&word];
            [scanner scanUpToCharactersFromSet:letters intoString:NULL];
        }
    }
}

BENCH("scanner: %ld doubles", .sizes = {10, 10000}) {
    NSString *text = repeated("12.375 ", 7 * size);
    TIMED_PER(size) {
        NSScanner *scanner = [NSScanner scannerWithString:text];
        double value;
        for (long index = 0; index < size; index++) {
            EXPECT([scanner scanDouble:&value]);
        }
    }
}

BENCH("pattern: compile a new one and match once") {
    TIMED {
        NSString *source = [NSString stringWithFormat:@"([a-z]+)@(\\w+)\\.com|%u", bench_random()];
        KEEP([[NSRegularExpression regularExpressionWithPattern:source options:0
                                                          error:NULL] firstMatchInString:@"to ann@example.com"
                                                                                 options:0
                                                                                   range:NSMakeRange(0, 18)]);
    }
}

TEXT_BENCH("pattern: replace in %ld", .sizes = {1000}) {
    NSRegularExpression *pattern = [NSRegularExpression regularExpressionWithPattern:@"(\\w+)," options:0
                                                                               error:NULL];
    TIMED {
        KEEP([pattern stringByReplacingMatchesInString:text options:0 range:NSMakeRange(0, size)
                                          withTemplate:@"[$1]"]);
    }
}

TEXT_BENCH("pattern: replace by option in %ld", .sizes = {10000}) {
    TIMED {
        KEEP([text stringByReplacingOccurrencesOfString:@"[, ]+" withString:@"-"
                                                options:NSRegularExpressionSearch
                                                  range:NSMakeRange(0, size)]);
    }
}

TEXT_BENCH("pattern: miss in a mutable %ld", .sizes = {10000}) {
    NSString *edited = [text mutableCopy];
    NSRegularExpression *pattern = [NSRegularExpression regularExpressionWithPattern:@"^#" options:0
                                                                               error:NULL];
    TIMED {
        KEEP([pattern firstMatchInString:edited options:0 range:NSMakeRange(0, 5)]);
    }
}

BENCH("scanner: location and end") {
    NSScanner *scanner = [NSScanner scannerWithString:english(100)];
    TIMED {
        [scanner setScanLocation:step & 31];
        KEEP([scanner scanLocation]);
        KEEP([scanner isAtEnd]);
    }
}
