// Numbers, values, decimals, UUIDs and errors.

#include "samples.h"

BENCH("number: box and unbox an int") {
    TIMED {
        KEEP([[NSNumber numberWithInt:step] intValue]);
    }
}

BENCH("number: box and unbox a bool") {
    TIMED {
        KEEP([[NSNumber numberWithBool:step & 1] boolValue]);
    }
}

BENCH("number: compare:") {
    NSNumber *number = boxed(77);
    NSNumber *other = boxed(78);
    TIMED {
        KEEP([number compare:other]);
    }
}

BENCH("number: objCType") {
    NSNumber *number = boxed(77);
    TIMED {
        KEEP([number objCType]);
    }
}

BENCH("number: stringValue") {
    TIMED {
        KEEP([boxed(step) stringValue]);
    }
}

BENCH("value: box and unbox a range") {
    TIMED {
        KEEP([[NSValue valueWithRange:NSMakeRange(step, 1)] rangeValue].location);
    }
}

BENCH("value: read a point") {
    NSValue *value = [NSValue valueWithPoint:NSMakePoint(1, 2)];
    TIMED {
        KEEP((long)[value pointValue].x);
    }
}

BENCH("value: isEqual:") {
    NSValue *value = [NSValue valueWithPoint:NSMakePoint(1, 2)];
    NSValue *twin = [NSValue valueWithPoint:NSMakePoint(1, 2)];
    TIMED {
        EXPECT([value isEqual:twin]);
    }
}

BENCH("decimal: parse") {
    TIMED {
        KEEP([NSDecimalNumber decimalNumberWithString:@"1234.56"]);
    }
}

BENCH("decimal: divide") {
    NSDecimalNumber *price = [NSDecimalNumber decimalNumberWithString:@"1234.56"];
    NSDecimalNumber *rate = [NSDecimalNumber decimalNumberWithString:@"1.075"];
    TIMED {
        KEEP([price decimalNumberByDividingBy:rate]);
    }
}

BENCH("decimal: compare") {
    NSDecimalNumber *price = [NSDecimalNumber decimalNumberWithString:@"1234.56"];
    NSDecimalNumber *rate = [NSDecimalNumber decimalNumberWithString:@"1.075"];
    TIMED {
        KEEP([price compare:rate]);
    }
}

BENCH("decimal: doubleValue") {
    NSDecimalNumber *price = [NSDecimalNumber decimalNumberWithString:@"1234.56"];
    TIMED {
        KEEP((long)[price doubleValue]);
    }
}

BENCH("UUID: make") {
    TIMED {
        KEEP([NSUUID UUID]);
    }
}

BENCH("error: make and read") {
    NSDictionary *details = [NSDictionary dictionaryWithObject:@"It broke" forKey:NSLocalizedDescriptionKey];
    TIMED {
        KEEP([[NSError errorWithDomain:@"com.example" code:step userInfo:details] localizedDescription]);
    }
}

BENCH("number: unsignedIntValue") {
    NSNumber *number = boxed(77);
    TIMED {
        KEEP([number unsignedIntValue]);
    }
}

BENCH("number: floatValue") {
    NSNumber *number = [NSNumber numberWithDouble:7.7];
    TIMED {
        KEEP((long)[number floatValue]);
    }
}

BENCH("number: boolValue") {
    NSNumber *number = [NSNumber numberWithBool:YES];
    TIMED {
        KEEP([number boolValue]);
    }
}

BENCH("number: isEqualToNumber:") {
    NSNumber *number = boxed(77);
    NSNumber *other = boxed(77);
    TIMED {
        KEEP([number isEqualToNumber:other]);
    }
}

BENCH("number: copy") {
    NSNumber *number = boxed(77);
    TIMED {
        [[number copy] release];
    }
}

BENCH("value: hash") {
    NSValue *value = [NSValue valueWithPoint:NSMakePoint(1, 2)];
    TIMED {
        KEEP([value hash]);
    }
}

BENCH("decimal: NSDecimalAdd") {
    NSDecimal price = [[NSDecimalNumber decimalNumberWithString:@"1234.56"] decimalValue];
    NSDecimal result;
    TIMED {
        NSDecimalAdd(&result, &price, &price, NSRoundPlain);
    }
}

BENCH("error: read") {
    NSError *error = [NSError errorWithDomain:@"com.example" code:5 userInfo:table(2)];
    TIMED {
        KEEP([error code]);
        KEEP([error domain]);
        KEEP([error userInfo]);
    }
}
