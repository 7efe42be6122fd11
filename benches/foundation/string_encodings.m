// Strings to and from bytes.

#include "samples.h"

TEXT_BENCH("getCharacters: of %ld", .sizes = {10000}) {
    unichar *buffer = malloc(2 * size);
    TIMED {
        [text getCharacters:buffer range:NSMakeRange(0, size)];
    }
}

TEXT_BENCH("decode UTF-8 of %ld", .sizes = {1000}) {
    NSData *data = [text dataUsingEncoding:NSUTF8StringEncoding];
    TIMED {
        [[[NSString alloc] initWithData:data encoding:NSUTF8StringEncoding] release];
    }
}

TEXT_BENCH("encode as UTF-16 %ld", .sizes = {10, 10000}) {
    TIMED {
        KEEP([text dataUsingEncoding:NSUTF16StringEncoding]);
    }
}

TEXT_BENCH("encode as big-endian UTF-16 %ld", .sizes = {10000}) {
    TIMED {
        KEEP([text dataUsingEncoding:NSUTF16BigEndianStringEncoding]);
    }
}

TEXT_BENCH("encode as UTF-32 %ld", .sizes = {10000}) {
    TIMED {
        KEEP([text dataUsingEncoding:NSUTF32LittleEndianStringEncoding]);
    }
}

TEXT_BENCH("decode UTF-32 of %ld", .sizes = {10000}) {
    NSData *data = [text dataUsingEncoding:NSUTF32LittleEndianStringEncoding];
    TIMED {
        [[[NSString alloc] initWithData:data encoding:NSUTF32LittleEndianStringEncoding] release];
    }
}

TEXT_BENCH("encode lossily as ASCII %ld", .sizes = {10000}) {
    TIMED {
        KEEP([text dataUsingEncoding:NSASCIIStringEncoding allowLossyConversion:YES]);
    }
}

BENCH("decode %ld of Latin-1", .sizes = {10000}) {
    NSData *data = [repeated("Café déjà vu, naïve ", size) dataUsingEncoding:NSISOLatin1StringEncoding];
    TIMED {
        [[[NSString alloc] initWithData:data encoding:NSISOLatin1StringEncoding] release];
    }
}

BENCH("decode %ld of ASCII", .sizes = {10000}) {
    NSData *data = [english(size) dataUsingEncoding:NSASCIIStringEncoding];
    TIMED {
        [[[NSString alloc] initWithData:data encoding:NSASCIIStringEncoding] release];
    }
}

TEXT_BENCH("canBeConvertedToEncoding: of %ld", .sizes = {10, 10000}) {
    TIMED {
        KEEP([text canBeConvertedToEncoding:NSASCIIStringEncoding]);
    }
}

TEXT_BENCH("getCString: of %ld", .sizes = {10}) {
    char *buffer = malloc(3 * size + 1);
    TIMED {
        KEEP([text getCString:buffer maxLength:3 * size + 1 encoding:NSUTF8StringEncoding]);
    }
}

TEXT_BENCH("percent-encode %ld", .sizes = {1000}) {
    TIMED {
        KEEP([text
            stringByAddingPercentEncodingWithAllowedCharacters:[NSCharacterSet URLQueryAllowedCharacterSet]]);
    }
}

TEXT_BENCH("percent-decode %ld", .sizes = {10000}) {
    NSString *encoded = [text
        stringByAddingPercentEncodingWithAllowedCharacters:[NSCharacterSet URLQueryAllowedCharacterSet]];
    TIMED {
        KEEP([encoded stringByRemovingPercentEncoding]);
    }
}

BENCH("stringWithUTF8String: of a short one") {
    TIMED {
        KEEP([NSString stringWithUTF8String:"apple"]);
    }
}
